package datasets_test

import (
	"maps"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
)

// This is docs/datasets.md as plainly as it can be put: all claims in one map, and the graph worked out afresh at each question.

const editors = "default"

// thing is a company, a person, a job, or a company's industry.
type thing struct{ kind, key, from, to string }

func node(kind, key string) thing { return thing{kind: kind, key: key} }

func (t thing) ends() []thing {
	switch t.kind {
	case "job":
		return []thing{node("person", t.from), node("company", t.to)}
	case "industry":
		return []thing{node("company", t.from)}
	}
	return nil
}

type values map[string][]string

type saying struct {
	thing   thing
	dataset string
}

type naive struct {
	ranks []string
	said  map[saying]values
	// The editors hide values of fields, and silence datasets.
	hidden   map[thing]values
	silenced map[thing][]string
	// before has what each dataset said before its last import, as long as that was its last write.
	before map[string]map[thing]values
}

func newNaive() *naive {
	return &naive{[]string{editors}, map[saying]values{}, map[thing]values{}, map[thing][]string{}, map[string]map[thing]values{}}
}

func (m *naive) of(dataset string) map[thing]values {
	own := map[thing]values{}
	for s, v := range m.said {
		if s.dataset == dataset {
			own[s.thing] = v
		}
	}
	return own
}

func (m *naive) speaks(dataset string, t thing) bool { return m.said[saying{t, dataset}] != nil }

func (m *naive) heard(t thing) []string {
	return slices.DeleteFunc(slices.Clone(m.ranks), func(d string) bool { return !m.speaks(d, t) || slices.Contains(m.silenced[t], d) })
}

func (m *naive) things() (all []thing) {
	for s := range m.said {
		all = append(append(all, s.thing), s.thing.ends()...)
	}
	slices.SortFunc(all, func(a, b thing) int { return strings.Compare(a.kind+a.key, b.kind+b.key) })
	return slices.Compact(all)
}

func (m *naive) linksAt(n thing) []thing {
	return slices.DeleteFunc(m.things(), func(t thing) bool { return !slices.Contains(t.ends(), n) || len(m.heard(t)) == 0 })
}

func (m *naive) exists(t thing) bool { return len(m.heard(t))+len(m.linksAt(t)) > 0 }

func (m *naive) shown(t thing, field string) []string {
	var all []string
	for _, d := range m.heard(t) {
		all = append(all, m.said[saying{t, d}][field]...)
	}
	all = domain.Distinct(slices.DeleteFunc(all, func(v string) bool { return slices.Contains(m.hidden[t][field], v) }))
	if field == "aliases" {
		return all
	}
	return all[:min(len(all), 1)]
}

func (m *naive) say(dataset string, t thing, given values) {
	if !slices.Contains(m.ranks, dataset) {
		m.ranks = append(m.ranks, dataset)
	}
	own := values{}
	maps.Copy(own, m.said[saying{t, dataset}])
	for field, v := range given {
		if own[field] = v; dataset != editors {
			continue
		}
		hidden := m.hidden[t][field]
		for _, other := range m.ranks[1:] {
			hidden = append(hidden, m.said[saying{t, other}][field]...)
		}
		if m.hidden[t] == nil {
			m.hidden[t] = values{}
		}
		m.hidden[t][field] = slices.DeleteFunc(hidden, func(one string) bool { return slices.Contains(v, one) || field != "aliases" && len(v) > 0 })
	}
	m.said[saying{t, dataset}] = own
}

func (m *naive) withdraw(dataset string, t thing) {
	if delete(m.said, saying{t, dataset}); dataset == editors {
		delete(m.hidden, t)
		delete(m.silenced, t)
	}
}

func (m *naive) remove(dataset string, t thing) {
	if dataset != editors {
		maps.DeleteFunc(m.said, func(s saying, _ values) bool {
			return s.dataset == dataset && (s.thing == t || slices.Contains(s.thing.ends(), t))
		})
	} else if m.exists(t) {
		silenced := append(m.silenced[t], slices.DeleteFunc(slices.Clone(m.ranks[1:]), func(d string) bool { return !m.speaks(d, t) })...)
		m.withdraw(editors, t)
		m.silenced[t] = silenced
		m.forgetLinks(t)
	}
}

func (m *naive) forgetLinks(n thing) {
	at := func(t thing) bool { return slices.Contains(t.ends(), n) }
	maps.DeleteFunc(m.said, func(s saying, _ values) bool { return at(s.thing) })
	maps.DeleteFunc(m.hidden, func(t thing, _ values) bool { return at(t) })
	maps.DeleteFunc(m.silenced, func(t thing, _ []string) bool { return at(t) })
	for _, before := range m.before {
		maps.DeleteFunc(before, func(t thing, _ values) bool { return at(t) })
	}
}

// sees reports whether a writer's rules see a link: the editors' all that shows, and any other's only its own.
func (m *naive) sees(dataset string, t thing) bool {
	return dataset == editors && len(m.heard(t)) > 0 || dataset != editors && m.speaks(dataset, t)
}

func industry(company, name string) thing {
	return thing{"industry", company + " " + name, company, name}
}

func jobAt(person, company string) thing {
	return thing{"job", "!" + person + company, person, company}
}

