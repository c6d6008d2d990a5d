package mentions_test

import (
	"compress/gzip"
	"encoding/csv"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store/testdb"
)

type row map[string]string

func readTable(t *testing.T, dir, name string) []row {
	t.Helper()
	file, err := os.Open(filepath.Join(dir, name))
	require.NoError(t, err)
	defer file.Close()
	var source io.Reader = file
	if filepath.Ext(name) == ".gz" {
		source, err = gzip.NewReader(file)
		require.NoError(t, err)
	}
	records, err := csv.NewReader(source).ReadAll()
	require.NoError(t, err)
	return domain.Map(records[1:], func(record []string) row {
		r := row{}
		for i, column := range records[0] {
			r[column] = record[i]
		}
		return r
	})
}

func (r row) naming() kinds.Naming {
	return kinds.Naming{Key: r["key"], Name: r["name"], Aliases: strings.FieldsFunc(r["aliases"], func(c rune) bool { return c == '|' })}
}

func (r row) article() *kinds.Story {
	return &kinds.Story{Title: r["title"], Body: r["body"]}
}

func TestQualityOnLabelledNews(t *testing.T) {
	for set, least := range map[string]float64{"mentions-wikinews-gum": 0.87, "mentions-msnbc": 0.87, "mentions-news-fair": 0.76} {
		t.Run(set, func(t *testing.T) {
			dir, c := testdb.SharedData(t, set), newCast()
			for _, r := range readTable(t, dir, "entities.csv") {
				if r["kind"] == "person" {
					c.add(&kinds.Person{Naming: r.naming()})
				} else {
					c.add(&kinds.Company{Naming: r.naming()})
				}
			}
			labelled := map[[2]string]bool{}
			for _, r := range readTable(t, dir, "mentions.csv") {
				labelled[[2]string{r["story"], r["entity"]}] = true
			}
			var found, right float64
			for _, r := range readTable(t, dir, "stories.csv") {
				for _, mention := range c.check(t, r["title"], r["body"]).Mentions {
					if found++; labelled[[2]string{r["key"], mention.Entity.Key}] {
						right++
					}
				}
			}
			precision, recall := right/found, right/float64(len(labelled))
			f1 := 2 * precision * recall / (precision + recall)
			t.Logf("%d pairs: precision %.3f, recall %.3f, F1 %.3f", len(labelled), precision, recall, f1)
			assert.GreaterOrEqual(t, precision, 0.95)
			assert.GreaterOrEqual(t, f1, least)
		})
	}
}

func TestQualityOnLabelledLinks(t *testing.T) {
	dir := testdb.SharedData(t, "us-boards-news")
	c, labels := boardsCast(t, dir), map[string]map[string]string{}
	all, kept, cited := map[string]float64{}, map[string]float64{}, map[string]float64{}
	for _, r := range readTable(t, filepath.Join(dir, "../../cases"), "links.csv") {
		if labels[r["story"]] == nil {
			labels[r["story"]] = map[string]string{}
		}
		kind, _, _ := strings.Cut(r["entity"], ":")
		labels[r["story"]][r["entity"]] = kind + " " + r["label"]
		all[kind+" "+r["label"]]++
	}
	for _, r := range readTable(t, dir, "stories.csv.gz") {
		if labels[r["key"]] == nil {
			continue
		}
		for _, mention := range c.link(r.article()).Mentions {
			if label := labels[r["key"]][mention.Entity.String()]; label != "" {
				if kept[label]++; mention.Cited {
					cited[label]++
				}
			}
		}
	}
	t.Logf("labelled %v, still linked %v, marked as cited %v", all, kept, cited)
	for kind, precision := range map[string]float64{"Person": 0.9, "Company": 0.95} {
		right := kept[kind+" right"]
		assert.GreaterOrEqual(t, right/(right+kept[kind+" wrong"]), precision, kind)
		assert.GreaterOrEqual(t, right/all[kind+" right"], 0.9, kind)
	}
	assert.GreaterOrEqual(t, cited["Company cited"]/all["Company cited"], 2.0/3)
	assert.LessOrEqual(t, cited["Company right"]/all["Company right"], 0.03)
}

// addFolder adds the entities and jobs of a folder in the import layout, each key after a prefix.
func (c *cast) addFolder(t *testing.T, dir, prefix string) *cast {
	for _, r := range readTable(t, dir, "companies.csv") {
		r["key"] = prefix + r["key"]
		number := func(column string) *int { return map[bool]*int{true: new(1)}[r[column] != ""] }
		c.add(&kinds.Company{
			Naming: r.naming(), Domain: r["domain"], Country: r["country"], City: r["city"], Description: r["description"],
			Headcount: number("headcount"), Founded: number("founded"), Revenue: map[bool]*float64{true: new(1.0)}[r["revenue"] != ""],
		}, r["industries"])
	}
	for _, r := range readTable(t, dir, "people.csv") {
		r["key"] = prefix + r["key"]
		c.add(&kinds.Person{Naming: r.naming()})
	}
	for _, r := range readTable(t, dir, "employments.csv") {
		c.hire(prefix+r["person"], prefix+r["company"], r["title"])
	}
	return c
}

func boardsCast(t *testing.T, dir string) *cast {
	c := newCast().addFolder(t, dir, "")
	for _, r := range readTable(t, dir, "ministers.csv") {
		c.add(&kinds.Minister{Naming: r.naming()})
	}
	return c
}

func TestDirectorsInWikinews(t *testing.T) {
	dir := testdb.SharedData(t, "us-boards-news")
	c := boardsCast(t, dir)
	names := map[domain.ID]string{}
	for _, candidate := range c.everyone {
		names[candidate.ID] = candidate.Names[0]
	}
	watched := strings.Fields("Howard Microsoft Apple Boeing Ford Target Buffett Blair Gates Southern Progressive")
	stories, howards := map[string]int{}, 0
	for _, r := range readTable(t, dir, "stories.csv.gz") {
		text := r["title"] + r["body"]
		if !slices.ContainsFunc(watched, func(name string) bool { return strings.Contains(text, name) }) {
			continue
		}
		if strings.Contains(text, "John Howard") {
			howards++
		}
		for _, mention := range c.link(r.article()).Mentions {
			stories[names[mention.Entity]]++
			for _, span := range mention.Spans {
				require.NotEqual(t, "John Howard", span.Text, "Australia's prime minister is no director")
			}
		}
	}
	assert.Greater(t, howards, 100)
	for name, least := range map[string]int{
		"Microsoft": 80, "Apple": 45, "Boeing": 45, "Ford Motor": 5, "Target": 5, "Warren E. Buffett": 3, "Tony Blair": 100, "Bob Gates": 14,
	} {
		assert.GreaterOrEqual(t, stories[name], least, name)
	}
	assert.LessOrEqual(t, stories["Southern"], 2)
	assert.LessOrEqual(t, stories["Progressive"], 1)
	assert.LessOrEqual(t, stories["Target"], 10)
}
