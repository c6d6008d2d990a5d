package mentions_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain/kinds"
	"interlock/internal/mentions"
)

func person(name string, aliases ...string) *kinds.Person {
	return &kinds.Person{Naming: kinds.Naming{Key: "Jane Doe", Name: name, Aliases: aliases}}
}

func company(name string) *kinds.Company {
	return &kinds.Company{Naming: kinds.Naming{Key: "k", Name: name}}
}

func probes(entity kinds.Entity, body string) bool {
	terms := mentions.Probes(&kinds.Story{Body: body})
	return slices.ContainsFunc(mentions.Anchors(entity), func(anchor string) bool { return slices.Contains(terms, anchor) })
}

func TestAnchorsAreSelective(t *testing.T) {
	const story = "John Adams left the Bank of England for Acme Steel Works in May."
	for _, other := range []kinds.Entity{
		person("John Smith"), person("John A. May"), person("John Li"), person("Dr. John Q. Smith Jr."),
		company("Bank of America"), company("The Bank of New York"), company("Acme Steel Mills"),
	} {
		assert.False(t, probes(other, story), other.Names().Name)
	}
	assert.True(t, probes(person("John Q. Adams"), story))
	assert.Len(t, mentions.Anchors(company("The Acme Steel Company, Inc.")), 2, "the name, and its first word")
}

func TestPlaceholdersMatchNothing(t *testing.T) {
	assert.Empty(t, mentions.Anchors(person("", "Jane Doe")))
	assert.False(t, mentions.Differs(nil, person("")))
}

func TestOnlyNamesDiffer(t *testing.T) {
	before, after := person("Jane Doe", "JD", "Janie"), person("Jane Doe", "Janie", "JD")
	after.Email, after.Skills = "jane@example.com", []string{"Go"}
	assert.False(t, mentions.Differs(before, after))
	assert.True(t, mentions.Differs(before, person("Jane Doe", "JD")))
	assert.True(t, mentions.Differs(before, nil))
}

func FuzzLink(f *testing.F) {
	f.Add("The Acme Co. (UK)", "Dr. Jane Q. Doe, Jr.", "THE ACME CO HIRES", "Jane Doe's Acme\nCo. said: “Doe”.")
	f.Add("la A/S & 7", "Doe, J", "トヨタ \xff", "J Doe & A/S & 7 \u0301")
	f.Add("ـ Norvantis", "ـ", "", "ـ Norvantis (NV) rose.")
	f.Add("ﾞ", "³", "ﾞ ³", "The the")
	f.Fuzz(func(t *testing.T, firm, someone, title, body string) {
		c := newCast()
		c.hire("Jane Doe", "k", someone)
		c.add(company(firm))
		c.add(person(someone))
		c.check(t, title, body+" "+someone+" of "+firm)
		for _, term := range mentions.Probes(&kinds.Story{Body: body}) {
			require.Regexp(t, "^[lb][0-9a-z]{1,9}$", term)
		}
	})
}

// BenchmarkLongBody shows that the time for each byte does not grow with the text.
func BenchmarkLongBody(b *testing.B) {
	c := castOf("C:Acme", "C:Target", "P:John Smith#1@Acme", "P:John Smith#2", "P:Prince King", "C:Limited Company", "C:"+strings.Repeat("Ab ", 31)+"Cd")
	for name, phrase := range map[string]string{
		"prose": "Mr Smith said that John Smith left Acme’s plant for Target. ", "capitals": "Ab ", "initials": "A. ", "signs": "-",
		"titles": "Prince King ", "forms": "Limited Company ",
	} {
		for size, bytes := range map[string]int{"64kB": 1 << 16, "1MB": 1 << 20} {
			b.Run(name+"/"+size, func(b *testing.B) {
				article := &kinds.Story{Body: strings.Repeat(phrase, bytes/len(phrase))}
				b.SetBytes(int64(len(article.Body)))
				for b.Loop() {
					c.link(article)
				}
			})
		}
	}
}
