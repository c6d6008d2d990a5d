package names

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"interlock/domain"
)

// Person is a person's name, taken apart. Each part is as written.
type Person struct {
	// Name is in reading order, without honorifics, credentials and the other parts. It is empty only if the name is blank.
	// A title stays before a lone surname, as in "Dr. Doe" and "Lord Hunt of Wirral".
	Name string
	// Generation is "Jr.", "III" or the like.
	Generation string
	// Nickname stood in quotes or brackets.
	Nickname string
	// Qualifier says which bearer of the name is meant, as in "Jane Doe (politician)".
	Qualifier string
}

// maxNameBytes bounds the work. A longer text is no name, and stays whole.
const maxNameBytes = 400

// ParsePerson takes a person's name apart.
func ParsePerson(name string) Person {
	name = domain.CollapseSpace(name)
	if len(name) > maxNameBytes {
		return Person{Name: name}
	}
	var p Person
	first, others, hasComma := strings.Cut(p.cutAsides(name), ",")
	first = strings.TrimSpace(first)
	if hasComma {
		first = p.readCommas(first, others)
	}
	if p.Name = withoutHonorifics(p.cutSuffixes(first, 2)); p.Name == "" {
		return Person{Name: name}
	}
	return p
}

// cutAsides takes out what stands in quotes or brackets.
func (p *Person) cutAsides(name string) string {
	if domain.IsASCII(name) && !strings.ContainsAny(name, `("'`) {
		return name
	}
	for at := 0; at < len(name); {
		r, size := utf8.DecodeRuneInString(name[at:])
		inner, after, found := "", "", false
		if r == '(' {
			inner, after, found = strings.Cut(name[at+size:], ")")
		} else if !unicode.IsLetter(r) && (at == 0 || name[at-1] == ' ') {
			inner, after, found = cutQuoted(name[at+size:], quotes[r])
		}
		if !found {
			at += size
			continue
		}
		before := strings.TrimSpace(name[:at])
		p.readAside(strings.TrimSpace(inner), before, after, r != '(')
		name, at = domain.CollapseSpace(before+" "+after), len(before)
	}
	return name
}

// cutQuoted wants the closing mark at the end of a word, so "'t Hart" and "O'Neil" quote nothing.
func cutQuoted(text, closers string) (inner, after string, found bool) {
	for i := 0; closers != "" && i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if after = text[i+size:]; strings.ContainsRune(closers, r) && (after == "" || partsWords(rune(after[0]))) {
			return text[:i], after, true
		}
		i += size
	}
	return "", "", false
}

func (p *Person) readAside(aside, before, after string, quoted bool) {
	bare := unquoted(aside)
	first, _ := utf8.DecodeRuneInString(bare)
	rest, _, _ := strings.Cut(after, ",")
	inside := strings.TrimSpace(rest) != "" && !isSuffixes(rest) && before != ""
	switch {
	case lookUp(generations, aside):
		p.Generation = aside
	case quoted || bare != aside:
		p.Nickname = cmp.Or(p.Nickname, bare)
	case isSuffixes(aside) && (!inside || len(aside) > 2 && !IsGivenName(Fold(aside))):
	case inside && (!unicode.IsLower(first) || !hasUpper(before)) || shortens(aside, before):
		p.Nickname = cmp.Or(p.Nickname, aside)
	default:
		p.Qualifier = cmp.Or(p.Qualifier, aside)
	}
}

// shortens reports whether a word is a short form of one in the name.
func shortens(word, name string) bool {
	short := Fold(word)
	return len(short) > 2 && slices.ContainsFunc(strings.FieldsFunc(Fold(name), partsWords), func(long string) bool {
		return strings.HasPrefix(long, short) || slices.Contains(Nicknames(long), short)
	})
}

