package source

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func TestTheRowsOfAJSONDocument(t *testing.T) {
	const a, b = `{"key":"a","name":"A"}`, `{"key":"b","name":"B"}`
	for _, content := range []string{
		"[" + a + "," + b + "]",
		"\ufeff\n[\r\n  " + a + ",\r\n  " + b + "\r\n]\r\n",
		`{"0":` + a + `,"1":` + b + "}",
		`{"a":{"name":"A"},"b":{"name":"B"}}`,
		`{"errors":[],"links":[{"rel":"next"}],"data":{"name":"Export","items":[` + a + "," + b + `]},"done":true}`,
		"{\n\"records\": [\n" + a + ",\n" + b + "\n]\n}",
		"{\n\"key\":\"a\",\"name\":\"A\"\n}\n{\n\"key\":\"b\",\"name\":\"B\"\n}",
		"[" + a + "]\n[" + b + "]\n",
		a + "\n" + b,
		`{"data":[` + a + "]}\n" + `{"data":[` + b + "]}\n",
	} {
		for _, name := range []string{"c.json", "c.jsonl"} {
			assert.Equal(t, []string{"key=a; name=A", "key=b; name=B"}, readFile(t, name, content, Dialect{}), content)
		}
	}
	assert.Empty(t, readFile(t, "c.json", " [ ]\n", Dialect{}))
	assert.Equal(t, []string{"key=a; name=A"}, readFile(t, "c.json", a, Dialect{}))
	assert.Equal(t, []string{"key=a; name=A", "line 2: the item is not a JSON object"}, readFile(t, "c.json", "["+a+",7]", Dialect{}))
}

func TestTwoListsWithTheColumnsAreAmbiguous(t *testing.T) {
	const both = `{"old":[{"key":"a"}],"new":[{"key":"b"}]}`
	_, err := readFiles(t, "c.json", Dialect{}, map[string]string{"c.json": both})
	assert.ErrorContains(t, err, `"old" and "new" both have the columns: name one with records`)
	assert.Equal(t, []string{"key=b"}, readFile(t, "c.json", both, Dialect{Records: "new"}))

	for cause, content := range map[string]string{
		`"us" and "uk" both`:              `{"uk":[{"key":"a"}],"us":[{"key":"b","name":"B"}]}`,
		`"a.units" and "." both`:          `{"a":{"name":"A","units":[{"key":"u","name":"U"}]},"b":{"name":"B"}}`,
		"the JSON goes by column, not by": `{"key":{"0":"a"},"name":{"0":"A"}}`,
	} {
		_, err := readFiles(t, "c.json", Dialect{}, map[string]string{"c.json": content})
		assert.ErrorContains(t, err, cause)
	}

	const owned = `{"key":"a","owners":[{"key":"b"},{"key":"c"}]}`
	assert.Equal(t, []string{`key=a; owners=[{"key":"b"},{"key":"c"}]`}, readFile(t, "c.jsonl", owned, Dialect{}))
	assert.Len(t, readFile(t, "c.json", owned, Dialect{Records: "."}), 1)
}

func TestADocumentMayBeLongerThanARow(t *testing.T) {
	row := `{"key":"a","body":"` + strings.Repeat("x", MaxRowBytes/4) + `"}`
	rows, err := readFiles(t, "c.json", Dialect{}, map[string]string{"c.json": `{"data":[` + strings.Repeat(row+",", 5) + row + "]}"})
	require.NoError(t, err)
	assert.Len(t, rows, 6)
}

