package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"

	"interlock/domain"
)

const (
	sampledCompanies, sampledPaths = 100, 20

	pairFields = `nodes { company { name } other { name } count overlap }`
	leaders    = `{seniorities: [BOARD, FOUNDER, CHIEF, VICE_PRESIDENT, DIRECTOR, MANAGER]}`

	// Generated careers seldom overlap, so it takes sameTime: false to fill a page.
	interlocksOfOne = `query ($key: String!) { company(key: $key) { interlocks(sameTime: false) { ` + pairFields + ` totalCount } } }`
	filteredPath    = `query ($from: ID!, $to: ID!) {
		path(from: $from, to: $to, through: [EMPLOYMENT], maxHops: 24, filter: {sameTime: true, jobs: ` + leaders + `}) { steps { to { id } employment { title start end } } } }`
	introductions = `query ($from: String!, $to: String!) {
		introductions(from: $from, to: $to) { nodes { introducer { name } contact { name } kind daysTogether } } }`
)

// question is a query with its inputs.
type question struct {
	name, query string
	inputs      []variables
}

// boardQuestions draws its inputs through the API, so that it needs no tables beside the store.
func boardQuestions(url string) ([]question, error) {
	employers, err := employersByJobs(url)
	if err != nil {
		return nil, err
	} else if len(employers) < 2 {
		return nil, errors.New("the store has fewer than two companies with a page of jobs")
	}
	largest, second := employers[0], employers[1]
	rand.New(rand.NewPCG(1, 0)).Shuffle(len(employers), func(i, j int) { employers[i], employers[j] = employers[j], employers[i] })
	ends, err := pathEnds(url, employers)
	if err != nil {
		return nil, err
	}
	sampled := domain.Map(employers[:min(len(employers), sampledCompanies)], func(key string) variables { return variables{"key": key} })
	all := func(name, arguments string) question {
		return question{name, `{ interlocks` + arguments + ` { ` + pairFields + ` } }`, []variables{{}}}
	}
	return []question{
		{"a company's interlocks", interlocksOfOne, sampled},
		{"the largest employer's", interlocksOfOne, []variables{{"key": largest}}},
		{"a filtered path", filteredPath, ends},
		{"introductions between the two largest", introductions, []variables{{"from": largest, "to": second}, {"from": second, "to": largest}}},
		all("all interlocks", ""),
		all("all interlocks, at any time", "(sameTime: false)"),
	}, nil
}

// employersByJobs lists the companies that fill a page of jobs, largest first.
func employersByJobs(url string) ([]string, error) {
	type company struct {
		Key         string
		Employments struct{ TotalCount int }
	}
	var all []company
	for input, more := (variables{}), true; more; {
		data, err := fetch[struct {
			Companies struct {
				Nodes    []company
				PageInfo struct {
					HasNextPage bool
					EndCursor   string
				}
			}
		}](url, `query ($after: String) { companies(first: 500, after: $after) { nodes { key employments { totalCount } } pageInfo { hasNextPage endCursor } } }`, input)
		if err != nil {
			return nil, err
		}
		all = append(all, slices.DeleteFunc(data.Companies.Nodes, func(c company) bool { return c.Employments.TotalCount < pageSize })...)
		input["after"], more = data.Companies.PageInfo.EndCursor, data.Companies.PageInfo.HasNextPage
	}
	slices.SortStableFunc(all, func(a, b company) int { return b.Employments.TotalCount - a.Employments.TotalCount })
	return domain.Map(all, func(c company) string { return c.Key }), nil
}

// pathEnds pairs people at different companies whose jobs pass the path's filter, since others would end the search at once.
func pathEnds(url string, companies []string) (ends []variables, err error) {
	var people []string
	for _, key := range companies {
		data, err := fetch[struct {
			Company struct {
				Employees struct{ Nodes []struct{ ID string } }
			}
		}](url, `query ($key: String!) { company(key: $key) { employees(filter: `+leaders+`, first: 1) { nodes { id } } } }`, variables{"key": key})
		if err != nil {
			return nil, err
		}
		for _, person := range data.Company.Employees.Nodes {
			people = append(people, person.ID)
		}
		if len(people) == 2 {
			ends, people = append(ends, variables{"from": people[0], "to": people[1]}), nil
		}
		if len(ends) == sampledPaths {
			break
		}
	}
	if ends == nil {
		return nil, errors.New("the store has no two companies with a manager")
	}
	return ends, nil
}

func fetch[T any](url, query string, input variables) (T, error) {
	c := newClient(url, query, []variables{input})
	defer c.http.CloseIdleConnections()
	var answer bytes.Buffer
	var response struct{ Data T }
	err := c.ask(c.requests[0], &answer)
	if err == nil {
		err = json.Unmarshal(answer.Bytes(), &response)
	}
	return response.Data, err
}
