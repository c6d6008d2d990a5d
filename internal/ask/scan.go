package ask

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"

	"interlock/domain"
)

const (
	maxCityTokens = 4
	// commonTag is how many companies must share a tag of several words for it to outweigh the words taken singly.
	commonTag = 3
)

// scanner splits a question into phrases.
type scanner struct {
	graph   *graph
	named   namesakes
	today   time.Time
	scanned sentence
}

// reader reads one kind of phrase from the start of the tokens, and says how many it took.
type reader func([]token) (phrase, int)

func (s *scanner) scan(tokens []token) sentence {
	s.scanned = nil
	// The longest phrase wins, and among equals the earliest here.
	readers := []reader{s.readQuoted, s.readPeriod, s.readTitle, s.readKeyword, readNumber, readPlace, s.readStateCode, s.readValue, readAddress, s.readCountryCode}
	for len(tokens) > 0 {
		best, length := phrase{}, 0
		for _, read := range readers {
			if found, longer := read(tokens); longer > length {
				best, length = found, longer
			}
		}
		// These ask the store, so they first weigh what the others found.
		for _, read := range []func([]token, *phrase, int) (phrase, int){s.readCity, s.readName} {
			if found, longer := read(tokens, &best, length); longer > 0 {
				best, length = found, longer
			}
		}
		length = max(1, length)
		if s.continuesUnknownName(tokens[0], &best) {
			best = phrase{}
		}
		best.tokens, tokens = tokens[:length], tokens[length:]
		if text := textOf(best.tokens); best.tokens[0].isWord() {
			best.readings, best.subject = s.graph.values[phraseKey(text)], s.graph.subjectOf(text)
		}
		s.scanned = append(s.scanned, &best)
	}
	return s.scanned
}

// continuesUnknownName keeps the "Bank" of "CEO of Deutsche Bank" from being read as a subject.
func (s *scanner) continuesUnknownName(first token, found *phrase) bool {
	at := len(s.scanned) - 1
	isName := func(t token) bool { return t.isCapitalised() && t.text != strings.ToUpper(t.text) }
	return (found.is(value) || found.holds(places)) && isName(first) && s.last().is(unknown) && isName(s.scanned[at].tokens[0]) && s.scanned.isProperName(at)
}

// last is the latest phrase whose role is none of these.
func (s *scanner) last(roles ...role) *phrase { return s.scanned.before(len(s.scanned), roles...) }

func (s *scanner) readKeyword(tokens []token) (phrase, int) {
	if tokens[0].text == "IT" {
		return phrase{}, 0
	}
	found, length := keywords.longest(tokens)
	// In "over 10 and under 50", "under" belongs to the second number.
	if _, next := readAmount(tokens[length:]); found.comparison >= orMore && length == 2 && (next > 0 || wordAt(tokens, 2) == "than") {
		found, length = keywords.longest(tokens[:1])
	}
	return phrase{keyword: found}, length
}

func roleAt(tokens []token) role {
	found, _ := keywords.longest(tokens)
	return found.role
}

func (s *scanner) readPeriod(tokens []token) (phrase, int) {
	found, length := readPeriod(tokens, s.today)
	if how := s.last().comparison; length == 0 && (how == older || how == younger) {
		found.kind = age
		found.since, length = readTimeBack(tokens, s.today)
	}
	return phrase{keyword: keyword{role: period}, span: found}, length
}

func readNumber(tokens []token) (phrase, int) {
	found, length := readAmount(tokens)
	return phrase{keyword: keyword{role: number}, amount: found}, length
}

func (s *scanner) readValue(tokens []token) (phrase, int) {
	if tag, ok := strings.CutPrefix(tokens[0].text, "#"); ok && tag != "" {
		if stored := s.graph.values[phraseKey(tag)][hashtags]; stored != nil {
			return newCondition(hashtags, hashtags.oneOf(stored...)), 1
		}
		return newCondition(hashtags, hashtags.oneOf(tag)), 1
	}
	return phrase{keyword: keyword{role: value}}, s.valueLength(tokens)
}

