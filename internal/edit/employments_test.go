package edit_test

import (
	"context"
	"fmt"
	"maps"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/edit"
	"interlock/store"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// desk edits the jobs of Pia, who is new to the store, on 15 June 2024.
type desk struct {
	*testing.T
	ctx    context.Context
	store  store.Store
	editor *edit.Editor
}

func atEachDesk(t *testing.T, tests map[string]func(desk)) {
	onEachStore(t, func(t *testing.T, st store.Store, editor *edit.Editor) {
		for name, test := range tests {
			t.Run(name, func(t *testing.T) {
				_, err := editor.DeleteNodes(t.Context(), []string{"Person:pia", "Person:rex", "Company:acme", "Company:fund"})
				require.NoError(t, err)
				testdb.Put(t, st, &kinds.Person{Naming: kinds.Naming{Key: "pia"}}, &kinds.Person{Naming: kinds.Naming{Key: "rex"}},
					&kinds.Company{Naming: kinds.Naming{Key: "acme"}}, &kinds.Company{Naming: kinds.Naming{Key: "fund"}})
				test(desk{t, t.Context(), st, editor}.on("2024-06-15"))
			})
		}
	})
}

func (d desk) on(day domain.PartialDate) desk {
	d.ctx = domain.WithToday(d.ctx, day.FirstDay())
	return d
}

// job leaves out the fields that are empty.
func job(title string, start, end domain.PartialDate) kinds.Input {
	values := kinds.Values{"person": "pia", "company": "acme", "title": title, "start": string(start), "end": string(end)}
	maps.DeleteFunc(values, func(_ string, value any) bool { return value == "" })
	return kinds.Employments.Input(values)
}

func keyed(key string, input kinds.Input) kinds.Input { return input.With("key", key) }

func stating(current *bool, input kinds.Input) kinds.Input { return input.With("current", current) }

// upsert writes one input, and returns its record.
func upsert(ctx context.Context, t *testing.T, editor *edit.Editor, kind *kinds.Kind, values kinds.Values) kinds.Record {
	t.Helper()
	records, err := editor.Upsert(ctx, kind, []kinds.Input{kind.Input(values)}, edit.Manner{})
	require.NoError(t, err)
	return records[0]
}

// send sends the inputs twice, which must be safe, and returns the first one's key.
func (d desk) send(inputs ...kinds.Input) string {
	d.Helper()
	first, err := d.editor.Upsert(d.ctx, kinds.Employments, inputs, edit.Manner{})
	require.NoError(d, err)
	stored := career(d.T, d.store, "pia")
	second, err := d.editor.Upsert(d.ctx, kinds.Employments, inputs, edit.Manner{})
	require.NoError(d, err)
	require.Equal(d, first, second)
	require.Equal(d, stored, career(d.T, d.store, "pia"))
	return kinds.KeyOf(first[0])
}

func (d desk) has(want ...string) {
	d.Helper()
	require.ElementsMatch(d, want, domain.Map(career(d.T, d.store, "pia"), func(job *kinds.Employment) string {
		return fmt.Sprintf("%s %s..%s %s", job.Title, job.Start, job.End, job.On(domain.Today(d.ctx)).Status())
	}))
}

func TestAKeylessJobOverwritesNoOther(t *testing.T) {
	analyst, director := job("Analyst", "2015", ""), job("Director", "2020", "")
	atEachDesk(t, map[string]func(desk){
		"the derived key's holder was edited": func(d desk) {
			first := d.send(analyst)
			d.send(keyed(first, director))
			second := d.send(analyst)
			d.send(keyed(second, job("Chair", "2023", "")))
			d.send(analyst)
			d.has("Analyst 2015.. UNKNOWN", "Director 2020.. UNKNOWN", "Chair 2023.. UNKNOWN")
			require.Equal(d, first, d.send(director))
		},
		"it is edited later in the same list": func(d desk) {
			d.send(analyst, keyed(d.send(analyst), director))
			d.has("Analyst 2015.. UNKNOWN", "Director 2020.. UNKNOWN")
		},
		"it went to another person": func(d desk) {
			d.send(keyed(d.send(analyst), analyst).With("person", "rex"))
			d.send(analyst)
			d.has("Analyst 2015.. UNKNOWN")
			require.Len(d, career(d.T, d.store, "rex"), 1)
		},
		"it was deleted, and the numbered key stays": func(d desk) {
			first := d.send(keyed(d.send(analyst), director))
			second := d.send(analyst)
			_, err := d.editor.Delete(d.ctx, kinds.Employments, []string{first})
			require.NoError(d, err)
			require.Equal(d, second, d.send(analyst))
		},
		"no start and different ends": func(d desk) {
			d.send(job("Temp", "", "2001"), job("Temp", "", "2003"))
			d.send(job("Temp", "", "2005"))
			d.has("Temp ..2001 FORMER", "Temp ..2003 FORMER", "Temp ..2005 FORMER")
		},
		"an open and an ended job in one list": func(d desk) {
			d.send(job("Temp", "", ""))
			d.send(job("Temp", "", "2001"), job("Temp", "", ""))
			d.has("Temp ..2001 FORMER", "Temp .. UNKNOWN")
		},
		"a return after an end": func(d desk) {
			d.send(job("Temp", "", "2001"))
			d.send(job("Temp", "", ""), stating(new(true), job("Temp", "", "")))
			d.has("Temp ..2001 FORMER", "Temp .. CURRENT")
		},
	})
}

func TestAKeylessJobUpdatesTheSameOne(t *testing.T) {
	atEachDesk(t, map[string]func(desk){
		"an open job gets its end": func(d desk) {
			require.Equal(d, d.send(job("Temp", "", "")), d.send(job("Temp", "", "2001")))
			d.send(job("Temp", "", ""))
			d.has("Temp ..2001 FORMER")
		},
		"with a start, the end is corrected": func(d desk) {
			require.Equal(d, "own", d.send(keyed("own", job("Temp", "2000", "2001"))))
			d.send(job("Temp", "2000", "2002"))
			d.has("Temp 2000..2002 FORMER")
		},
		"titles that look alike": func(d desk) {
			key := d.send(job("G\u00e9rante", "2019", ""), job("Ge\u0301rante", "2019", ""))
			require.Equal(d, key, d.send(job("Ge\u0301rante\u200b", "2019", "2020")))
			d.has("G\u00e9rante 2019..2020 FORMER")
		},
		"a blank title is none": func(d desk) {
			require.Equal(d, d.send(job(" ", "2019", "")), d.send(job("", "2019", "")))
		},
	})
}

func TestAnyListOfKeylessJobsIsSafeToSendTwice(t *testing.T) {
	tests := map[string]func(desk){}
	for seed := range uint64(8) {
		tests[fmt.Sprint(seed)] = func(d desk) {
			random := model.NewRandom(seed, 0)
			for range 4 {
				inputs := make([]kinds.Input, 1+random.IntN(4))
				for i := range inputs {
					inputs[i] = job(model.Pick(random, []string{"\u00e9", "e\u0301"}), model.Pick(random, []domain.PartialDate{"", "", "2000"}), "")
					if random.IntN(5) > 0 {
						inputs[i] = inputs[i].With("end", model.Pick(random, []string{"", "2001", "2030", "9999"}))
					}
					if random.IntN(5) > 1 {
						inputs[i] = stating(model.Pick(random, []*bool{nil, new(true), new(false)}), inputs[i])
					}
				}
				d.send(inputs...)
			}
		}
	}
	atEachDesk(t, tests)
}

func TestAJobIsCurrentUntilItsEnd(t *testing.T) {
	atEachDesk(t, map[string]func(desk){
		"a day": func(d desk) {
			d.send(job("Trustee", "2020", "2024-06-16"))
			d.on("2024-06-16").has("Trustee 2020..2024-06-16 CURRENT")
			d.on("2024-06-17").has("Trustee 2020..2024-06-16 FORMER")
		},
		"a year, sent again within it and after it": func(d desk) {
			for day, status := range []string{"CURRENT", "CURRENT", "FORMER"} {
				later := d.on(domain.PartialDate(fmt.Sprint(2024+day, "-12-31")))
				later.send(job("Trustee", "2020", "2025"))
				later.has("Trustee 2020..2025 " + status)
			}
		},
		"an end that may have come is taken as past, unless the job is called current": func(d desk) {
			d.send(job("A", "", "2024"), job("B", "", "2024-06"), job("C", "", "2024-06-15"), stating(new(true), job("D", "", "2024")))
			d.has("A ..2024 FORMER", "B ..2024-06 FORMER", "C ..2024-06-15 FORMER", "D ..2024 CURRENT")
			d.on("2025").has("A ..2024 FORMER", "B ..2024-06 FORMER", "C ..2024-06-15 FORMER", "D ..2024 FORMER")
		},
		"someone left early": func(d desk) {
			d.send(stating(new(false), job("Trustee", "2020", "2030")))
			d.send(job("Trustee", "2020", "2030"))
			d.has("Trustee 2020..2030 FORMER")
		},
		"an unknown status stays only beside a past end": func(d desk) {
			d.send(stating(nil, job("A", "2020", "2022")), stating(nil, job("B", "2020", "2030")))
			d.has("A 2020..2022 UNKNOWN", "B 2020..2030 CURRENT")
		},
		"the year 9999": func(d desk) {
			d.send(job("A", "2020", "2022"))
			d.send(job("A", "2020", "9999-12-31"), stating(nil, job("B", "", "9999")), stating(new(false), job("C", "", "9999-01-01")))
			d.has("A 2020.. CURRENT", "B .. CURRENT", "C .. FORMER")
			_, err := d.editor.Upsert(d.ctx, kinds.Employments, []kinds.Input{job("D", "", "9999-99-99")}, edit.Manner{})
			require.ErrorContains(d, err, "is not a date")
		},
		"a job yet to begin": func(d desk) {
			d.send(job("Trustee", "2025", "2026"))
			d.has("Trustee 2025..2026 UNKNOWN")
			d.on("2025").has("Trustee 2025..2026 CURRENT")
		},
		"an ended job is called current again": func(d desk) {
			d.send(stating(new(true), keyed(d.send(job("Trustee", "2020", "2022")), job("", "", ""))))
			d.has("Trustee 2020..2022 CURRENT")
		},
		"a term that has run out stays over until it is called current": func(d desk) {
			key := d.send(stating(new(true), job("Trustee", "2020", "2025")))
			d = d.on("2026")
			d.send(stating(new(true), job("Trustee", "2020", "2025")))
			d.send(keyed(key, job("Chair", "", "")))
			d.has("Chair 2020..2025 FORMER")
			d.send(stating(new(true), keyed(key, job("", "", ""))))
			d.has("Chair 2020..2025 CURRENT")
		},
		"a job that is called current after its end stays so": func(d desk) {
			d.send(stating(new(true), job("Trustee", "2020", "2022")))
			d.on("2030").has("Trustee 2020..2022 CURRENT")
			d.send(job("Trustee", "2020", "2022"))
			d.has("Trustee 2020..2022 FORMER")
		},
		"addEmployer adds a job only after the end": func(d desk) {
			d.send(job("Trustee", "2020", "2025"))
			for day, jobs := range []int{1, 1, 2} {
				later := d.on(domain.PartialDate(fmt.Sprint(2024 + day)))
				upsert(later.ctx, d.T, d.editor, kinds.People, kinds.Values{"key": "pia", "addEmployer": "acme"})
				require.Len(d, career(d.T, d.store, "pia"), jobs)
			}
		},
	})
}
