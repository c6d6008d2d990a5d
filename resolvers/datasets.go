package resolvers

import (
	"cmp"
	"context"
	"slices"

	"interlock/domain"
	"interlock/graph"
	"interlock/internal/claims"
	"interlock/internal/resolve"
	"interlock/loaders"
)

// datasetViews are those of one catalog, all in one set.
type datasetViews map[resolve.Dataset]*graph.Dataset

func viewsOf(catalog *claims.Catalog) datasetViews {
	var set loaders.Set[resolve.Dataset]
	all := datasetViews{}
	for i, dataset := range valueOf(catalog).Datasets {
		all[dataset.ID] = &graph.Dataset{Name: dataset.Name, Rank: i + 1, URL: orNull(dataset.URL), Member: set.Join(dataset.ID)}
	}
	return all
}

func (v datasetViews) of(id resolve.Dataset) *graph.Dataset { return v[id] }

func (r queryResolver) Datasets(ctx context.Context) ([]*graph.Dataset, error) {
	catalog, err := claims.ReadCatalog(ctx, r.Store)
	if err != nil {
		return nil, err
	}
	all := viewsOf(catalog)
	return counted(ctx, domain.Map(catalog.Datasets, func(dataset *claims.Dataset) *graph.Dataset { return all[dataset.ID] }), len(all), nil)
}

// imports lists them newest first, without those of a dataset that has gone meanwhile.
func (r *resolver) imports(ctx context.Context) ([]*graph.Import, *claims.Catalog, error) {
	imports, err := claims.AllImports(ctx, r.Store)
	if err != nil {
		return nil, nil, err
	}
	catalog, err := claims.ReadCatalog(ctx, r.Store)
	all := viewsOf(catalog)
	listed := domain.Map(imports, func(one *claims.Import) *graph.Import { return &graph.Import{Import: one, Dataset: all[one.Dataset]} })
	return slices.DeleteFunc(listed, func(one *graph.Import) bool { return one.Dataset == nil }), catalog, err
}

var importList = listing[*graph.Import, *graph.Import]{
	byNewest, func(one *graph.Import) domain.Position { return domain.Position{Key: one.Key(), Count: one.Number} },
	func(_ *arrival, one *graph.Import) *graph.Import { return one },
}

func (r queryResolver) Imports(ctx context.Context, name *string, first int, after *string) (*graph.ImportConnection, error) {
	return rootPage(ctx, importList, first, after, func(window domain.Window) (page domain.Page[*graph.Import], _ error) {
		imports, catalog, err := r.imports(ctx)
		if err == nil && name != nil {
			var dataset *claims.Dataset
			if dataset, err = catalog.Existing(*name); err == nil {
				imports = slices.DeleteFunc(imports, func(one *graph.Import) bool { return one.Import.Dataset != dataset.ID })
			}
		}
		return domain.PageOf(imports, window, func(one *graph.Import, at domain.Position) bool { return one.Number < at.Count }), err
	})
}

type datasetResolver struct{ *resolver }

func (r datasetResolver) Records(ctx context.Context, dataset *graph.Dataset) (int, error) {
	return load(ctx, dataset.Member, func(ctx context.Context, ids []resolve.Dataset) ([]int, error) {
		counts, err := claims.CountRecords(ctx, r.Store, domain.Map(ids, func(id resolve.Dataset) *claims.Dataset { return &claims.Dataset{ID: id} }))
		return domain.Map(ids, func(id resolve.Dataset) int { return counts[id] }), err
	})
}

func (r datasetResolver) LastImport(ctx context.Context, dataset *graph.Dataset) (*graph.Import, error) {
	last, err := load(ctx, dataset.Member, func(ctx context.Context, ids []resolve.Dataset) ([]*graph.Import, error) {
		imports, _, err := r.imports(ctx)
		newest := map[resolve.Dataset]*graph.Import{}
		for _, one := range imports {
			newest[one.Import.Dataset] = cmp.Or(newest[one.Import.Dataset], one)
		}
		return domain.Map(ids, func(id resolve.Dataset) *graph.Import { return newest[id] }), err
	})
	return counted(ctx, last, 1, err)
}
