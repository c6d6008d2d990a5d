package linker

import (
	"cmp"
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
	companiesAtOnce = 5_000
)

// decide links the drafts, adding only the facts that they ask for. That takes a few rounds, as a career leads to its firms.
func decide(ctx context.Context, r store.Reader, facts mentions.Facts, drafts []*mentions.Draft) ([]mentions.Result, error) {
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
			all.Add(wants)
		}
		if err := cmp.Or(
			learn(ctx, r, facts.Careers, all.Careers, peopleAtOnce, readCareers),
			learn(ctx, r, facts.Offices, all.Offices, peopleAtOnce, readOffices),
			learn(ctx, r, facts.Firms, all.Firms, companiesAtOnce, readFirms),
			learn(ctx, r, facts.Staffs, all.Staffs, companiesAtOnce, readStaffs),
		); err != nil {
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
	jobs, err := store.Follow[*kinds.Employment](ctx, r, store.Hop{Link: kinds.Employments}, domain.IDs(domain.KindPerson, people))
	return domain.Map(jobs, mentions.CareerOf), err
}

func readOffices(ctx context.Context, r store.Reader, people []string) ([]string, error) {
	ties, err := store.Follow[*kinds.SamePerson](ctx, r, store.Hop{Link: kinds.SamePeople, At: kinds.To}, domain.IDs(domain.KindPerson, people))
	return domain.Map(ties, func(ties []*kinds.SamePerson) string {
		if len(ties) == 0 {
			return ""
		}
		return ties[0].Minister
	}), err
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
