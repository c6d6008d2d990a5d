package edit

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/linker"
	"interlock/internal/mentions"
	"interlock/store"
)

// relinkByFacts queues the linking that changes to mentions.Facts call for.
func (p *Plan) relinkByFacts(ctx context.Context, workers []string, hires map[string]int) error {
	if p.queued[store.RelinkStories] {
		return nil
	}
	retraded := p.retraded()
	if len(retraded)+len(workers) == 0 || p.deferredTo(store.RelinkStories) {
		return nil
	}
	for _, company := range retraded {
		p.enqueue(store.TaskLinkStaff, company, 0)
	}
	movers, err := p.movers(ctx, workers)
	if err != nil {
		return err
	}
	restaffed, err := p.restaffed(ctx, hires)
	if err != nil {
		return err
	}
	for kind, keys := range map[*kinds.Kind][]string{kinds.People: movers, kinds.Companies: slices.Concat(retraded, restaffed)} {
		entities, err := p.open(ctx, kind, keys)
		if err != nil {
			return err
		}
		for _, entity := range kinds.As[kinds.Entity](entities) {
			p.relink(entity)
		}
	}
	return nil
}

// retraded lists the stored companies whose name or trades may have changed, for those who work there.
func (p *Plan) retraded() (companies []string) {
	for change, changed := range p.graph.Opened(kinds.Companies) {
		before, _ := change.Before.(*kinds.Company)
		after, _ := change.After.(*kinds.Company)
		if changed && before != nil && after != nil && mentions.FirmOf(before, nil).Employer != mentions.FirmOf(after, nil).Employer {
			companies = append(companies, change.Key)
		}
	}
	for change, changed := range p.graph.Opened(kinds.TraitLinks) {
		link := change.Record().(*kinds.TraitLink)
		if changed && link.Trait.Kind == domain.KindIndustry && !p.comesOrGoes(link.Company) && mentions.TellsTrade(link.Trait.Key) {
			companies = append(companies, link.Company)
		}
	}
	return domain.Distinct(companies)
}

// comesOrGoes reports whether the plan makes or removes a company, which relinks its name in any case.
func (p *Plan) comesOrGoes(company string) bool {
	change := p.graph.Change(kinds.Companies, company)
	return (change.Before == nil) != (change.After == nil)
}

// jobChanges lists the people whose jobs or offices change, and counts the jobs that each company gains or loses.
func (p *Plan) jobChanges() (people []string, hires map[string]int) {
	hires = map[string]int{}
	for _, kind := range []*kinds.Kind{kinds.Employments, kinds.SamePeople} {
		for change, changed := range p.graph.Opened(kind) {
			if !changed {
				continue
			}
			for i, record := range []kinds.Record{change.Before, change.After} {
				switch link := record.(type) {
				case *kinds.Employment:
					people = append(people, link.Person)
					hires[link.Company] += 2*i - 1
				case *kinds.SamePerson:
					people = append(people, link.Person)
				}
			}
		}
	}
	return people, hires
}

// movers picks the people whose Career changes.
func (p *Plan) movers(ctx context.Context, people []string) ([]string, error) {
	people = domain.Distinct(people)
	if err := p.graph.OpenLinks(ctx, kinds.Employments, kinds.From, domain.IDs(domain.KindPerson, people)); err != nil {
		return nil, err
	}
	had, has, tied := map[string][]*kinds.Employment{}, map[string][]*kinds.Employment{}, map[string]bool{}
	for change := range p.graph.Opened(kinds.Employments) {
		if job, is := change.Before.(*kinds.Employment); is {
			had[job.Person] = append(had[job.Person], job)
		}
		if job, is := change.After.(*kinds.Employment); is {
			has[job.Person] = append(has[job.Person], job)
		}
	}
	for change, changed := range p.graph.Opened(kinds.SamePeople) {
		person := change.Record().(*kinds.SamePerson).Person
		tied[person] = tied[person] || changed
	}
	return slices.DeleteFunc(people, func(key string) bool {
		return !tied[key] && mentions.CareerOf(had[key]).Equal(mentions.CareerOf(has[key]))
	}), nil
}

// restaffed picks the companies that the hires leave better or worse attested.
func (p *Plan) restaffed(ctx context.Context, hires map[string]int) ([]string, error) {
	var companies []string
	mostLost := 0
	for company, gained := range hires {
		if gained != 0 && !p.comesOrGoes(company) {
			companies, mostLost = append(companies, company), max(mostLost, -gained)
		}
	}
	stored, err := linker.CountJobs(ctx, p.graph.Reader, companies, mentions.WellStaffed+mostLost)
	var changed []string
	for i, jobs := range stored {
		if min(jobs, jobs+hires[companies[i]]) < mentions.WellStaffed {
			changed = append(changed, companies[i])
		}
	}
	return changed, err
}
