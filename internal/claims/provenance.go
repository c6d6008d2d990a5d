// Package claims keeps what each dataset says. A record of which only one dataset speaks is its own claim, and its
// Provenance has the rest. Any other claim is a card, and so are the claims that imports replaced, the imports and the list of datasets.
package claims

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"interlock/domain/kinds"
	"interlock/internal/resolve"
)

// All in this file is part of both stores' formats. A Provenance is the dataset's number, a point, the claim's
// mark, and each other mark behind its field: "2.17 city=21". The default dataset's number is left out.

const (
	// onCards is the Provenance of a record that is made from cards.
	onCards = "*."
	// unclaimed is that of a node of which no dataset speaks, and which a link needs.
	unclaimed = "-."
)

func ownerOf(dataset resolve.Dataset) string {
	if dataset == resolve.Default {
		return ""
	}
	return strconv.Itoa(int(dataset))
}

// markText is the import's number, and then the time behind @ for an edit, or else behind ~.
func markText(m resolve.Mark) (text string) {
	if m.Import != 0 {
		text = strconv.Itoa(m.Import)
	}
	if m.Edited {
		return text + "@" + strconv.FormatInt(m.At, 36)
	} else if m.At != 0 {
		return text + "~" + strconv.FormatInt(m.At, 36)
	}
	return text
}

// parseMark takes a part that is missing for 0.
func parseMark(text string) (m resolve.Mark) {
	if i := strings.IndexAny(text, "@~"); i >= 0 {
		m.At, _ = strconv.ParseInt(text[i+1:], 36, 64)
		m.Edited, text = text[i] == '@', text[:i]
	}
	if text != "" {
		m.Import, _ = strconv.Atoi(text)
	}
	return m
}

func provenanceOf(c *resolve.Claim) string {
	text := ownerOf(c.Dataset) + "." + markText(c.Made)
	if len(c.Marks) == 0 {
		return text
	}
	for _, field := range slices.Sorted(maps.Keys(c.Marks)) {
		text += " " + field + "=" + markText(c.Marks[field])
	}
	return text
}

// claimFrom is a record's values, with the dataset and the marks in a Provenance.
func claimFrom(record kinds.Record, provenance string) *resolve.Claim {
	dataset, made, rest := parseHead(provenance)
	c := &resolve.Claim{Dataset: dataset, Record: record, Made: made}
	for part := range strings.FieldsSeq(rest) {
		if c.Marks == nil {
			c.Marks = map[string]resolve.Mark{}
		}
		field, mark, _ := strings.Cut(part, "=")
		c.Marks[field] = parseMark(mark)
	}
	return c
}

func parseHead(provenance string) (dataset resolve.Dataset, made resolve.Mark, rest string) {
	head, rest, _ := strings.Cut(provenance, " ")
	owner, mark, _ := strings.Cut(head, ".")
	if owner != "" {
		number, _ := strconv.Atoi(owner)
		dataset = resolve.Dataset(number)
	}
	return dataset, parseMark(mark), rest
}

func provenanceIn(record kinds.Record) string { return kinds.Of(record).Provenance.Text(record) }

// IsStated reports whether a record rests on some dataset's word, and not only on the linker's.
func IsStated(record kinds.Record) bool {
	link, isLink := record.(*kinds.StoryLink)
	return record != nil && kinds.Of(record).Provenance != nil && (!isLink || link.Judged())
}

// IsUnclaimed reports whether a stored node is there only for its links.
func IsUnclaimed(node kinds.Record) bool { return provenanceIn(node) == unclaimed }

func isOwnClaim(record kinds.Record) bool {
	return IsStated(record) && provenanceIn(record) != onCards && provenanceIn(record) != unclaimed
}

// SoleSpeaker gives the dataset whose own claim a stored record is, if it is one, and the mark of its making.
func SoleSpeaker(record kinds.Record) (_ resolve.Dataset, made resolve.Mark, is bool) {
	if !isOwnClaim(record) {
		return 0, made, false
	}
	dataset, made, _ := parseHead(provenanceIn(record))
	return dataset, made, true
}
