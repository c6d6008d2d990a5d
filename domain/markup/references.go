package markup

import (
	"strings"

	"golang.org/x/net/html"
)

// reference decodes the character reference that begins the text. Its size is 0 if there is none.
// Unlike a browser it wants the semicolon, or "Barnes&noble" would hold a "¬".
func reference(text string) (decoded string, size int) {
	const longest = 40
	end := 1
	for end < min(len(text), longest) && (isLetter(text[end]) || isDigit(text[end]) || end == 1 && text[end] == '#') {
		end++
	}
	name := text[1:end]
	if end < len(text) && text[end] == ';' {
		end++
	} else if name != "amp" && name != "nbsp" && name != "quot" {
		return "", 0
	}
	// What keeps its semicolon was decoded in part, or not at all.
	if decoded = html.UnescapeString(text[:end]); len(decoded) > 1 && strings.HasSuffix(decoded, ";") {
		return "", 0
	}
	return decoded, end
}

func hasReference(text string) bool {
	for {
		at := strings.IndexByte(text, '&')
		if at < 0 {
			return false
		}
		if _, size := reference(text[at:]); size > 0 {
			return true
		}
		text = text[at+1:]
	}
}
