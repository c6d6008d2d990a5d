package edit

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/claims"
	"interlock/internal/resolve"
)

var currentField = kinds.Employments.Field("current")

// listedJob is a job at the node of a sync.
type listedJob struct {
	*claims.Entry
	// job is as the writer sees it.
	job *kinds.Employment
	// own is the writer's claim, or nil.
	own *resolve.Claim
}

// syncJobs vouches for a job that another dataset has, rather than add a second one.
func (p *Plan) syncJobs(ctx context.Context, relation Relation, result *SyncResult) error {
	side, seatWith := kinds.From, func(key string) seat { return seat{relation.Node.Key, key} }
	if relation.Node.Kind == domain.KindCompany {
		side, seatWith = kinds.To, func(key string) seat { return seat{key, relation.Node.Key} }
	}
	jobs, err := p.jobsAt(ctx, side, relation.Node)
	if err != nil {
		return err
	}
	seats, today := domain.Map(relation.Related, seatWith), domain.Today(ctx)
	wanted, held := domain.SetOf(seats), map[seat][]listedJob{}
	var left []string
	for _, j := range jobs {
		switch where := seatOf(j.job); {
		case wanted[where]:
			held[where] = append(held[where], j)
		case relation.Current && j.job.On(today).Status() == domain.StatusCurrent:
			p.vouch(j, new(false))
			left = append(left, j.Key)
		case relation.Current && p.isCurrent(j.Key, today): // It has said so before.
			left = append(left, j.Key)
		case !relation.Current && j.own.Speaks() && !j.isCorrection():
			p.Ledger.Write(j.Entry, p.Ledger.Writer, nil)
			result.Removed++
		}
	}
	var vacant []seat
	for _, where := range seats {
		if !p.fill(held[where], relation.Current, today) {
			vacant = append(vacant, seat{p.seen(p.given(personID(where.person))).Key, p.seen(p.given(companyID(where.company))).Key})
		}
	}
	if result.Added = len(vacant); !relation.Current {
		return p.imply(ctx, vacant, nil)
	}
	if err = p.imply(ctx, vacant, new(true)); err == nil {
		err = p.conclude(ctx)
	}
	result.Outranked = len(slices.DeleteFunc(slices.Clone(left), func(key string) bool { return !p.isCurrent(key, today) }))
	result.Ended = len(left) - result.Outranked
	return err
}

func (p *Plan) isCurrent(job string, today domain.Day) bool {
	return stintOf(p.showing(kinds.Employments, job)).On(today).Status() == domain.StatusCurrent
}

// jobsAt lists the writer's own first.
func (p *Plan) jobsAt(ctx context.Context, side kinds.Side, node domain.ID) ([]listedJob, error) {
	keys := []domain.ID{node}
	if p.isNamed() && p.Ledger.HasMerges() {
		entries, err := p.Ledger.OpenNodes(ctx, keys)
		if err != nil {
			return nil, err
		}
		keys = domain.Map(p.Ledger.Household(entries[0]), (*claims.Entry).ID)
	}
	if err := p.graph.OpenLinks(ctx, kinds.Employments, side, keys); err != nil {
		return nil, err
	}
	seen := slices.Concat(domain.Map(keys, func(key domain.ID) []kinds.Record { return p.graph.At(kinds.Employments, side, key) })...)
	records := domain.DistinctBy(slices.Concat(seen, p.shown.At(kinds.Employments, side, node)), kinds.KeyOf)
	entries, err := p.Ledger.Open(ctx, kinds.Employments, domain.Map(records, kinds.KeyOf))
	if err == nil {
		err = p.Ledger.RankWithEnds(ctx, p.Ledger.Households(entries))
	}
	var own, others []listedJob
	for i, e := range entries {
		job := p.Ledger.AtSurvivors(records[i], e.Key).(*kinds.Employment)
		spoken := slices.DeleteFunc(p.Ledger.Household(e), func(twin *claims.Entry) bool { return !twin.Of(p.Ledger.Writer).Speaks() })
		if len(spoken) == 0 {
			others = append(others, listedJob{e, job, e.Of(p.Ledger.Writer)})
		}
		for _, twin := range spoken {
			j := listedJob{twin, job, twin.Of(p.Ledger.Writer)}
			if !p.isNamed() || twin == e && p.Ledger.Survivor(e.Kind.End(side).Node(j.own.Record)) == node { // An editor may have moved it here.
				own = append(own, j)
			}
		}
	}
	return append(own, others...), err
}

// isCorrection reports whether the writer's claim is an editor's word on another dataset's job, which no list takes back.
func (j listedJob) isCorrection() bool {
	listing := j.own.Without(func(f *kinds.Field) bool { return f == currentField && f.Get(j.own.Record) == true })
	return j.own.Dataset == resolve.Default && len(resolve.Heard(j.Claims)) > 1 && !listing.Bare()
}

// fill vouches for one of the jobs at a seat, and reports whether any will do.
func (p *Plan) fill(jobs []listedJob, current bool, today domain.Day) bool {
	first := func(status domain.JobStatus) int {
		return slices.IndexFunc(jobs, func(j listedJob) bool { return j.job.MayHold(today) && j.job.On(today).Status() == status })
	}
	i := first(domain.StatusCurrent)
	if i < 0 {
		i = first(domain.StatusUnknown)
	}
	switch {
	case len(jobs) == 0 || current && i < 0:
		return false
	case current && !jobs[i].job.Scheduled: // A fixed term still runs out.
		p.vouch(jobs[i], new(true))
	case current || !jobs[0].own.Speaks():
		p.vouch(jobs[max(i, 0)], nil)
	}
	return true
}

// vouch has the writer say that a job exists and, unless current is nil, what its status is.
func (p *Plan) vouch(j listedJob, current *bool) {
	bare := kinds.Employment{Key: j.job.Key, Person: j.job.Person, Company: j.job.Company}
	w, stated := resolve.Write{Before: &bare}, bare
	if stated.Current = current; current != nil {
		w.Given = w.Given.With(currentField)
	}
	w.After = &stated
	p.claim(j.Entry, p.filed(w, j.Entry))
}
