package mentions

import (
	"slices"
	"strings"

	"interlock/domain"
)

// credit is how surely a place only names the source of a report.
type credit uint8

const (
	creditNone credit = iota
	// creditPossible is a credit if the name is a newspaper's: "Acme said".
	creditPossible
	// creditLikely is a credit if the company publishes news: "according to Acme".
	creditLikely
	// creditSure is said of no other: "in an interview with Acme".
	creditSure
)

var (
	mastheads = set(`times post news journal herald tribune gazette telegraph chronicle observer daily mail press magazine broadcasting radio tv
		television wire newswire bulletin courier inquirer examiner dispatch weekly`)
	outlets   = set(`newspaper magazine broadcaster daily tabloid newswire news`)
	reporting = set(`reported reports report reporting wrote writes quoted quotes cited cites described describes noted notes revealed reveals
		published publishes learned obtained uncovered conducted consulted polled surveyed seen speaking spoke writing verify`)
	saying = set(`said says say claimed claims suggested called estimates estimated stated states pointed saw found finds confirmed comment`)
	pieces = set(`report reports article articles story stories editorial column oped piece poll interview interviews investigation
		reporter reporters correspondent columnist journalist analysis review letter`)
	telling   = set(`told tells telling`)
	according = set(`selon segun segundo secondo laut volgens`)
	captions  = set(`source sources photo image picture credit`)
)

// creditAt judges the name from word from up to to.
func (t *Text) creditAt(from, to int) credit {
	if t.before(from).key == "the" {
		from--
	}
	if t.onward(to).possessive() {
		to++
	}
	if outlets[t.onward(to).key] {
		to++
	}
	left, earlier, next := t.before(from).key, t.at(from-2).key, t.onward(to)
	reports := func(w *word) bool { return reporting[w.key] }
	switch {
	case telling[left] && next.key == "to", t.isAccused(from, to), callingOf[next.key] == callingOfficer,
		(reports(next) || saying[next.key]) && t.speaksOfItself(to+1):
		return creditNone
	case earlier == "interview" && left == "with" && t.at(from-4).key == "in", t.isCaptioned(from), t.isDateline(from, to), t.endsReport(from, to):
		return creditSure
	case earlier == "according" && left == "to", according[left], telling[left], reports(next), pieces[next.key],
		next.key == "and" && reports(t.at(to+2)),                                                         // "Acme and Globex reported"
		reports(t.onward(to+1)) && (functionWords[next.key] || strings.HasSuffix(next.key, "ly")),        // "Acme has reported"
		(pieces[earlier] || reporting[earlier]) && (left == "by" || left == "from" || connectives[left]): // "a report in Acme"
		return creditLikely
	}
	const reach = 7
	if slices.ContainsFunc(t.wordsAround(from, to, reach), func(w word) bool {
		return reporting[w.key] || saying[w.key] || pieces[w.key] || telling[w.key] || outlets[strings.TrimSuffix(w.key, "s")] || w.key == "according"
	}) {
		return creditPossible
	}
	return creditNone
}

// endsReport recognises a sentence that ends `…," she told Acme.` or "…, Acme reported."
func (t *Text) endsReport(from, to int) bool {
	next := t.onward(to).key
	if telling[t.before(from).key] && (t.at(to).gap == gapStop || next == "in" && t.at(to+2).key == "interview") {
		return slices.ContainsFunc([]int{1, 2, 3, 4}, func(back int) bool { return strings.ContainsAny(t.between(from-back), `"”`) })
	}
	return strings.Contains(t.between(from), ",") && (next == "reported" || next == "reports") && t.at(to+1).gap == gapStop
}

// isCaptioned recognises "Photo: Jane Roe/Acme" and "Copyright 2012 Acme".
func (t *Text) isCaptioned(from int) bool {
	for i := from - 1; i >= from-3; i-- {
		if captions[t.at(i).key] && strings.Contains(t.between(i+1), ":") && (i == from-1 || strings.Contains(t.between(from), "/")) {
			return true
		}
	}
	return t.at(from-1).shape == number && t.at(from-2).key == "copyright"
}

// isDateline recognises "LONDON (Acme) - ".
func (t *Text) isDateline(from, to int) bool {
	opens := t.at(from-1).shape == upper || t.at(from-1).shape == number || from == t.body
	return opens && strings.HasPrefix(t.plain(from)[t.words[to-1].end:], ")") && strings.ContainsAny(t.between(to), "-–—")
}

var ownAffairs = set(`it its they their profit profits loss losses earnings revenue revenues quarterly sales layoffs`)

// speaksOfItself tells "reported a loss" and "said that it would" from "reported that the minister had left".
func (t *Text) speaksOfItself(i int) bool {
	const reach = 4
	for j := i; j < i+reach && t.at(j).gap.joins(); j++ {
		if ownAffairs[t.at(j).key] {
			return true
		}
	}
	return false
}

// isCited reports whether a story credits a company as a publisher, and has little else to say of it.
func (w *weighing) isCited(c *claim) bool {
	t := w.text
	credits := domain.Map(c.places, func(p place) credit { return t.creditAt(p.from, p.to) })
	if slices.Max(credits) == creditNone {
		return false
	}
	enough := w.creditNeeded(c, slices.Max(credits))
	others := 0
	for i, p := range c.places {
		if credits[i] >= creditLikely {
			continue
		}
		if p.from < t.body || t.useOf(p.from, p.to) == useFirm && credits[i] == creditNone {
			return false
		}
		others += bonus(1, credits[i] < enough)
	}
	return slices.Max(credits) >= enough && others <= 1 && 2*others < len(credits)+1
}

// creditNeeded is the less, the surer it is that the company publishes news. No wording makes a publisher of a steel mill.
func (w *weighing) creditNeeded(c *claim, best credit) credit {
	t, core, trades := w.text, c.best.form.core, w.firm(c.ID.Key).trades
	publishes := trades&subjectPublishing != 0
	switch {
	case trades&^(subjectArts|subjectComputing) != 0 && !publishes:
		return creditSure + 1
	case mastheads[core[len(core)-1].key] || len(core) > 1 && core[0].key == "daily":
		return creditPossible
	case publishes, best == creditSure, slices.ContainsFunc(c.places, func(p place) bool { return outlets[t.before(p.from).key] || outlets[t.onward(p.to).key] }):
		return creditLikely
	}
	return creditSure
}
