package markup

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var plainTexts = []string{
	"", "Acme rose.\nSo did  Norvantis. ", "AT&T and R&D; Barnes&noble; a&b &; &#; &#x;", "example.com/?a=1&copy=2&reg=3",
	"x<y and Acme rose", "a<b and Acme rose, as c>d", "Jane Doe <jane@example.com> said", "Acme <ACME.N> and Norvantis <NVT> fell",
	"see <https://example.com/a/> or <a@example.com>", "1 < 2 > 0 <3 <<", "a <!-- b", "list[a[1]]> 2", "if a<b c=1 then Acme",
}

var shownTexts = map[string]string{
	"Pellam &amp; Grove, O&#8217;Quarrie, M&uuml;ller, &#x41;&nbsp;B &amp C":        "Pellam & Grove, O’Quarrie, Müller, A\u00a0B & C",
	"<h1>Acme</h1>\n<p>Steel <b>ro</b>se\n   today.</p><ul><li>A<li>B</ul>":         "Acme\n\nSteel rose today.\n\nA\n\nB",
	"Acme <br>\nSteel<BR/><br />Mills":                                              "Acme\nSteel\n\nMills",
	"<td>Pia</td><td>Tennick</td>":                                                  "Pia\n\nTennick",
	`<a title="Norvantis > <b>" href = 'x'>Acme</a><img alt="Kestwick">`:            "Acme",
	"<!DOCTYPE html><head><title>Kestwick</title><style>p{}</style></head>Acme":     "Acme",
	"A<script>if (a<b) write('<p>Kestwick</p>')</script><!-- <p>Kestwick</p> -->B":  "AB",
	"The <script> tag hurt Acme":                                                    "The  tag hurt Acme",
	"<![CDATA[<p>Acme &amp; Co</p>]]>":                                              "Acme & Co",
	"&lt;p&gt;Acme &amp;amp; Co&lt;/p&gt;&lt;p&gt;rose&lt;/p&gt;":                   "Acme & Co\n\nrose",
	"<p>Write &lt;b&gt; to Jane <jane@example.com> if x<y.</p>":                     "Write <b> to Jane <jane@example.com> if x<y.",
	`<p><a href="x>Acme</a> rose.</p>`:                                              "Acme rose.",
	`Acme rose. <a href="https://example.com/Kestw`:                                 "Acme rose. ",
	"<story><o:p>Acme</o:p> <my-tag x=\"1\">rose</story>":                           "Acme rose",
	"<b>Acme</b> rose\nKestwick fell":                                               "Acme rose\nKestwick fell",
	"<p>a</p><pre>b\nc</pre><textarea><i>d</i></textarea><video controls>e</video>": "a\n\nb\nc\n\nd\n\ne",
}

func TestPlainTextIsUnchanged(t *testing.T) {
	for _, source := range plainTexts {
		assert.Equal(t, Text{Plain: source}, Read(source))
	}
	long := strings.Repeat("AT&T rose, as x<y. ", 100)
	assert.Zero(t, testing.AllocsPerRun(5, func() { Read(long) }))
}

func TestMarkupIsReadAsItShows(t *testing.T) {
	for source, want := range shownTexts {
		assert.Equal(t, want, Read(source).Plain, source)
	}
}

func TestSpansLeadBackToTheSource(t *testing.T) {
	for _, c := range []struct{ source, shown, want string }{
		{"<p>Herr M&uuml;ller said</p>", "Müller", "M&uuml;ller"},
		{"<i>&Eacute;lan&eacute;</i>, too", "Élané", "&Eacute;lan&eacute;"},
		{"<p>at <i>Acme</i> <b>Steel</b>.</p>", "Acme Steel", "Acme</i> <b>Steel"},
		{"<p>é</p><p>Pia\r\n  Tennick</p>", "Pia Tennick", "Pia\r\n  Tennick"},
		{"&lt;b&gt;M&amp;uuml;ller&lt;/b&gt;", "Müller", "M&amp;uuml;ller"},
	} {
		text := Read(c.source)
		start := strings.Index(text.Plain, c.shown)
		require.GreaterOrEqual(t, start, 0, text.Plain)
		from, to := text.Source(start, start+len(c.shown))
		assert.Equal(t, c.want, c.source[from:to])
	}
}

