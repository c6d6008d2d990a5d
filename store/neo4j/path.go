package neo4j

import (
	"context"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/chains"
)

var (
	pathTypes = strings.Join(followed(chains.Kinds...), "|")
	// pathKinds has the place in chains.Kinds of each of those types.
	pathKinds = func() map[string]uint8 {
		places := map[string]uint8{}
		for place, kind := range chains.Kinds {
			for _, name := range followed(kind) {
				places[name] = uint8(place)
			}
		}
		return places
	}()
)

// followed names the relationships that a path takes for the kinds. Of one with a TypeFlag, it takes the flagged.
func followed(through ...*kinds.Kind) []string {
	return slices.Concat(domain.Map(through, func(kind *kinds.Kind) []string { return typesOf(kind, flagged(kind.TypeFlag != "")) })...)
}

// Paths implements store.Traverser. Neo4j's shortestPath can be neither bounded nor metered, and knows no rule about two links in a row.
func (s *Store) Paths(ctx context.Context, from, to domain.ID, query store.PathQuery) ([][]store.Step, error) {
	graph, err := s.newPathGraph(ctx, query)
	if err != nil {
		return nil, err
	}
	found, err := chains.Find(ctx, graph, graph.number(from), graph.number(to), domain.Map(query.Avoid, graph.number), query)
	if err != nil {
		return nil, err
	}
	return graph.read(ctx, found)
}

// read gives the chains their links, and leaves out those of which one has gone or moved since it was followed.
func (g *pathGraph) read(ctx context.Context, found [][]chains.Step) (paths [][]store.Step, err error) {
	links, all := map[uint32]kinds.Record{}, slices.Concat(found...)
	for _, kind := range chains.Kinds {
		steps := those(all, func(step chains.Step) bool { return step.Kind == kind && kind.Key != nil })
		if steps == nil {
			continue
		}
		records, err := g.store.Records(ctx, kind, domain.Map(steps, func(step chains.Step) string { return g.linkKeys[step.Row] }))
		if err != nil {
			return nil, err
		}
		for i, step := range steps {
			links[step.Row] = records[i]
		}
	}
	for _, chain := range found {
		path := domain.Map(chain, func(step chains.Step) store.Step {
			return store.Step{From: g.nodes[step.From].id, To: g.nodes[step.To].id, Kind: step.Kind, Link: links[step.Row]}
		})
		if !slices.ContainsFunc(path, isBroken) {
			paths = append(paths, path)
		}
	}
	return paths, nil
}

func isBroken(step store.Step) bool {
	if step.Link == nil {
		return step.Kind.Key != nil
	}
	ends := [2]domain.ID{step.Kind.From.Node(step.Link), step.Kind.To.Node(step.Link)}
	return ends != [2]domain.ID{step.From, step.To} && ends != [2]domain.ID{step.To, step.From}
}
