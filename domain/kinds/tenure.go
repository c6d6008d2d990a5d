package kinds

import (
	"math"

	"interlock/domain"
)

// Tenure is what a stint's status and known span depend on, beside the day of asking. It is
// small, as the embedded store holds one in memory for each end of each job.
type Tenure struct {
	// first holds the first day of the dates above the flags. last is never for a link that no date ends.
	first, last domain.Day
}

const (
	noStart domain.Day = 1 << iota
	noEnd
	isCurrent
	isFormer
	isScheduled
	tenureFlags = iota
)

const never domain.Day = math.MaxInt32 >> tenureFlags

// Tenure gives the stint's.
func (s Stint) Tenure() Tenure {
	dates, _ := s.Dated()
	tenure, status := Tenure{dates.From << tenureFlags, dates.To}, s.Status()
	if s.Start == "" {
		tenure.first |= noStart
	}
	if s.End == "" {
		tenure.first |= noEnd
	}
	switch {
	case status == domain.StatusFormer:
		tenure.first |= isFormer
	case status == domain.StatusCurrent && s.Scheduled:
		tenure.first |= isCurrent | isScheduled
	case status == domain.StatusCurrent:
		tenure.first |= isCurrent
	}
	if tenure.has(isCurrent) && (s.End == "" || !s.Scheduled) {
		tenure.last = never
	}
	return tenure
}

func (t Tenure) has(flags domain.Day) bool { return t.first&flags == flags }

func (t Tenure) firstDay() domain.Day { return t.first >> tenureFlags }

// Span is Stint.KnownSpan.
func (t Tenure) Span(today domain.Day) (domain.Period, bool) {
	span := domain.Period{From: t.firstDay(), To: min(t.last, today)}
	if t.has(isCurrent | noStart) {
		span.From = min(span.From, today)
	}
	return span, span.From <= span.To
}

// Dated reports whether a date, and not the status alone, gives the known span.
func (t Tenure) Dated(today domain.Day) bool { return t.firstDay() <= today }

// MayHaveBegun is false for a stint that is known not to have begun.
func (t Tenure) MayHaveBegun(today domain.Day) bool { return t.has(noStart) || t.Dated(today) }

// MayHold is Stint.MayHold.
func (t Tenure) MayHold(today domain.Day) bool {
	return t.MayHaveBegun(today) && !t.has(isFormer) && (t.has(noEnd) || t.last >= today)
}

// Holds reports whether the stint is known to be held today.
func (t Tenure) Holds(today domain.Day) bool { return t.has(isCurrent) && t.MayHold(today) }

// Presumed is the tenure as a current one, if it MayHold.
func (t Tenure) Presumed(today domain.Day) Tenure {
	if t.MayHold(today) {
		return Tenure{t.first | isCurrent, never}
	}
	return t
}

// Status is that of Stint.On, as a set of one.
func (t Tenure) Status(today domain.Day) Statuses {
	switch {
	case !t.has(isCurrent) && !t.has(isFormer), t.has(isScheduled) && !t.MayHaveBegun(today):
		return Unknown
	case t.has(isFormer), t.last < today:
		return Former
	}
	return Current
}
