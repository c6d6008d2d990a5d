package export_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/export"
	"interlock/internal/ingest"
	"interlock/store/testdb"
)

func TestAnExportKeepsTermsAndSaysWhichHaveRunOut(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		term := func(start, end domain.PartialDate) *kinds.Employment {
			return &kinds.Employment{Key: string(start), Person: "nameless", Company: "nameless", Stint: kinds.Stint{Start: start, End: end, Current: new(true), Scheduled: true}}
		}
		over, running, ahead := term("2000", "2001"), term("2002", "2997"), term("2998", "2999")
		testdb.Put(t, st, &kinds.Company{Naming: nameless}, &kinds.Person{Naming: nameless}, over, running, ahead)
		post := &kinds.Post{Key: "post", Minister: "nameless", Title: "Clerk", Stint: over.Stint}
		stake := &kinds.Ownership{Key: "stake", Owner: domain.ID{Kind: domain.KindPerson, Key: "nameless"}, Company: "nameless", Stint: over.Stint}
		testdb.Put(t, st, &kinds.Minister{Naming: nameless}, post, stake)
		dir, _ := exported(t, st, export.CSV)
		copied := testdb.Embedded(t).Open(t)
		load(t, copied, dir, ingest.Options{})
		over.Current, over.Scheduled = new(false), false
		require.Equal(t, map[string]*kinds.Employment{"2000": over, "2002": running, "2998": ahead}, read(t, copied).Employments)
		post.Stint, stake.Stint = over.Stint, over.Stint
		require.Equal(t, []kinds.Record{stake, post}, read(t, copied).Records(kinds.Ownerships, kinds.Posts))
	})
}
