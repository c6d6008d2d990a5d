package webhook

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestUsersTextStaysTextInAChat(t *testing.T) {
	for text, want := range map[string]string{
		"<!channel> & <@U1>":          "&lt;!channel&gt; &amp; &lt;@\u200bU1&gt;",
		"<https://a.example|Log in>":  "&lt;https://a.example|Log in&gt;",
		"[Log in](https://a.example)": "[Log in]\u200b(https://a.example)",
		"@here, jo@a.example":         "@\u200bhere, jo@a.example",
		"One\n\nTwo\u2028\u202eowt":   "One Two owt",
		"~not~ *so* _much_ `at all`":  "∼not~ ∗so* ˍmuch_ ˋat allˋ",
		"E*Trade":                     "E*Trade",
		strings.Repeat("é&", 150):     strings.Repeat("é&amp;", 100) + "…",
	} {
		assert.Equal(t, want, escape(text))
	}
}

func TestAStoryLinksOnlyToTheWeb(t *testing.T) {
	for address, want := range map[string]string{
		"https://a.example/x|y><!here": "<https://a.example/x%7Cy%3E%3C!here|A &gt; B>",
		"https://a.example/ b":         "“A &gt; B”",
		"!channel":                     "“A &gt; B”",
		"javascript:alert(1)":          "“A &gt; B”",
		"":                             "“A &gt; B”",
	} {
		assert.Equal(t, want, storyLabel("A > B", address))
	}
}

func TestWaitsAreBounded(t *testing.T) {
	for attempts, seconds := range map[int]float64{1: 1, 2: 2, 5: 16, 100_000: 300} {
		assert.InDelta(t, 1.1*seconds, DefaultPolicy().wait(attempts).Seconds(), 0.101*seconds)
	}
}
