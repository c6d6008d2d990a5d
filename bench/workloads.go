package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
)

type variables = map[string]any

// A workload is one question in both schemas. The two answers hold the same values in the same order.
type workload struct {
	name, ours, peers string
	// depth is that of a count of colleagues, which Ladybug answers too; otherwise 0.
	depth  int
	inputs []variables
}

func (w workload) query(system string) string {
	if system == peer {
		return w.peers
	}
	return w.ours
}

const (
	nestedRead       = "nested read"
	storyConnections = "story connections"
	companySearch    = "filtered company search"
	maidLookup       = "ad-ID lookup"
	withWrites       = "nested read, 5% writes"
)

var (
	fixedSizeWork = []string{nestedRead, storyConnections, companySearch, maidLookup}
	// countingWork begins at depth 2.
	countingWork = []string{"colleagues at depth 2", "colleagues at depth 3"}
	workNames    = slices.Concat(fixedSizeWork, countingWork)
)

// workloads draws their inputs from the tables, and from a store that has imported those.
func (r *run) workloads(ctx context.Context, imported string) ([]workload, error) {
	s := &sampler{run: r, random: rand.New(rand.NewPCG(1, 1))}
	employers, hubs := s.employers()
	people := s.people(hubs)
	all := []workload{{
		name: nestedRead, inputs: employers,
		ours: `query($key: String!) { company(key: $key) { name employments(first: 20) { nodes { title
			person { name employers { nodes { name industries { name } } } } } } } }`,
		peers: `query($key: String!) { companies(where: {key: {eq: $key}}) { name jobs(first: 20) { title
			person { name employers { name industries(sort: [{key: ASC}]) { name } } } } } }`,
	}, {
		name: storyConnections, inputs: s.mentioned(ctx, imported),
		ours:  `query($key: String!) { company(key: $key) { connectionsThroughStories(first: 20) { edges { storyCount node { name } } } } }`,
		peers: `query($key: String!) { companies(where: {key: {eq: $key}}) { connections(first: 20) { storyCount name } } }`,
	}, {
		name: companySearch, inputs: s.filters(),
		ours: `query($industry: String!, $country: String!) {
			companies(filter: {industries: [$industry], countries: [$country], headcount: {min: 10}}, first: 20) { nodes { key name headcount } } }`,
		peers: `query($industry: String!, $country: String!) {
			companies(where: {industries: {some: {key: {eq: $industry}}}, country: {eq: $country}, headcount: {gte: 10}}, sort: [{key: ASC}], limit: 20) { key name headcount } }`,
	}, {
		name: maidLookup, inputs: s.maids(),
		ours:  `query($maid: String!) { resolveMaid(maid: $maid) { people { key name } } }`,
		peers: `query($maid: String!) { maidHolders(maid: $maid) { key name } }`,
	}}
	for i, name := range countingWork {
		depth := 2 + i
		all = append(all, workload{
			name: name, depth: depth, inputs: people,
			ours:  fmt.Sprintf(`query($key: String!) { person(key: $key) { colleagues(depth: %d) { totalCount } } }`, depth),
			peers: fmt.Sprintf(`query($key: String!) { people(where: {key: {eq: $key}}) { colleaguesWithin%d } }`, depth),
		})
	}
	return all, s.err
}
