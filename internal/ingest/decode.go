package ingest

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"

	"interlock/domain"
	"interlock/internal/ingest/mapping"
	"interlock/internal/layout"
)

// errZeroMaid marks a row that is skipped rather than rejected.
var errZeroMaid = errors.New("the all-zero ad ID")

// cells turns a record's values into an input, and adds to the record what is wrong with them.
type cells struct {
	table *layout.Table
	*mapping.Record
}

func (c cells) value(column string) *mapping.Value { return &c.Values[c.table.Index(column)] }

func (c cells) key(column string) string { return c.value(column).Text }

func (c cells) text(column string) domain.Field[string] {
	value := c.value(column)
	return field(value, value.Text)
}

func (c cells) list(column string) domain.Field[[]string] {
	value := c.value(column)
	return field(value, value.Items)
}

func (c cells) date(column string) domain.Field[domain.PartialDate] {
	value := c.value(column)
	return field(value, domain.PartialDate(value.Text))
}

func (c cells) integer(column string) domain.Field[*int] {
	value := c.value(column)
	return field(value, value.Integer)
}

func (c cells) amount(column string) domain.Field[*float64] {
	value := c.value(column)
	return field(value, value.Amount)
}

func field[T any](value *mapping.Value, content T) domain.Field[T] {
	return domain.Field[T]{Value: content, Set: value.Set}
}

func (c cells) fail(column string, err error) {
	if c.Fault == nil && err != nil {
		c.Fault, c.Column = err, column
	}
}

// placeholder reports whether the row is meant to have no name.
func (c cells) placeholder() bool {
	if c.table.Index("placeholder") < 0 {
		return false
	}
	meant := c.value("placeholder").Boolean
	return meant != nil && *meant && c.key("name") == ""
}

func (c cells) naming() domain.NamingInput {
	naming := domain.NamingInput{Key: c.key("key"), Name: c.text("name"), Aliases: c.list("aliases")}
	if c.placeholder() { // the store may have learnt the name since
		naming.Name.Set = false
	}
	return naming
}

func (c cells) company() domain.CompanyInput {
	return domain.CompanyInput{
		NamingInput: c.naming(),
		Domain:      c.text("domain"), Country: c.text("country"), City: c.text("city"), Description: c.text("description"),
		Headcount: c.integer("headcount"), Revenue: c.amount("revenue"), Founded: c.integer("founded"),
		Industries: c.list("industries"), Products: c.list("products"), FormerProducts: c.list("former_products"),
		Hashtags: c.list("hashtags"), Technologies: c.list("technologies"),
	}
}

func (c cells) person() domain.PersonInput {
	return domain.PersonInput{
		NamingInput: c.naming(),
		Email:       c.text("email"), Phone: c.text("phone"), Skills: c.list("skills"), AddEmployer: c.key("employer"),
	}
}

func (c cells) minister() domain.MinisterInput {
	return domain.MinisterInput{NamingInput: c.naming(), Portfolio: c.text("portfolio"), Party: c.text("party")}
}

func (c cells) story() domain.StoryInput {
	published := c.value("published")
	return domain.StoryInput{
		Key: c.key("key"), Title: c.text("title"), Body: c.text("body"), URL: c.text("url"),
		Published: field(published, published.Time), Topics: c.list("topics"),
	}
}

func (c cells) employment() domain.EmploymentInput {
	current := c.value("current")
	return domain.EmploymentInput{
		Key: c.key("key"), Person: c.key("person"), Company: c.key("company"), Title: c.text("title"),
		Start: c.date("start"), End: c.date("end"), Current: field(current, current.Boolean), Source: c.text("source"),
	}
}

func (c cells) competition() domain.Competition {
	return domain.Competition{Company: c.key("company"), Competitor: c.key("competitor")}
}

func (c cells) investment() domain.InvestmentInput {
	return domain.InvestmentInput{
		Key: c.key("key"), Investor: c.key("investor"), Company: c.key("company"), Amount: c.amount("amount"), Date: c.date("date"),
	}
}

func (c cells) maid() domain.MaidInput {
	input := domain.MaidInput{Person: c.key("person"), Maid: c.key("maid")}
	// Checked before the person is looked up, whose error would quote an ad ID if the two were swapped.
	maid, err := domain.ParseMaid(input.Maid)
	if maid == domain.ZeroMaid {
		err = errZeroMaid
	}
	c.fail("maid", err)
	return input
}

func (c cells) storyLink() domain.StoryLinkInput {
	entity, err := domain.ParseID(c.key("entity"))
	c.fail("entity", err)
	input := domain.StoryLinkInput{Story: c.key("story"), Entity: entity}
	switch verdict := c.key("verdict"); strings.ToLower(verdict) {
	case "", layout.Pinned:
		input.Verdict = domain.Set(domain.VerdictPinned)
	case layout.Blocked:
		input.Verdict = domain.Set(domain.VerdictBlocked)
	case layout.Synced:
		input.Synced = domain.Set(true)
	default:
		c.fail("verdict", domain.Invalid("%q is not pinned, blocked or synced", domain.Excerpt(verdict)))
	}
	return input
}

func (c cells) suppression() domain.Suppression {
	kind, hash := domain.SuppressionKind(strings.ToLower(c.key("kind"))), strings.ToLower(c.key("hash"))
	if kind != domain.SuppressMaid && kind != domain.SuppressPerson {
		c.fail("kind", domain.Invalid("the kind is maid or person"))
	}
	if raw, err := hex.DecodeString(hash); err != nil || len(raw) != sha256.Size {
		c.fail("hash", domain.Invalid("a hash is a SHA-256, in 64 hexadecimal digits"))
	}
	return domain.Suppression{Kind: kind, Hash: hash}
}
