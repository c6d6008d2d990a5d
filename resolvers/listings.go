package resolvers

import (
	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/internal/search"
)

var (
	companyList    = listOf(byKey, (*arrival).company)
	personList     = listOf(byKey, (*arrival).person)
	traitList      = listOf(byKey, (*arrival).trait)
	storyList      = listOf(byPublished, (*arrival).story)
	employmentList = listOf(byStart, (*arrival).employment)
	investmentList = listOf(byKey, (*arrival).investment)

	employmentsByKey = listing[*kinds.Employment, *graph.Employment]{byKey, keyPosition[*kinds.Employment], (*arrival).employment}
)

func keyPosition[T kinds.Record](record T) domain.Position { return kinds.Order{}.Position(record) }

// listOf describes records in their kind's own order.
func listOf[T kinds.Record, N any](order string, view func(*arrival, T) N) listing[T, N] {
	return listing[T, N]{order, kinds.Position[T], view}
}

// searchList describes a search's results, which carry their own positions.
func searchList[T domain.Node, N any](name string, order *domain.CompanyOrder, view func(*arrival, T) N) listing[search.Found[T], N] {
	label := byKey
	switch {
	case order != nil && order.Descending:
		label = "-" + string(order.Field)
	case order != nil:
		label = string(order.Field)
	case domain.CollapseSpace(name) != "":
		label = "match"
	}
	return listing[search.Found[T], N]{
		order:    label,
		position: func(hit search.Found[T]) domain.Position { return hit.Position },
		view:     func(arrived *arrival, hit search.Found[T]) N { return view(arrived, hit.Node) },
	}
}
