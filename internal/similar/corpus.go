package similar

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/similar/fastrp"
	"interlock/store"
)

// corpus is companies with their features, whatever the settings.
type corpus struct {
	fastrp.Graph
	sizes []size
	// holders counts the companies that have each feature.
	holders []int
	numbers map[string]int32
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

// readAmong adds the companies with these keys, or all for nil, by key. Few long descriptions are in memory together.
func (c *corpus) readAmong(ctx context.Context, reader companyReader, keys []string) error {
	return store.WalkSizes(ctx, reader, domain.KindCompany, keys, pageSize, func(page []store.Sized) error {
		for run := range store.Runs(page, pageSize) {
			companies, err := store.ReadRun[*kinds.Company](ctx, reader, run)
			if err != nil {
				return err
			}
			if err := c.read(ctx, reader, companies); err != nil {
				return err
			}
		}
		return nil
	})
}

// read adds the companies, with their stored traits.
func (c *corpus) read(ctx context.Context, reader store.LinkReader, companies []*kinds.Company) error {
	traits, err := readTraits(ctx, reader, domain.Map(companies, (*kinds.Company).ID))
	if err != nil {
		return err
	}
	for i, company := range companies {
		c.add(company, traits[i])
	}
	return nil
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

// add leaves out a company without features.
func (c *corpus) add(company *kinds.Company, traits []domain.ID) {
	features := featuresOf(company, traits)
	if len(features) == 0 {
		return
	}
	c.Items = append(c.Items, company.Key)
	c.Links = append(c.Links, domain.Map(features, c.count))
	c.sizes = append(c.sizes, size{company.Headcount, company.Revenue})
}

// count notes one more holder of a feature, and returns the feature's number.
func (c *corpus) count(feature string) int32 {
	number, known := c.numbers[feature]
	if !known {
		number = int32(len(c.Features))
		c.numbers[feature] = number
		c.Features, c.holders = append(c.Features, feature), append(c.holders, 0)
	}
	c.holders[number]++
	return number
}

// withTraits lists the companies that are known by more than words.
func (c *corpus) withTraits() []string {
	var companies []string
	for i, features := range c.Links {
		if slices.ContainsFunc(features, func(f int32) bool { return kindOf(c.Features[f]) != wordKind }) {
			companies = append(companies, c.Items[i])
		}
	}
	return companies
}