func TestUnreadableDocumentsFail(t *testing.T) {
	long := strings.Repeat("x", MaxRowBytes+1<<20)
	for name, c := range map[string]struct{ content, cause string }{
		"cut.json":     {`[{"key":"a"},{"key":"b"}`, "cut.json: the JSON is cut short after row 2"},
		"comma.json":   {`[{"key":"a"},]`, "this is not JSON after row 1"},
		"closer.json":  {`[{"key":"a"}]]`, "this is not JSON after row 1"},
		"latin.json":   {"[{\"key\":\"Zo\xeb\"}]", "--encoding"},
		"long.json":    {`[{"key":"` + long + `"}]`, "longer than 8 MB"},
		"cut.rss":      {"<rss><channel><item><guid>a</guid></item>", "unexpected EOF"},
		"long.rss":     {"<rss><item><guid>" + long + "</guid></item></rss>", "longer than 8 MB"},
		"latin.rss":    {"<rss><item><title>Zo\xeb</title></item></rss>", "--encoding"},
		"register.xml": {"<firms><item/></firms>", "not an RSS or Atom feed"},
		"quoted.csv":   {"'key','name'\n'a','A'\n", "--quoting single"},
	} {
		_, err := readFiles(t, name, Dialect{}, map[string]string{name: c.content})
		assert.ErrorContains(t, err, c.cause, name)
	}
}

func TestSingleQuotes(t *testing.T) {
	const content = "key;body\na;'Regen; dann ''Sonne''\n\"heute\"'\nb;Geht's?\n"
	assert.Equal(t, []string{"key=a; body=Regen; dann 'Sonne'\n\"heute\"", "key=b; body=Geht's?"}, readFile(t, "s.csv", content, Dialect{Quoting: QuoteSingle}))
	assert.Contains(t, readFile(t, "s.csv", content, Dialect{}), "line 2: cells seem to stand between apostrophes")
}

func TestFeeds(t *testing.T) {
	const (
		rss = `<?xml version="1.0" encoding="%s"?>
<rss xmlns:media="http://search.yahoo.com/mrss/" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:atom="http://www.w3.org/2005/Atom">
<channel><title>News</title><item><media:title>Photo</media:title><title>Café &amp;amp; Co&nbsp;sold</title><atom:link href="https://x.example/amp"/>
<link>https://x.example/1?a&b</link><guid>1</guid><description>Short</description><content:encoded><![CDATA[<p>Long</p>]]></content:encoded>
<pubDate>2025-04-21</pubDate><category>Deals</category><category>Food</category></item></channel></rss>`
		atom = `<feed xmlns="http://www.w3.org/2005/Atom"><id>feed</id><entry><source><id>other</id></source><id>1</id><title>Café &amp; Co sold</title>
<link rel="self" href="https://x.example/self"/><link href="https://x.example/1?a&amp;b"/><updated>2026-01-01</updated><published>2025-04-21</published>
<summary>Short</summary><content type="xhtml"><p>Long</p></content><category term="d" label="Deals"/><category term="Food"/></entry></feed>`
	)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(fmt.Sprintf(rss, "UTF-16"))
	for name, content := range map[string]string{
		"a.rss": fmt.Sprintf(rss, "UTF-8"), "b.xml": strings.ReplaceAll(fmt.Sprintf(rss, "ISO-8859-1"), "é", "\xe9"), "c.xml": utf16, "d.atom": atom, "feed": atom,
	} {
		assert.Equal(t, []string{`key=1; title=Café & Co sold; body=<p>Long</p>; url=https://x.example/1?a&b; published=2025-04-21; topics=["Deals" "Food"]`},
			readFile(t, name, content, Dialect{}), name)
	}
}

func TestMarkupInAFeed(t *testing.T) {
	assert.Equal(t, []string{"key=1; title=; body=a & <br>b<p>c</p>; url=; published=; topics=[]"},
		readFile(t, "a.rss", "<rss><item><guid>1</guid><description>a &amp; <br>b<![CDATA[<p>c</p>]]></description></item></rss>", Dialect{}))
	assert.Equal(t, []string{"key=1; title=Why <b> hurts; body=; url=https://x.example/news/a; published=; topics=[]"},
		readFile(t, "a.atom", `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://x.example/news/">
			<entry><id>1</id><title>Why &lt;b&gt; hurts</title><link href="a"/></entry></feed>`, Dialect{}))
	_, err := readFiles(t, "a.rss", Dialect{}, map[string]string{"a.rss": "<rss><item>" + strings.Repeat("<a>", 1<<20)})
	assert.ErrorContains(t, err, "nested more than")
}
