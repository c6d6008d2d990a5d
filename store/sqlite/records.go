package sqlite

import (
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"interlock/domain"
	"interlock/store/sqlite/adjacency"
)

// shape says how to read a record from its table, which statements call n.
type shape[T any] struct {
	table, columns string
	scan           func(*row) T
}

var (
	companies = shape[*domain.Company]{"company",
		"n.key, n.name, n.aliases, n.domain, n.country, n.city, n.description, n.headcount, n.revenue, n.founded",
		func(r *row) *domain.Company {
			return &domain.Company{
				Naming: scanNaming(r), Domain: r.text(), Country: r.text(), City: r.text(), Description: r.text(),
				Headcount: r.intOrNil(), Revenue: r.floatOrNil(), Founded: r.intOrNil(),
			}
		}}
	people = shape[*domain.Person]{"person", "n.key, n.name, n.aliases, n.email, n.phone, n.skills",
		func(r *row) *domain.Person {
			return &domain.Person{Naming: scanNaming(r), Email: r.text(), Phone: r.text(), Skills: listColumn[string](r)}
		}}
	ministers = shape[*domain.Minister]{"minister", "n.key, n.name, n.aliases, n.portfolio, n.party",
		func(r *row) *domain.Minister {
			return &domain.Minister{Naming: scanNaming(r), Portfolio: r.text(), Party: r.text()}
		}}
	stories = shape[*domain.Story]{"story", "n.key, n.title, n.url, n.recency, n.topics",
		func(r *row) *domain.Story {
			return &domain.Story{Key: r.text(), Title: r.text(), URL: r.text(), Published: publishedAt(r.int64()), Topics: listColumn[string](r)}
		}}
	traits = shape[*domain.Trait]{"trait", "n.kind, n.key, n.name",
		func(r *row) *domain.Trait {
			return &domain.Trait{Kind: domain.Kind(r.text()), Key: r.text(), Name: r.text()}
		}}
	employments = shape[*domain.Employment]{"employment",
		"n.key, n.person_key, n.company_key, n.title, n.started, n.ended, n.source, n.status",
		func(r *row) *domain.Employment {
			return r.status(&domain.Employment{
				Key: r.text(), Person: r.text(), Company: r.text(), Title: r.text(),
				Start: r.date(), End: r.date(), Source: r.text(),
			})
		}}
	investments = shape[*domain.Investment]{"investment", "n.key, n.investor_key, n.company_key, n.amount, n.date",
		func(r *row) *domain.Investment {
			return &domain.Investment{Key: r.text(), Investor: r.text(), Company: r.text(), Amount: r.floatOrNil(), Date: r.date()}
		}}
	storyLinks = shape[domain.StoryLink]{"story_link", "n.story_key, n.entity, n.entity_key, n.spans, n.synced, n.verdict",
		func(r *row) domain.StoryLink {
			return domain.StoryLink{
				Story: r.text(), Entity: domain.ID{Kind: r.ref().Kind().Name(), Key: r.text()},
				Spans: listColumn[domain.TextSpan](r), Synced: r.bool(), Verdict: domain.Verdict(r.text()),
			}
		}}
)

func scanNaming(r *row) domain.Naming {
	return domain.Naming{Key: r.text(), Name: r.text(), Aliases: listColumn[string](r)}
}

func (r *row) date() domain.PartialDate { return domain.PartialDate(r.text()) }

func (r *row) ref() adjacency.Ref { return adjacency.Ref(r.int64()) }

func (r *row) id() uint32 { return uint32(r.int64()) }

// tableOf names the table of a kind of node.
func tableOf(kind domain.Kind) string { return strings.ToLower(string(kind)) }

// startRecency orders dates as descending text does.
func startRecency(start domain.PartialDate) int64 {
	digits := strings.ReplaceAll(string(start), "-", "") + "00000000"
	number, _ := strconv.ParseInt(digits[:len("yyyymmdd")], 10, 64)
	return -number
}

// undated is the recency of a story without a time.
const undated = math.MaxInt64

func storyRecency(published *time.Time) int64 {
	if published == nil {
		return undated
	}
	return -published.UnixMicro()
}

func publishedAt(recency int64) *time.Time {
	if recency == undated {
		return nil
	}
	return new(time.UnixMicro(-recency).UTC())
}

// recencyRange is the recencies that a filter admits, both ends included.
func recencyRange(filter domain.StoryFilter) (least, most int64) {
	roundedUp := func(t *time.Time) int64 { return storyRecency(new(t.Add(time.Microsecond - 1))) }
	least, most = math.MinInt64, undated
	if filter.Until != nil {
		least, most = roundedUp(filter.Until)+1, undated-1
	}
	if filter.Since != nil {
		most = roundedUp(filter.Since)
	}
	return least, most
}

// packMaid gives the 16 bytes of a parsed ad ID.
func packMaid(maid string) ([]byte, error) {
	return hex.DecodeString(strings.ReplaceAll(maid, "-", ""))
}

func (r *row) maid() string {
	packed, _ := column[[]byte](r)
	maid, err := domain.ParseMaid(hex.EncodeToString(packed))
	r.fail(err)
	return maid
}

// tagKeys gives the distinct keys of skills or topics.
func tagKeys(names []string) []string {
	keys := domain.TraitKeys(names)
	slices.Sort(keys)
	return slices.Compact(keys)
}
