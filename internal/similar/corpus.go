package similar

import (
	"context"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/claims"
	"interlock/internal/resolve"
	"interlock/internal/similar/fastrp"
	"interlock/store"
)

// corpus is companies with their terms, whatever the settings.
type corpus struct {
	fastrp.Graph
	profiles []profile
	datasets []resolve.Dataset
	numbers  map[string]int32
}

type profile struct {
	name, opening string
	size          size
}

func newCorpus() *corpus { return &corpus{numbers: map[string]int32{}} }

const pageSize = 5000

// readCorpus reads every company, by key.
func readCorpus(ctx context.Context, st Store) (*corpus, error) {
	c := newCorpus()
	return c, st.Snapshot(ctx, func(reader store.Reader) error { return c.readAmong(ctx, reader, nil) })
}

type companyReader interface {
	store.Sizer
	store.RecordReader
	store.LinkReader
}

// walkCompanies visits the companies with these keys, or all for nil, by key. Few long descriptions are in memory together.
func walkCompanies(ctx context.Context, reader companyReader, keys []string, visit func([]*kinds.Company) error) error {
	return store.WalkSizes(ctx, reader, domain.KindCompany, keys, pageSize, func(page []store.Sized) error {
		for run := range store.Runs(page, pageSize) {
			companies, err := store.ReadRun[*kinds.Company](ctx, reader, run)
			if err != nil {
				return err
			}
			if err := visit(companies); err != nil {
				return err
			}
		}
		return nil
	})
}

// readAmong adds the companies with these keys, or all for nil.
func (c *corpus) readAmong(ctx context.Context, reader companyReader, keys []string) error {
	return walkCompanies(ctx, reader, keys, func(companies []*kinds.Company) error {
		ids := domain.Map(companies, (*kinds.Company).ID)
		traits, err := readTraits(ctx, reader, ids)
		if err != nil {
			return err
		}
		jobs, err := reader.Links(ctx, store.Hop{Link: kinds.Employments, At: kinds.To}, ids, domain.Window{Count: true})
		if err != nil {
			return err
		}
		for i, company := range companies {
			c.add(company, traits[i], jobs[i].Total)
		}
		return nil
	})
}

// present leaves out former products.
var present = store.Is{Field: kinds.TraitLinks.Field("former"), Value: false}

// readTraits lists each company's present traits, by id.
func readTraits(ctx context.Context, from store.LinkReader, companies []domain.ID) ([][]domain.ID, error) {
	lists, err := store.Follow[*kinds.TraitLink](ctx, from, store.Hop{Link: kinds.TraitLinks, Where: present}, companies)
	return domain.Map(lists, func(links []*kinds.TraitLink) []domain.ID {
		return domain.Map(links, func(link *kinds.TraitLink) domain.ID { return link.Trait })
	}), err
}

// add leaves out a company that has neither a trait nor a description: a name alone says too little.
func (c *corpus) add(company *kinds.Company, traits []domain.ID, jobs int) {
	if len(traits) == 0 && !strings.ContainsFunc(company.Description, isWordy) {
		return
	}
	dataset, _, sole := claims.SoleSpeaker(company)
	if !sole {
		dataset = noDataset
	}
	c.Items = append(c.Items, company.Key)
	c.Links = append(c.Links, domain.Map(termsOf(company.Description, traits), c.number))
	c.profiles = append(c.profiles, profile{company.Name, opening(company.Description), size{company.Headcount, company.Revenue, jobs}})
	c.datasets = append(c.datasets, dataset)
}

func (c *corpus) number(term string) int32 {
	number, known := c.numbers[term]
	if !known {
		number = int32(len(c.Features))
		c.numbers[term], c.Features = number, append(c.Features, term)
	}
	return number
}

// withTraits lists the companies that are known by more than words.
func (c *corpus) withTraits() []string {
	var companies []string
	for i, terms := range c.Links {
		if slices.ContainsFunc(terms, func(t int32) bool { return kindOf(c.Features[t]) != wordKind }) {
			companies = append(companies, c.Items[i])
		}
	}
	return companies
}
