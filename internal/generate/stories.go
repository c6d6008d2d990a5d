package generate

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"interlock/internal/layout"
)

const (
	peoplePerStory = 10
	oldestStory    = 730 // days
)

type story struct {
	key     string
	plot    *plot
	subject *company
	speaker leader
	// partner and minister are drawn when they are nil.
	partner  *company
	minister *minister
	daysAgo  int
	// aside is a further paragraph.
	aside string
}

func (w *world) writeStories() {
	for _, s := range w.cast.stories {
		w.writeStory(s)
	}
	var newsworthy pool
	for _, c := range w.companies {
		if len(c.leaders) > 0 {
			newsworthy.add(c)
		}
	}
	if len(newsworthy.members) == 0 {
		return
	}
	for number := range w.People/peoplePerStory - len(w.cast.stories) {
		subject := newsworthy.draw(w.dice)
		s := &story{
			key: fmt.Sprintf("s%07d", number+1), plot: pick(w.dice, plots), subject: subject,
			speaker: popular(w.dice, subject.leaders), daysAgo: 1 + min(w.IntN(oldestStory), w.IntN(oldestStory)),
		}
		for !s.plausible() {
			s.plot = pick(w.dice, plots)
		}
		w.writeStory(s)
		w.writeVerdict(s)
	}
}

// plausible reports whether the graph bears the story out.
func (s *story) plausible() bool {
	switch s.plot {
	case funding:
		return s.subject.investor != nil
	case appointment:
		return strings.HasPrefix(s.speaker.title, "Chief")
	}
	return true
}

func (w *world) writeStory(s *story) {
	paragraphs := []string{pick(w.dice, s.plot.leads), s.plot.detail, pick(w.dice, s.plot.quotes), pick(w.dice, backgrounds)}
	if s.subject.rival != nil {
		paragraphs = append(paragraphs, pick(w.dice, rivalries))
	}
	if s.aside != "" {
		paragraphs = append(paragraphs, s.aside)
	}
	if s.plot != policy && (s.minister != nil || w.chance(0.15)) {
		paragraphs = append(paragraphs, pick(w.dice, reactions))
	} else {
		paragraphs = append(paragraphs, pick(w.dice, analyses))
	}
	paragraphs = append(paragraphs, pick(w.dice, outlooks))

	facts := w.facts(s)
	fill := func(text string) string { return os.Expand(text, func(name string) string { return facts[name] }) }
	published := w.Today.UTC().Truncate(24*time.Hour).AddDate(0, 0, -s.daysAgo).Add(time.Duration(w.between(6*60, 20*60)) * time.Minute)
	w.out.row("stories", s.key, fill(pick(w.dice, s.plot.headlines)), fill(strings.Join(paragraphs, "\n\n")),
		"https://news.example/"+s.key, published.Format(time.RFC3339), layout.JoinList([]string{s.plot.topic, s.subject.sector.field}))
}

// facts fills the blanks of a story's paragraphs.
func (w *world) facts(s *story) map[string]string {
	c := s.subject
	for s.partner == nil || s.partner == c {
		s.partner = w.employers.draw(w.dice)
	}
	m := cmp.Or(s.minister, w.ministerFor(c.sector))
	facts := map[string]string{
		"company": c.name(), "brand": c.brand, "city": c.city, "founded": strconv.Itoa(c.founded), "field": c.sector.field,
		"product": pick(w.dice, c.products), "customers": pick(w.dice, c.sector.customers),
		"person": s.speaker.name, "title": s.speaker.title, "partner": s.partner.name(),
		"minister": m.name, "portfolio": m.portfolio,
		"percent": strconv.Itoa(w.between(4, 28)), "months": pick(w.dice, []string{"six", "nine", "twelve", "eighteen"}),
	}
	if c.investor != nil {
		facts["investor"], facts["amount"] = c.investor.name(), fmt.Sprintf("$%g million", c.raised/1e6)
	}
	if c.rival != nil {
		facts["rival"], facts["rivalVoice"] = c.rival.name(), "a spokesperson"
		if len(c.rival.leaders) > 0 {
			voice := popular(w.dice, c.rival.leaders)
			facts["rivalVoice"] = "its " + voice.title + " " + voice.name
		}
	}
	return facts
}

// writeVerdict has an editor or a sync speak on a few stories.
func (w *world) writeVerdict(s *story) {
	verdict, about := "pinned", s.subject
	switch roll := w.IntN(100); {
	case roll == 0 && s.subject.rival != nil:
		verdict, about = "blocked", s.subject.rival
	case roll < 3:
		verdict = "synced"
	case roll >= 6:
		return
	}
	w.out.row("story_links", s.key, about.id().String(), verdict)
}
