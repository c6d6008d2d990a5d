package store

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
)

// AsOf reads only those stints whose known span touches a date, or all if that is nil. With a date it reads each node's whole list.
func AsOf(from LinkReader, date *domain.PartialDate) LinkReader {
	if date == nil {
		return from
	}
	return dated{from, *date}
}

type dated struct {
	all  LinkReader
	date domain.PartialDate
}

func (d dated) Links(ctx context.Context, hop Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error) {
	lists, err := Follow[kinds.Record](ctx, d.all, hop, of)
	today := domain.Today(ctx)
	return domain.Map(lists, func(links []kinds.Record) domain.Page[kinds.Record] {
		links = slices.DeleteFunc(links, func(link kinds.Record) bool { return !link.(kinds.Held).When().Touches(d.date, today) })
		return domain.PageOf(links, window, hop.Link.Order().Behind)
	}), err
}