// readCommas tells "Doe, Jane" from "Jane Doe, CPA", and returns the name in reading order.
func (p *Person) readCommas(first, others string) string {
	first = p.cutSuffixes(first, 1)
	whole := couldBeWhole(withoutHonorifics(first))
	for part := range strings.SplitSeq(others, ",") {
		part = strings.TrimSpace(part)
		switch {
		case part == "":
		case lookUp(generations, part), whole && isLateGeneration(part):
			p.Generation = part
		case whole && isSuffixes(part):
			if word, _ := cutFirstWord(part); lookUp(generations, word) {
				p.Generation = word
			}
		case whole && hasLower(first) && !hasLower(part) && hasUpper(part) && (beginsWithGivenName(first) || !strings.Contains(part, ".") && !beginsWithGivenName(part)):
			// a credential that is not listed
		case whole && beginsWithGivenName(withoutHonorifics(first)) && (!beginsWithGivenName(part) || strings.Count(first, " ") > 1):
			p.Qualifier = cmp.Or(p.Qualifier, part)
		default:
			first, whole = strings.TrimSpace(p.cutSuffixes(part, 1)+" "+first), true
		}
	}
	return first
}

// couldBeWhole is false for what can only be a surname.
func couldBeWhole(name string) bool {
	word, rest := cutFirstWord(name)
	return rest != "" && (!lookUp(particles, word) || hasInitial(rest) || strings.EqualFold(word, "al"))
}

func hasInitial(name string) bool { return slices.ContainsFunc(strings.Fields(name), isInitial) }

func isInitial(word string) bool {
	letter, _, _ := strings.Cut(word, ".")
	return utf8.RuneCountInString(letter) == 1
}

func beginsWithGivenName(name string) bool {
	word, _ := cutFirstWord(name)
	word, _, _ = strings.Cut(word, "-")
	return hasInitial(name) || IsGivenName(Fold(word))
}

func isLateGeneration(word string) bool { return word == "V" || word == "VI" || word == "VII" }

// isSuffixes reports whether a text holds only credentials and generations.
func isSuffixes(text string) bool {
	isSuffix := func(word string) bool {
		return lookUp(credentials, word) || lookUp(doubtfulCredentials, word) || lookUp(generations, word)
	}
	words := strings.FieldsFunc(text, partsWords)
	return isSuffix(text) || !slices.ContainsFunc(words, func(word string) bool { return !isSuffix(word) })
}

// cutSuffixes takes credentials and a generation from the end, and leaves at least keep words.
func (p *Person) cutSuffixes(name string, keep int) string {
	for strings.Count(name, " ") >= keep {
		before, last := cutLastWord(name)
		if earlier, word := cutLastWord(before); last == "D." && len(word) > 2 && strings.HasSuffix(word, ".") { // "Ph. D."
			before, last = earlier, word+last
		}
		words := strings.Count(before, " ") + 1
		switch {
		case before == "" || words < keep:
			return name
		case lookUp(generations, last) && (words > 1 || last != "Ii"), words > 1 && p.Generation == "" && keep > 1 && isLateGeneration(last):
			p.Generation = last
		case !isCredentialIn(before, last) || words == 1 && (isInitial(last) || len(last) == 2):
			return name
		}
		name = before
	}
	return name
}

// isCredentialIn goes by how the word is written, since Mba and Ma are surnames.
func isCredentialIn(name, word string) bool {
	dotted := strings.Contains(word, ".")
	if lookUp(credentials, word) {
		return dotted || hasUpper(word[1:]) || !hasUpper(name) || strings.EqualFold(word, "phd") || strings.EqualFold(word, "esq")
	}
	return dotted && lookUp(doubtfulCredentials, word)
}

// withoutHonorifics leaves at least two words.
func withoutHonorifics(name string) string {
	for strings.Count(name, " ") > 1 {
		word, rest := cutFirstWord(name)
		next, _ := cutFirstWord(rest)
		sure := lookUp(honorifics, word)
		if lookUp(doubtfulHonorifics, word) && !strings.HasSuffix(word, ".") {
			sure = lookUp(honorifics, next) || lookUp(doubtfulHonorifics, next) || IsGivenName(Fold(next)) && !strings.Contains(rest, " of ")
		}
		if !sure || isInitial(word) || len(word) == 2 && !hasLower(word) && hasLower(rest) { // "M.S. Rao", "DR Horton"
			return name
		}
		name = rest
	}
	return name
}