// valueLength measures the longest stored value or subject that the tokens begin with.
func (s *scanner) valueLength(tokens []token) int {
	for length := min(len(tokens), maxValueTokens); length > 0; length-- {
		first, last := tokens[0], tokens[length-1]
		if !first.isWord() || first.word == "and" || length > 1 && roleAt(tokens) == filler && first.text != "IT" || last.word == "and" || !last.isWord() && last.word != ")" {
			continue
		}
		text := textOf(tokens[:length])
		stored, found := s.graph.values[phraseKey(text)], s.graph.subjectOf(text)
		_, isTrade := trades[phraseKey(text)]
		switch {
		case stored == nil && found.about == nil:
		case length > 1 && roleAt(tokens[length-1:]) == head && !isTrade && s.valueLength(tokens[:length-1]) == length-1: // "finance companies"
		case length == 1, isTrade, stored[topics] != nil, stored[skills] != nil, stored[technologies] != nil, stored[industries] != nil:
			return length
		case !s.hasOtherReading(tokens[:length]) || found.about != nil && s.graph.count(found.filter(), commonTag) == commonTag:
			return length
		}
	}
	return 0
}

// hasOtherReading reports whether each word means something by itself, so that one company's tag "b2b-saas" need not stand for all.
func (s *scanner) hasOtherReading(tokens []token) bool {
	for len(tokens) > 0 {
		_, length := keywords.longest(tokens)
		_, place := longestPlace(tokens)
		_, period := readPeriod(tokens, s.today)
		_, amount := readAmount(tokens)
		length = max(length, place, period, amount)
		for longer := min(len(tokens)-1, maxPhraseWords); longer > length; longer-- {
			if s.graph.subjectOf(textOf(tokens[:longer])).firm {
				length = longer
			}
		}
		if length == 0 && s.graph.subjectOf(tokens[0].text).about == nil {
			return false
		}
		tokens = tokens[max(1, length):]
	}
	return true
}

func readAddress(tokens []token) (phrase, int) {
	text := tokens[0].text
	host, err := domain.ParseDomain(text)
	if err != nil || !strings.Contains(strings.Trim(host, "."), ".") {
		return phrase{}, 0
	}
	if strings.Contains(text, "@") && !strings.Contains(text, "/") {
		return newCondition(employeeEmail, employeeEmail.oneOf(text)), 1
	}
	suffix, icann := publicsuffix.PublicSuffix(host)
	if icann || strings.Contains(suffix, ".") || suffix == "example" || suffix == "test" || strings.Contains(text, "://") {
		return newCondition(domains, domains.oneOf(host)), 1
	}
	return phrase{}, 0
}

// readQuoted reads what follows "named" or "described as", or a quotation that is no value of the vocabulary.
func (s *scanner) readQuoted(tokens []token) (phrase, int) {
	introduction, start := keywords.longest(tokens)
	if introduction.role != naming {
		introduction.field, start = companyName, 0
	} else if sign := wordAt(tokens, start); sign == ":" || sign == "=" {
		start++
	}
	end, length := start, start
	switch {
	case wordAt(tokens, start) == `"`:
		start++
		end = start + slices.Index(wordsOf(tokens[start:]), `"`)
		length = end + 1
	case start > 0:
		end += nameLength(tokens[start:])
		length = end
	}
	if end <= start || !slices.ContainsFunc(tokens[start:end], token.isWord) {
		return phrase{}, 0
	}
	text := textOf(tokens[start:end])
	switch {
	case introduction.field == description, start == 1 && s.last().says("mentioning") && !s.last(filler).isCue(mentioned):
		return newCondition(description, description.oneOf(`"`+text+`"`)), length
	case introduction.role != naming && (s.graph.values[phraseKey(text)] != nil || s.expectsName()):
		return phrase{}, 0
	default:
		return newCondition(companyName, companyName.oneOf(text)), length
	}
}

// nameLength ends a name at the first word that has a part in a question, unless capitals show it to be the name's.
func nameLength(tokens []token) int {
	capitalised := func(i int) bool { return i < len(tokens) && tokens[i].isCapitalised() }
	for i, t := range tokens {
		_, length := keywords.longest(tokens[i:])
		inner := slices.Contains([]string{"&", "-", "/", "of", "the"}, t.word) || t.word == "and" && capitalised(i+1)
		if length > 0 && !capitalised(i) && !inner {
			return i
		}
	}
	return len(tokens)
}
