package neo4j

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// scanParts is how many statements share a pass over all people, since Neo4j runs each on one core.
const scanParts = 2

// wideStart is the window for which gatherJobs finds jobs few just where starting from them beats a pass over all people.
var wideStart = domain.Window{First: 10_000}

// readCareers follows what binds people. It gives a record for each thousand of them, so that neither side holds all jobs as values.
const readCareers = `
UNWIND range(0, size(people) - 1, 1000) AS at
WITH *, people[at..at + 1000] AS some
RETURN [size(some), COLLECT {
  UNWIND some AS p
  WITH p WHERE COUNT { (p)-[:WORKED_AT]->() } > 1
  WITH p, [(p)-[r:WORKED_AT]->(n)%s | %s] AS jobs WHERE size(jobs) > 1%s
  RETURN [CASE WHEN $keys THEN p.key END, %s]
}]`

// Reading a property takes most of a pass's time. So mayOverlap rules people out by two properties of
// each job, and only the others' whole stints are read.
const (
	roughSpan  = `[r.firstDay, CASE WHEN r.current THEN $day ELSE r.lastDay END, r]`
	mayOverlap = `
    AND (size(jobs) > $fewSeats OR any(i IN range(1, size(jobs) - 1) WHERE any(other IN jobs[..i] WHERE
      (jobs[i][0] <= other[1] OR other[1] >= $day) AND (other[0] <= jobs[i][1] OR jobs[i][1] >= $day))))`
	wholeStints = `[r IN [job IN jobs | job[2]] | [endNode(r).key, r.start, r.end, r.current, r.scheduled]]`
)

// Careers implements store.CareerReader.
func (s *Store) Careers(ctx context.Context, query store.CareerQuery) (*store.Careers, error) {
	if query.At != nil && len(query.At) == 0 {
		return new(store.Careers), nil
	}
	st, parts, err := s.careerStatement(ctx, query)
	if err != nil {
		return nil, err
	}
	reader := &careerReader{query: query, today: domain.Today(ctx), meter: domain.MeterOf(ctx), numbers: map[string]uint32{}}
	read := make([]list, parts)
	group, ctx := errgroup.WithContext(ctx)
	for part := range parts {
		own := statement{name: st.name, cypher: st.cypher, params: merged(maps.Clone(st.params), params{"part": part}), digest: reader.digest}
		group.Go(func() (err error) {
			read[part], err = s.read(ctx, own)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	all := &store.Careers{Companies: reader.companies}
	for _, digested := range slices.Concat(read...) {
		some := digested.(*store.Careers)
		for person := range some.Len() {
			all.Add(some.Of(person))
		}
		all.People = append(all.People, some.People...)
	}
	return all, nil
}

// careerStatement starts from the query's companies or from its jobs, where those are few, and else from a part of all people.
func (s *Store) careerStatement(ctx context.Context, query store.CareerQuery) (st statement, parts int, err error) {
	employers, err := s.arrangedSearch(ctx, kinds.Companies, query.Jobs.Company, kinds.Order{}, store.Counting)
	if err != nil {
		return st, 0, err
	}
	own, checks := employers.jobChecks("r", query.Jobs.JobTest), employers.conditions.checks()
	jobs, few := "", query.At != nil
	if few {
		jobs = employers.withKeys("n", domain.KindCompany, query.At).source + " WITH DISTINCT n" + where(checks...) + "\nMATCH (n)<-[r:WORKED_AT]-()" + where(own...)
	} else if checks != nil || query.Jobs.Role != nil {
		if jobs, few, err = s.gatherJobs(ctx, employers, query.Jobs.Role, own, wideStart); err != nil {
			return st, 0, err
		}
	}
	st, parts = statement{name: "careers", cypher: jobs + "\nWITH DISTINCT startNode(r) AS p WITH collect(p) AS people"}, 1
	if !few {
		st, parts = statement{name: "all careers", cypher: fmt.Sprintf(`MATCH (p:Person) WHERE id(p) %% %d = $part WITH collect(p) AS people`, scanParts)}, scanParts
	}
	if checks != nil { // each company is tested once, and not for each of its jobs
		passing := `UNWIND people AS p MATCH (p)-[:WORKED_AT]->(n) WITH DISTINCT n` + where(checks...)
		if !few {
			start, _, err := s.chooseStart(ctx, employers, store.Counting)
			if err != nil {
				return st, 0, err
			}
			passing = employers.matching(start)
		}
		st.cypher += "\nCALL (people) { " + passing + "\n  RETURN collect(n) AS employers }"
		own = append([]string{"n IN employers"}, own...)
	}
	if query.SameTime {
		st.cypher += fmt.Sprintf(readCareers, where(own...), roughSpan, mayOverlap, wholeStints)
	} else {
		st.cypher += fmt.Sprintf(readCareers, where(own...), "n.key", "", "jobs")
	}
	st.params = merged(params{"day": int(domain.Today(ctx)), "keys": query.Keys, "fewSeats": store.FewSeats}, employers.params)
	return st, parts, nil
}

// careerReader numbers the companies for the statements of one read.
type careerReader struct {
	query store.CareerQuery
	today domain.Day
	meter *domain.Meter

	turn      sync.Mutex
	numbers   map[string]uint32
	companies []string
}

// digest turns a record of readCareers into a single row, which is a *store.Careers without Companies.
func (c *careerReader) digest(record list) (list, error) {
	c.turn.Lock()
	defer c.turn.Unlock()
	some, people := new(store.Careers), record.list(1)
	var seats []store.Seat
	for i := range people {
		jobs := people.list(i).list(1)
		seats = seats[:0]
		for j := range jobs {
			if !c.query.SameTime {
				seats = append(seats, store.Seat{Company: c.number(jobs.key(j)), Span: store.Always})
			} else if span, known := stintOf(jobs.list(j)[1:]).KnownSpan(c.today); known {
				seats = append(seats, store.Seat{Company: c.number(jobs.list(j).key(0)), Span: span})
			}
		}
		if some.Add(seats); c.query.Keys {
			some.People = append(some.People, people.list(i).key(0))
		}
	}
	return list{some}, cmp.Or(c.meter.Visit(record.whole(0)), c.meter.Count(some.Seats()))
}

func (c *careerReader) number(company string) uint32 {
	number, known := c.numbers[company]
	if !known {
		number = uint32(len(c.companies))
		c.numbers[company], c.companies = number, append(c.companies, company)
	}
	return number
}

func stintOf(row list) kinds.Stint {
	stint := kinds.Stint{Start: domain.PartialDate(row.text(0)), End: domain.PartialDate(row.text(1)), Scheduled: row[3] == true}
	if current, known := row[2].(bool); known {
		stint.Current = &current
	}
	return stint
}

// Staff implements store.CareerReader.
func (s *Store) Staff(ctx context.Context, companies []string, test store.JobTest) ([]int, error) {
	t := translate(ctx)
	people := `[COUNT { MATCH (owner)<-[r:WORKED_AT]-(p)` + where(t.jobChecks("r", test)...) + ` RETURN DISTINCT p }]`
	total := 0
	counts, err := each(ctx, s, "staff", keyed(domain.KindCompany, companies), people, t.params, func(row list) int {
		total += row.whole(0)
		return row.whole(0)
	})
	return counts, cmp.Or(err, domain.MeterOf(ctx).Count(total))
}