func impliedJobAt(person, company string) thing {
	return thing{"job", kinds.ImpliedJobKey(person, company) + "1", person, company}
}

// write takes in one row, and reports whether it is sound.
func (m *naive) write(dataset string, t thing, row values) bool {
	if slices.ContainsFunc(t.ends(), func(end thing) bool { return !m.exists(end) }) || t.kind != "job" && row["name"] == nil && !m.exists(t) && !m.sees(dataset, t) {
		return false
	}
	fields := maps.Clone(row)
	delete(fields, "industries")
	m.say(dataset, t, fields)
	if implied := impliedJobAt(t.from, t.to); t.kind == "job" && m.sees(dataset, implied) {
		m.remove(dataset, implied)
	}
	if listed, given := row["industries"]; given && m.exists(t) {
		for _, name := range industries {
			if link := industry(t.key, name); slices.Contains(listed, name) {
				m.say(dataset, link, nil)
			} else if m.sees(dataset, link) {
				m.remove(dataset, link)
			}
		}
	}
	return true
}

type row struct {
	thing
	values
}

func (m *naive) load(dataset string, rows []row, snapshot bool) {
	m.before[dataset] = m.of(dataset)
	given, spared := map[thing]values{}, map[thing]bool{}
	for _, r := range rows {
		if spared[r.thing] = !m.write(dataset, r.thing, r.values); !spared[r.thing] {
			given[r.thing] = r.values
		}
	}
	for _, kind := range []string{"job", "industry", "company", "person"} {
		var vacated []thing
		for t, said := range m.of(dataset) {
			_, listed := given[node("company", t.from)]["industries"]
			switch {
			case !snapshot || t.kind != kind || spared[t] || kind == "industry" && (listed || spared[node("company", t.from)]):
			case given[t] == nil:
				m.withdraw(dataset, t)
				vacated = append(vacated, t)
			default:
				said = maps.Clone(said)
				maps.DeleteFunc(said, func(field string, _ []string) bool { _, has := given[t][field]; return !has })
				m.said[saying{t, dataset}] = said
			}
		}
		for _, n := range vacated {
			links := m.linksAt(n)
			if len(m.heard(n)) == 0 && !slices.ContainsFunc(links, func(l thing) bool { return !slices.Equal(m.heard(l), []string{dataset}) }) {
				for _, link := range links {
					m.withdraw(dataset, link)
				}
			}
		}
	}
}

func (m *naive) undo(dataset string) {
	before := m.before[dataset]
	for _, links := range []bool{false, true} {
		for t := range m.of(dataset) {
			if links && t.ends() != nil && before[t] == nil {
				m.withdraw(dataset, t)
			}
		}
		for t, said := range before {
			if (t.ends() != nil) != links {
				continue
			}
			deleted := slices.DeleteFunc(t.ends(), func(end thing) bool { return m.exists(end) || len(m.silenced[end]) == 0 })
			if m.said[saying{t, dataset}] = said; len(m.heard(t)) > 0 && len(deleted) > 0 {
				m.forgetLinks(deleted[0])
			}
		}
	}
	maps.DeleteFunc(m.said, func(s saying, _ values) bool { return s.dataset == dataset && before[s.thing] == nil })
	delete(m.before, dataset)
}

func (m *naive) drop(dataset string) {
	maps.DeleteFunc(m.said, func(s saying, _ values) bool { return s.dataset == dataset })
	for t, silenced := range m.silenced {
		m.silenced[t] = slices.DeleteFunc(silenced, func(d string) bool { return d == dataset })
	}
	m.ranks = slices.DeleteFunc(m.ranks, func(d string) bool { return d == dataset })
	delete(m.before, dataset)
}

// sync takes a company that exists, and people who do.
func (m *naive) sync(dataset, company string, listed []string) {
	for _, person := range people {
		jobs := []thing{jobAt(person, company), impliedJobAt(person, company)}
		own := slices.DeleteFunc(slices.Clone(jobs), func(job thing) bool { return !m.speaks(dataset, job) })
		shown := slices.DeleteFunc(slices.Clone(jobs), func(job thing) bool { return len(m.heard(job)) == 0 })
		if slices.Contains(listed, person) && len(own) == 0 {
			m.say(dataset, append(shown, jobs[1])[0], nil)
		}
		for _, job := range own {
			corrected := len(m.said[saying{job, editors}]["title"])+len(m.said[saying{job, editors}]["source"])+len(m.hidden[job]["source"]) > 0
			if !slices.Contains(listed, person) && (dataset != editors || !corrected || len(m.heard(job)) == 1) {
				m.withdraw(dataset, job)
			}
		}
	}
}

var fieldsOf = map[string][]string{"company": {"name", "aliases", "city"}, "person": {"name", "aliases", "phone"}, "job": {"title", "source"}}

// lines spells the graph.
func (m *naive) lines() (lines []string) {
	for _, t := range slices.DeleteFunc(m.things(), func(t thing) bool { return !m.exists(t) }) {
		line := t.kind + " " + t.key
		for _, field := range fieldsOf[t.kind] {
			line += " " + strings.Join(m.shown(t, field), "|")
		}
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}
