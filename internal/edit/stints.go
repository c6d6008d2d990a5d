package edit

import (
	"cmp"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
)

// nouns are what messages call the links that have a Stint.
var nouns = map[*kinds.Kind]string{kinds.Employments: "job", kinds.Ownerships: "stake", kinds.Posts: "post"}

// withoutEndOfTime reads an end in the year 9999, by which many systems say that there is none.
func withoutEndOfTime(in kinds.Input) kinds.Input {
	if in.Kind.Field("end") == nil || !strings.HasPrefix(in.Text("end"), "9999") {
		return in
	}
	if _, err := domain.ParsePartialDate(in.Text("end")); err != nil {
		return in
	}
	return in.With("end", nil).With("current", cmp.Or(stintOf(in.Over(nil)).Current, new(true)))
}

// stintOf is empty for nil.
func stintOf(link kinds.Record) kinds.Stint {
	if held, is := link.(kinds.Held); is {
		return *held.When()
	}
	return kinds.Stint{}
}

func checkDates(u *update) {
	if stint := stintOf(u.after); stint.Start != "" && stint.End != "" && stint.End.LastDay() < stint.Start.FirstDay() {
		u.Fail("end", domain.Invalid("the %s ends (%s) before it starts (%s)", nouns[u.in.Kind], stint.End, stint.Start))
	}
}

// schedule checks a stint's dates, and works out its status.
func schedule(u *update, today domain.Day) {
	stint, stored := u.after.(kinds.Held).When(), stintOf(u.before)
	checkDates(u)
	stint.Current = currentAfter(u.in, *stint, stored, today)
	ahead := stint.Start != "" && stint.Start.FirstDay() > today || stint.End != "" && stint.End.LastDay() >= today
	stint.Scheduled = stint.Status() == domain.StatusCurrent && (ahead || stored.Scheduled && stint.End == stored.End && !reopens(u.in, stored, today))
}

// currentAfter lets an end decide the status, where the input gives none. Sending
// an end again does not undo what is known of it: that the stint runs until then, or is over.
func currentAfter(in kinds.Input, stint, stored kinds.Stint, today domain.Day) *bool {
	if stint.End == "" {
		return stint.Current
	}
	known := stint.End == stored.End && (stored.Scheduled || stored.Status() == domain.StatusFormer)
	if ahead := stint.End.FirstDay() > today; ahead && stint.Current == nil || in.Has("end") && !in.Has("current") && !known {
		return &ahead
	}
	return stint.Current
}

// continues reports whether an input without a start is about a stored stint with another end: it gives
// an open one its end, or it says nothing of the end and is no return after it.
func continues(in kinds.Input, stored kinds.Stint, today domain.Day) bool {
	return stored.End == "" || !in.Has("end") && !reopens(in, stored, today)
}

// reopens reports whether the input, without giving an end, calls a stint current whose end has passed.
func reopens(in kinds.Input, stored kinds.Stint, today domain.Day) bool {
	return kinds.Given[bool](in, "current") && !in.Has("end") && stored.End != "" && stored.End.LastDay() < today
}
