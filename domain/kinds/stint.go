package kinds

import (
	"cmp"
	"slices"

	"interlock/domain"
)

// Stint is when a link holds, and who says so.
type Stint struct {
	Start domain.PartialDate `is:"date" sql:"started"`
	End   domain.PartialDate `is:"date" sql:"ended"`
	// Current is as written; On gives it for a day.
	Current *bool `is:"boolean"`
	// Scheduled makes a true Current hold only between the dates. It is set when one of them lies ahead of the write.
	Scheduled bool   `is:"boolean" use:"internal"`
	Source    string `is:"text"`
}

// Held is a link that embeds a Stint.
type Held interface {
	Record
	When() *Stint
}

// When implements Held.
func (s *Stint) When() *Stint { return s }

// Status names the stint's Current.
func (s Stint) Status() domain.JobStatus {
	switch {
	case s.Current == nil:
		return domain.StatusUnknown
	case *s.Current:
		return domain.StatusCurrent
	default:
		return domain.StatusFormer
	}
}

// Settled is the stint with what the days up to today have made final: a scheduled one is over once its end has passed.
func (s Stint) Settled(today domain.Day) Stint {
	if s.Scheduled && s.End != "" && s.End.LastDay() < today {
		s.Current, s.Scheduled = new(false), false
	}
	return s
}

// On is the stint as answers give it on a day. One that is yet to begin is neither current nor former.
func (s Stint) On(today domain.Day) Stint {
	if s.Scheduled && s.Start != "" && s.Start.FirstDay() > today {
		s.Current, s.Scheduled = nil, false
	}
	return s.Settled(today)
}

// Shown is a record as answers give it on a day: a copy of a stint, and any other record, or nil, as it is.
func Shown(record Record, today domain.Day) Record {
	if _, is := record.(Held); !is {
		return record
	}
	shown := record.kind().Copy(record).(Held)
	*shown.When() = shown.When().On(today)
	return shown
}

// Settled is a record, or nil, with its stint Settled if it has one.
func Settled(record Record, today domain.Day) Record {
	if held, is := record.(Held); !is || !held.When().Scheduled {
		return record
	}
	settled := record.kind().Copy(record).(Held)
	*settled.When() = settled.When().Settled(today)
	return settled
}

// Statuses is a set of statuses, as the sum of its members.
type Statuses int

// The sets of one status.
const (
	Current Statuses = 1 << iota
	Unknown
	Former
)

// Admitted lists the sets that the statuses of a pair's links may form, if the pair is to have one of these; nil
// for no condition. A pair is CURRENT if any link is, FORMER if all are, and else UNKNOWN. One link is a set of one.
func Admitted(statuses []domain.JobStatus) (sets []Statuses) {
	for set := Current; set <= Current|Unknown|Former; set++ {
		overall := domain.StatusUnknown
		if set&Current != 0 {
			overall = domain.StatusCurrent
		} else if set == Former {
			overall = domain.StatusFormer
		}
		if slices.Contains(statuses, overall) {
			sets = append(sets, set)
		}
	}
	return sets
}

// Dated is the period that the dates cover, whatever the status, and whether there are any.
func (s Stint) Dated() (domain.Period, bool) {
	if s.Start == "" && s.End == "" {
		return domain.Period{From: never, To: never}, false
	}
	return domain.Period{From: cmp.Or(s.Start, s.End).FirstDay(), To: cmp.Or(s.End, s.Start).LastDay()}, true
}

// KnownSpan is the period, up to today, in which the link is known to have been held.
// There is none for an undated one that is not current, or for one yet to begin.
func (s Stint) KnownSpan(today domain.Day) (domain.Period, bool) { return s.Tenure().Span(today) }

// Touches reports whether the known span has a day within a date.
func (s Stint) Touches(date domain.PartialDate, today domain.Day) bool {
	span, _ := s.KnownSpan(today)
	_, touches := span.Overlap(domain.Period{From: date.FirstDay(), To: date.LastDay()})
	return touches
}

// MayHold is false for a stint that is known to have ended, or not to have begun.
func (s Stint) MayHold(today domain.Day) bool { return s.Tenure().MayHold(today) }
