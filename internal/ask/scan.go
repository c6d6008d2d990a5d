package ask

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/net/publicsuffix"

	"interlock/domain"
)

// phrase is a run of tokens with one meaning. Its role changes as the rules learn more.
type phrase struct {
	keyword
	tokens   []token
	readings readings
	amount   amount
	span     span

	// A condition has values or bounds, as its field demands.
	values  []string
	bounds  bounds
	ignored bool
}

func (p *phrase) is(roles ...role) bool { return slices.Contains(roles, p.role) }

// says reports whether the phrase is one of these single words.
func (p *phrase) says(words ...string) bool {
	return len(p.tokens) == 1 && slices.Contains(words, p.tokens[0].word)
}

func newCondition(f field, values ...string) phrase {
	return phrase{keyword: keyword{role: condition, field: f}, values: values}
}

// sentence is a question, phrase by phrase.
type sentence []*phrase

// at gives a stop outside the sentence.
func (s sentence) at(i int) *phrase {
	if i < 0 || i >= len(s) {
		return &phrase{keyword: keyword{role: stop}}
	}
	return s[i]
}

// skip returns the first place from i, going by step, whose role is none of these. They must not include stop.
func (s sentence) skip(i, step int, roles ...role) int {
	for s.at(i).is(roles...) {
		i += step
	}
	return i
}

// scanner splits a question into phrases.
type scanner struct {
	question string
	known    *vocabulary
	today    time.Time
	scanned  sentence
}

// reader reads one kind of phrase from the start of the tokens, and says how many it took.
type reader func([]token) (phrase, int)

func scan(question string, known *vocabulary, today time.Time) sentence {
	s := &scanner{question: question, known: known, today: today}
	// The longest phrase wins, and among equals the earliest here.
	readers := []reader{s.readName, s.readPeriod, s.readKeyword, readNumber, s.readPlace, s.readValue, readAddress, s.readCountryCode}
	for tokens := tokenize(question); len(tokens) > 0; {
		best, length := phrase{}, 0
		for _, read := range readers {
			if found, longer := read(tokens); longer > length {
				best, length = found, longer
			}
		}
		length = max(1, length)
		best.tokens, tokens = tokens[:length], tokens[length:]
		best.readings = known.lookUp(best.tokens)
		s.scanned = append(s.scanned, &best)
	}
	return s.scanned
}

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

func (s *scanner) readPeriod(tokens []token) (phrase, int) {
	found, length := readPeriod(tokens, s.today)
	if how := s.scanned.at(len(s.scanned) - 1).comparison; length == 0 && (how == older || how == younger) {
		found.kind = age
		found.since, length = readTimeBack(tokens, s.today)
	}
	return phrase{keyword: keyword{role: period}, span: found}, length
}

func readNumber(tokens []token) (phrase, int) {
	found, length := readAmount(tokens)
	return phrase{keyword: keyword{role: number}, amount: found}, length
}

func (s *scanner) readPlace(tokens []token) (phrase, int) {
	codes, length := longestPlace(tokens)
	return newCondition(countries, codes...), length
}

// readCountryCode reads a code in capitals, where a country is expected.
func (s *scanner) readCountryCode(tokens []token) (phrase, int) {
	before := s.scanned.at(s.scanned.skip(len(s.scanned)-1, -1, comma, and, or))
	if before.says(":", "=") {
		before = s.scanned.at(len(s.scanned) - 2)
	}
	text := tokens[0].text
	code, err := domain.ParseCountry(text)
	if err != nil || len(text) != 2 || text != strings.ToUpper(text) || before.field != countries && !before.says("in", "from", "country", "countries") {
		return phrase{}, 0
	}
	return newCondition(countries, code), 1
}

func (s *scanner) readValue(tokens []token) (phrase, int) {
	_, length := s.known.longest(tokens)
	if tag, ok := strings.CutPrefix(tokens[0].text, "#"); ok && tag != "" {
		if stored := s.known.lookUp(tokens[:1])[hashtags]; stored != nil {
			return newCondition(hashtags, stored...), 1
		}
		return newCondition(hashtags, tag), 1
	}
	return phrase{keyword: keyword{role: value}}, length
}

func readAddress(tokens []token) (phrase, int) {
	text := tokens[0].text
	host, err := domain.ParseDomain(text)
	if err != nil || !strings.Contains(strings.Trim(host, "."), ".") {
		return phrase{}, 0
	}
	if strings.Contains(text, "@") && !strings.Contains(text, "/") {
		return newCondition(employeeEmail, text), 1
	}
	suffix, icann := publicsuffix.PublicSuffix(host)
	if icann || strings.Contains(suffix, ".") || suffix == "example" || suffix == "test" || strings.Contains(text, "://") {
		return newCondition(domains, host), 1
	}
	return phrase{}, 0
}

// readName reads what follows "named", or a quotation that is no value of the vocabulary.
func (s *scanner) readName(tokens []token) (phrase, int) {
	introduction, start := keywords.longest(tokens)
	if introduction.role != naming {
		start = 0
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
	if end <= start || introduction.role != naming && s.known.lookUp(tokens[start:end]) != nil {
		return phrase{}, 0
	}
	return newCondition(companyName, s.question[tokens[start].start:tokens[end-1].end]), length
}

// nameLength ends a name at the first word that has a part in a question, unless capitals show it to be the name's.
func nameLength(tokens []token) int {
	capitalised := func(i int) bool {
		return i < len(tokens) && strings.IndexFunc(tokens[i].text, unicode.IsUpper) == 0
	}
	for i, t := range tokens {
		_, length := keywords.longest(tokens[i:])
		inner := slices.Contains([]string{"&", "-", "/", "of", "the"}, t.word) || t.word == "and" && capitalised(i+1)
		if length > 0 && !capitalised(i) && !inner {
			return i
		}
	}
	return len(tokens)
}
