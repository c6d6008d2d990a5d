package webhook

import (
	"cmp"
	"strings"
	"unicode"

	"interlock/domain"
)

// shownChars is where one value is cut.
const shownChars = 200

// slackBody is empty for no text.
func slackBody(text string) string {
	if text == "" {
		return ""
	}
	return encode(map[string]string{"text": text})
}

// controls are the characters of Slack's links and pings. A bracket's pair would make a link in the chats that read Markdown.
var controls = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "](", "]\u200b(", "`", "ˋ")

// openers begin emphasis or a ping at the start of a word. Slack has no escape for them, so each gets a harmless likeness.
var openers = map[rune]string{'*': "∗", '_': "ˍ", '~': "∼", '@': "@\u200b"}

// escape makes users' text one short line that is only text.
func escape(text string) string {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	text = strings.Join(strings.FieldsFunc(domain.Visible(text), isGap), " ")
	if start := domain.FirstRunes(text, shownChars); start != text {
		text = start + "…"
	}
	var plain strings.Builder
	inWord := false
	for _, r := range text {
		if likeness := openers[r]; likeness != "" && !inWord {
			plain.WriteString(likeness)
		} else {
			plain.WriteRune(r)
		}
		inWord = r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
	}
	return controls.Replace(plain.String())
}

var addressControls = strings.NewReplacer("&", "&amp;", "<", "%3C", ">", "%3E", "|", "%7C", "`", "%60")

// storyLabel links only to the web: Slack reads other targets as people and channels.
func storyLabel(title, address string) string {
	switch title = escape(title); {
	case isWebAddress(address):
		return "<" + addressControls.Replace(address) + "|" + cmp.Or(title, untitled) + ">"
	case title == "":
		return untitled
	}
	return "“" + title + "”"
}

const untitled = "An untitled story"
