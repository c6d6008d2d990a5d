package resolvers

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/store"
)

type companyResolver struct{ entityResolver[*graph.Company] }

func (r companyResolver) Industries(ctx context.Context, company *graph.Company) ([]*graph.Industry, error) {
	return loadTraits[*graph.Industry](ctx, r.shown.Store, company, kinds.Industries, false)
}

func (r companyResolver) Products(ctx context.Context, company *graph.Company) ([]*graph.Product, error) {
	return loadTraits[*graph.Product](ctx, r.shown.Store, company, kinds.Products, false)
}

func (r companyResolver) FormerProducts(ctx context.Context, company *graph.Company) ([]*graph.Product, error) {
	return loadTraits[*graph.Product](ctx, r.shown.Store, company, kinds.Products, true)
}

func (r companyResolver) Hashtags(ctx context.Context, company *graph.Company) ([]*graph.Hashtag, error) {
	return loadTraits[*graph.Hashtag](ctx, r.shown.Store, company, kinds.Hashtags, false)
}

func (r companyResolver) Technologies(ctx context.Context, company *graph.Company) ([]*graph.Technology, error) {
	return loadTraits[*graph.Technology](ctx, r.shown.Store, company, kinds.Technologies, false)
}

func loadTraits[T graph.Trait](ctx context.Context, from store.LinkReader, company *graph.Company, kind *kinds.Kind, former bool) ([]T, error) {
	return loadList(ctx, company.Member, func(ctx context.Context, ids []domain.ID) ([][]T, error) {
		lists, err := store.Follow[*kinds.Trait](ctx, from, store.TraitsOf(kind, former), ids)
		return views(ctx, lists, func(arrived *arrival, trait *kinds.Trait) T { return arrived.trait(trait).(T) }), err
	})
}

func (r companyResolver) Employees(ctx context.Context, company *graph.Company, status []domain.JobStatus, filter *domain.JobFilter, first int, after *string) (*graph.PersonConnection, error) {
	hop := store.Hop{Link: kinds.Employments, At: kinds.To, To: kinds.People, Statuses: kinds.Admitted(status), Nodes: true}
	return loadPage(ctx, r.jobsPassing(filter), company, hop, personList, first, after)
}

func (r companyResolver) Competitors(ctx context.Context, company *graph.Company, first int, after *string) (*graph.CompanyConnection, error) {
	hop := store.Hop{Link: kinds.Competitions, At: kinds.Either, To: kinds.Companies, Nodes: true}
	return loadPage(ctx, r.shown.Store, company, hop, companyList, first, after)
}

func (r companyResolver) Investments(ctx context.Context, company *graph.Company, first int, after *string) (*graph.InvestmentConnection, error) {
	return loadPage(ctx, r.shown.Store, company, store.Hop{Link: kinds.Investments}, investmentList, first, after)
}

func (r companyResolver) Funding(ctx context.Context, company *graph.Company, first int, after *string) (*graph.InvestmentConnection, error) {
	return loadPage(ctx, r.shown.Store, company, store.Hop{Link: kinds.Investments, At: kinds.To}, investmentList, first, after)
}

type traitResolver[T graph.Trait] struct{ *resolver }

func (r traitResolver[T]) Companies(ctx context.Context, trait T, first int, after *string) (*graph.CompanyConnection, error) {
	hop := store.Hop{Link: kinds.TraitLinks, At: kinds.To, To: kinds.Companies, Where: store.Is{Field: kinds.TraitLinks.Field("former")}, Nodes: true}
	return loadPage(ctx, r.shown.Store, trait, hop, companyList, first, after)
}