// around finds the sentence for the span that ⟦ and ⟧ mark.
func around(marked string) string {
	before, rest, _ := strings.Cut(marked, "⟦")
	span, after, _ := strings.Cut(rest, "⟧")
	start := utf8.RuneCountInString(before)
	return ReadSentences(before+span+after).Around(start, start+utf8.RuneCountInString(span))
}

func TestSentenceAroundASpan(t *testing.T) {
	for marked, want := range map[string]string{
		"It rained. ⟦Acme⟧ rose.  Others fell.":                                     "Acme rose.",
		"Ok. Mr. J. Doe of ⟦Acme⟧ Inc. Holdings met U.S. Sen. Roe on Jan. 5. Then.": "Mr. J. Doe of Acme Inc. Holdings met U.S. Sen. Roe on Jan. 5.",
		"It was AT&T. It is Bo's. “Is ⟦Acme⟧ up 2.5%?” she asked. “No.” Fine.":      "“Is Acme up 2.5%?” she asked.",
		"So. It bought ⟦Acme.⟧ Others fell.":                                        "It bought Acme.",
		"Shares fell at ⟦Acme⟧ Inc. The board met.":                                 "Shares fell at Acme Inc.",
		"So. ⟦Wow! Foods⟧ rose. Others fell.":                                       "Wow! Foods rose.",
		"<h1>Él</h1><p>Herr <b>⟦M&uuml;ller⟧</b>\n spoke</p><p>More</p>":            "Herr Müller spoke",
		"&lt;p&gt;One&lt;/p&gt;&lt;p&gt;⟦Acme⟧ rose&lt;/p&gt;":                      "Acme rose",
		"雨だ。今日、⟦ミナトヤ⟧は発表した。以上。":                                                     "今日、ミナトヤは発表した。",
		"ماذا حدث؟ أعلن ⟦البنك⟧ ذلك. ثم":                                            "أعلن البنك ذلك.",
		strings.Repeat("Él fell. ", 900) + "⟦Acme⟧ rose":                            "Acme rose",
		strings.Repeat("word ", 900) + "⟦Acme⟧ rose.":                               "…" + strings.Repeat("word ", 77) + "Acme rose.",
		"⟦Acme⟧" + strings.Repeat(" word", 900):                                     "Acme" + strings.Repeat(" word", 78) + "…",
		strings.Repeat("雨", 900) + "⟦会社⟧" + strings.Repeat("雪", 900):                "…" + strings.Repeat("雨", 198) + "会社" + strings.Repeat("雪", 198) + "…",
	} {
		assert.Equal(t, want, around(marked))
	}
}

func FuzzRead(f *testing.F) {
	for _, source := range plainTexts {
		f.Add(source, 3, 9)
	}
	for source := range shownTexts {
		f.Add(source, 5, 20)
	}
	f.Fuzz(func(t *testing.T, source string, start, end int) {
		if !utf8.ValidString(source) {
			t.Skip()
		}
		text, previous := Read(source), 0
		require.True(t, utf8.ValidString(text.Plain))
		for at, r := range text.Plain {
			from, to := text.Source(at, at+utf8.RuneLen(r))
			require.True(t, previous <= from && from <= to && to <= len(source))
			require.True(t, source[from:to] == string(r) || r == ' ' || r == '\n' || source[from] == '&', "%q from %q", r, source[from:to])
			previous = from
		}
		sentence := ReadSentences(source).Around(start, end)
		require.True(t, utf8.ValidString(sentence))
		require.LessOrEqual(t, utf8.RuneCountInString(sentence), MaxSentence)
		if runes := []rune(source); text.Plain == source && 0 <= start && start <= end && end <= len(runes) && end-start <= MaxSentence {
			require.Contains(t, sentence, strings.Join(strings.Fields(string(runes[start:end])), " "))
		}
	})
}
