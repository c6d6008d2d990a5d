package linker

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/mentions"
	"interlock/internal/parallel"
	"interlock/store"
)

// These bound one read.
const (
	peopleAtOnce    = 5_000
	companiesAtOnce = 500
)

// decide links the drafts, reading only the facts that they ask for. That takes a few rounds, as a career leads to its firms.
func decide(ctx context.Context, r store.Reader, drafts []*mentions.Draft) ([]mentions.Result, error) {
	facts := mentions.Facts{Careers: map[string]mentions.Career{}, Firms: map[string]mentions.Firm{}, Staffs: map[string]int{}}
	results, decided := make([]mentions.Result, len(drafts)), make([]bool, len(drafts))
	for {
		wanted, err := parallel.Map(ctx, len(drafts), func(i int) (wants mentions.Wants) {
			if !decided[i] {
				results[i], wants = drafts[i].Link(facts)
				decided[i] = wants.None()
			}
			return wants
		})
		if err != nil || !slices.Contains(decided, false) {
			return results, err
		}
		var all mentions.Wants
		for _, wants := range wanted {
			all.Careers, all.Firms, all.Staffs = append(all.Careers, wants.Careers...), append(all.Firms, wants.Firms...), append(all.Staffs, wants.Staffs...)
		}
		if err := learn(ctx, r, facts.Careers, all.Careers, peopleAtOnce, readCareers); err != nil {
			return nil, err
		}
		if err := learn(ctx, r, facts.Firms, all.Firms, companiesAtOnce, readFirms); err != nil {
			return nil, err
		}
		if err := learn(ctx, r, facts.Staffs, all.Staffs, companiesAtOnce, readStaffs); err != nil {
			return nil, err
		}
	}
}

func learn[T any](ctx context.Context, r store.Reader, known map[string]T, keys []string, atOnce int, read func(context.Context, store.Reader, []string) ([]T, error)) error {
	for some := range slices.Chunk(domain.Distinct(keys), atOnce) {
		values, err := read(ctx, r, some)
		if err != nil {
			return err
		}
		for i, key := range some {
			known[key] = values[i]
		}
	}
	return nil
}

func readCareers(ctx context.Context, r store.Reader, people []string) ([]mentions.Career, error) {
	ids := domain.IDs(domain.KindPerson, people)
	jobs, err := store.Follow[*kinds.Employment](ctx, r, store.Hop{Link: kinds.Employments}, ids)
	if err != nil {
		return nil, err
	}
	offices, err := store.Follow[*kinds.SamePerson](ctx, r, store.Hop{Link: kinds.SamePeople, At: kinds.To}, ids)
	careers := make([]mentions.Career, len(offices))
	for i := range offices {
		careers[i] = mentions.CareerOf(jobs[i], domain.Map(offices[i], func(same *kinds.SamePerson) string { return same.Minister }))
	}
	return careers, err
}

func readFirms(ctx context.Context, r store.Reader, keys []string) ([]mentions.Firm, error) {
	sizes, err := r.Sizes(ctx, domain.KindCompany, keys, domain.Everything)
	if err != nil {
		return nil, err
	}
	links, err := store.Follow[*kinds.TraitLink](ctx, r, store.Hop{Link: kinds.TraitLinks, To: kinds.Industries}, domain.IDs(domain.KindCompany, keys))
	if err != nil {
		return nil, err
	}
	industries, firms := map[string][]string{}, map[string]mentions.Firm{}
	for i, key := range keys {
		industries[key] = domain.Map(links[i], func(link *kinds.TraitLink) string { return link.Trait.Key })
	}
	for run := range store.Runs(sizes.Items, companiesAtOnce) {
		companies, err := store.ReadRun[*kinds.Company](ctx, r, run)
		if err != nil {
			return nil, err
		}
		for _, company := range companies {
			firms[company.Key] = mentions.FirmOf(company, industries[company.Key])
		}
	}
	return domain.Map(keys, func(key string) mentions.Firm { return firms[key] }), nil
}

func readStaffs(ctx context.Context, r store.Reader, companies []string) ([]int, error) {
	return CountJobs(ctx, r, companies, mentions.WellStaffed)
}

// CountJobs counts the jobs at each company, up to most.
func CountJobs(ctx context.Context, r store.LinkReader, companies []string, most int) ([]int, error) {
	pages, err := r.Links(ctx, store.Hop{Link: kinds.Employments, At: kinds.To}, domain.IDs(domain.KindCompany, companies), domain.Window{First: most})
	return domain.Map(pages, func(page domain.Page[kinds.Record]) int { return len(page.Items) }), err
}
