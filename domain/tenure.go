package domain

import (
	"cmp"
	"math"
)

// Tenure is what a job's known span depends on, beside the day of asking. It is
// small, as the embedded store holds one in memory for each end of each job.
type Tenure struct {
	// first is twice the first day, and one more if the job is known to be held today even before that day.
	first, last Day
}

const never Day = math.MaxInt32 / 2

// Dated is the period that the job's dates cover, whatever its status, and whether it has any.
func (e *Employment) Dated() (Period, bool) {
	if e.Start == "" && e.End == "" {
		return Period{never, never}, false
	}
	return Period{cmp.Or(e.Start, e.End).FirstDay(), cmp.Or(e.End, e.Start).LastDay()}, true
}

// Tenure gives the job's.
func (e *Employment) Tenure() Tenure {
	dates, _ := e.Dated()
	tenure, current := Tenure{2 * dates.From, dates.To}, e.Status() == StatusCurrent
	if current && e.Start == "" {
		tenure.first++
	}
	if current && (e.End == "" || !e.Scheduled) {
		tenure.last = never
	}
	return tenure
}

// Span is Employment.KnownSpan.
func (t Tenure) Span(today Day) (Period, bool) {
	span := Period{t.first >> 1, min(t.last, today)}
	if t.first&1 == 1 {
		span.From = min(span.From, today)
	}
	return span, span.From <= span.To
}

// KnownSpan is the period, up to today, in which the job is known to have been held.
// There is none for an undated job that is not current, or for one yet to begin.
func (e *Employment) KnownSpan(today Day) (Period, bool) { return e.Tenure().Span(today) }
