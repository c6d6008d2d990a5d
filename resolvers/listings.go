package resolvers

import (
	"interlock/domain"
	"interlock/graph"
	"interlock/internal/search"
	"interlock/store"
)

var (
	companyList    = listing[*domain.Company, *graph.Company]{byKey, store.KeyPosition[*domain.Company], (*arrival).company}
	personList     = listing[*domain.Person, *graph.Person]{byKey, store.KeyPosition[*domain.Person], (*arrival).person}
	ministerList   = listing[*domain.Minister, *graph.Minister]{byKey, store.KeyPosition[*domain.Minister], (*arrival).minister}
	traitList      = listing[*domain.Trait, graph.Trait]{byKey, store.KeyPosition[*domain.Trait], (*arrival).trait}
	storyList      = listing[*domain.Story, *graph.Story]{byPublished, (*domain.Story).Position, (*arrival).story}
	employmentList = listing[*domain.Employment, *graph.Employment]{byStart, (*domain.Employment).Position, (*arrival).employment}
	investmentList = listing[*domain.Investment, *graph.Investment]{byKey, investmentPosition, (*arrival).investment}
)

func investmentPosition(investment *domain.Investment) domain.Position {
	return domain.Position{Key: investment.Key}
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
