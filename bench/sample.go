package main

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/neo4j"
	"interlock/store/sqlite"
)

const (
	pageSize = 20
	// Each read has lightInputs different inputs; each traversal, heavyInputs.
	lightInputs = 400
	heavyInputs = 20
	// One in hubShare of the companies and people is a hub, or works at one.
	hubShare = 20
)

// sampler draws inputs from the generated tables, and gathers the errors of reading them.
type sampler struct {
	*run
	random *rand.Rand
	err    error
}

func (s *sampler) scan(table string, visit func(cells []string), columns ...string) {
	s.err = errors.Join(s.err, s.eachRow(table, columns, visit))
}

// draw picks rows evenly from those that pass, without holding the others.
func (s *sampler) draw(count int, table string, pass func(cells []string) bool, columns ...string) (drawn [][]string) {
	seen := 0
	s.scan(table, func(cells []string) {
		if pass != nil && !pass(cells) {
			return
		}
		if seen++; seen <= count {
			drawn = append(drawn, cells)
		} else if place := s.random.IntN(seen); place < count {
			drawn[place] = cells
		}
	}, columns...)
	return drawn
}

// inputs shuffles rows, and names their first cells.
func (s *sampler) inputs(name string, rows [][]string) []variables {
	s.random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	return domain.Map(rows, func(cells []string) variables { return variables{name: cells[0]} })
}

// withHubs gives the companies that have the highest counts, among others that pass.
func (s *sampler) withHubs(counts map[string]int, least int) (companies []variables, hubs []string) {
	ranked := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	hubs = ranked[:min(len(ranked), lightInputs/hubShare)]
	others := s.draw(lightInputs-len(hubs), "companies", func(cells []string) bool { return counts[cells[0]] >= least }, "key")
	return s.inputs("key", append(others, domain.Map(hubs, func(key string) []string { return []string{key} })...)), hubs
}

// employers are companies that fill a page of jobs.
func (s *sampler) employers() (companies []variables, hubs []string) {
	jobs := map[string]int{}
	s.scan("employments", func(cells []string) { jobs[cells[0]]++ }, "company")
	return s.withHubs(jobs, pageSize)
}

func (s *sampler) people(hubs []string) []variables {
	atHubs := s.draw(heavyInputs/hubShare, "employments", func(cells []string) bool { return slices.Contains(hubs, cells[1]) }, "person", "company")
	return s.inputs("key", append(atHubs, s.draw(heavyInputs-len(atHubs), "people", nil, "key")...))
}

// mentioned are companies that stories name. Only a store knows those.
func (s *sampler) mentioned(ctx context.Context, imported string) []variables {
	stories, err := s.storyCounts(ctx, imported)
	s.err = errors.Join(s.err, err)
	companies, _ := s.withHubs(stories, 5)
	return companies
}

func (s *sampler) filters() []variables {
	known := func(cells []string) bool { return !slices.Contains(cells, "") }
	return domain.Map(s.draw(lightInputs, "companies", known, "industries", "country"), func(cells []string) variables {
		return variables{"industry": domain.TraitKey(strings.Split(cells[0], "|")[0]), "country": cells[1]}
	})
}

func (s *sampler) maids() []variables {
	return s.inputs("maid", s.draw(lightInputs, "maids", nil, "maid"))
}

func (s *sampler) storyCounts(ctx context.Context, address string) (map[string]int, error) {
	st, err := openStore(ctx, address)
	if err != nil {
		return nil, err
	}
	defer st.Close()
	var keys []string
	s.scan("companies", func(cells []string) { keys = append(keys, strings.Clone(cells[0])) }, "key")
	mentions := store.Hop{Link: kinds.StoryLinks, At: kinds.To, Where: store.Is{Field: kinds.StoryLinks.Field("mentions"), Value: true}}
	pages, err := st.Links(ctx, mentions, domain.IDs(domain.KindCompany, keys), domain.Window{Count: true})
	counts := map[string]int{}
	for i, page := range pages {
		counts[keys[i]] = page.Total
	}
	return counts, err
}

func openStore(ctx context.Context, address string) (store.Store, error) {
	if strings.Contains(address, "://") {
		return neo4j.Open(ctx, neo4j.Config{URI: address, Password: neo4jPassword})
	}
	return sqlite.Open(ctx, address)
}
