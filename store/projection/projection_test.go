package projection_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/projection"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

func person(key, name string) kinds.Record {
	return &kinds.Person{Naming: kinds.Naming{Key: key, Name: name}}
}

func put(ctx context.Context, t *testing.T, write func(context.Context, store.Plan) error, records ...kinds.Record) {
	t.Helper()
	require.NoError(t, write(ctx, model.Edits{Put: records}.Plan(ctx)))
}

func nameOf(ctx context.Context, t *testing.T, from store.Store, key string) string {
	t.Helper()
	people, err := store.Read[*kinds.Person](ctx, from, kinds.People, []string{key})
	require.NoError(t, err)
	require.NotNil(t, people[0], key)
	return people[0].Name
}

func TestAnOperationNeverReadsWhatIsOlderThanItHasSeen(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		replica, s := db.Open(t), project(t, db.Open(t), math.MaxInt)
		put(t.Context(), t, replica.Write, person("ann", "Ann"))
		statements := 0
		ctx := store.Observe(projection.Operation(t.Context()), store.Observer{Ran: func(context.Context, store.Statement) { statements++ }})
		require.True(t, s.Answers(t.Context()))
		require.Equal(t, "Ann", nameOf(ctx, t, s, "ann"))
		require.Zero(t, statements)

		put(t.Context(), t, replica.Write, person("bob", "Bob"))
		found, err := s.Find(ctx, kinds.People, nil, kinds.Order{}, domain.Everything)
		require.NoError(t, err)
		require.Len(t, found.Items, 2)
		require.Equal(t, "Bob", nameOf(ctx, t, s, "bob"), "what the store has listed")

		put(ctx, t, s.Write, person("ann", "Anna"))
		require.Equal(t, "Anna", nameOf(ctx, t, s, "ann"), "its own write")
	})
}

func TestTheStoreAnswersPastTheBudget(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		const budget = 10_000
		s := project(t, db.Open(t), budget)
		put(t.Context(), t, s.Write, person("ann", "Ann"))
		require.True(t, s.Answers(t.Context()))
		require.Positive(t, s.Bytes())

		put(t.Context(), t, s.Write, &kinds.Company{Naming: kinds.Naming{Key: "acme"}, Description: fmt.Sprintf("%*s", budget, "long")}, person("ann", "Anna"))
		require.Equal(t, "Anna", nameOf(t.Context(), t, s, "ann"))
		require.Eventually(t, func() bool { return s.Bytes() == 0 }, time.Minute, time.Millisecond)
		require.Zero(t, project(t, db.Open(t), budget).Bytes())
	})
}

func TestTitlesAndTopicsGoWithTheirRecords(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		ctx, s := t.Context(), project(t, db.Open(t), math.MaxInt)
		put(ctx, t, s.Write, person("ann", "Ann"), &kinds.Company{Naming: kinds.Naming{Key: "acme"}})
		bytesWith := func(number int) int {
			text := fmt.Sprint("chief of department ", number)
			put(ctx, t, s.Write, &kinds.Employment{Key: "job", Person: "ann", Company: "acme", Title: text}, &kinds.Story{Key: "news", Topics: []string{text}})
			require.True(t, s.Answers(ctx))
			return s.Bytes()
		}
		bytesWith(100)
		steady := bytesWith(101)
		for number := 102; number < 110; number++ {
			require.Equal(t, steady, bytesWith(number))
		}
	})
}

func TestNeo4jHasANoteByWhichItsReplacementShows(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		first, err := db.Open(t).LastNote(t.Context())
		require.NoError(t, err)
		require.Equal(t, db.Name == "neo4j", first.Seq > 0)
		again, err := db.Open(t).LastNote(t.Context())
		require.NoError(t, err)
		require.Equal(t, first.Nonce, again.Nonce)
	})
}

func TestALargeImportIsLoadedAnew(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		s := project(t, db.Open(t), math.MaxInt)
		var people []kinds.Record
		for i := range store.MostListed + 1 {
			people = append(people, person(fmt.Sprint("p", i), "Pat"))
		}
		put(t.Context(), t, db.Open(t).Load, people...)
		require.Equal(t, "Pat", nameOf(t.Context(), t, s, "p7"))
		require.Eventually(t, func() bool { return s.Answers(t.Context()) }, 2*time.Minute, 10*time.Millisecond)
		require.Equal(t, "Pat", nameOf(t.Context(), t, s, "p7"))
	})
}

func TestLongTextsStayInTheStore(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st, text := db.Open(t), strings.Repeat("long ", 200_000)
		var companies []kinds.Record
		for i := range 20 { // more than is read at once
			companies = append(companies, &kinds.Company{Naming: kinds.Naming{Key: fmt.Sprint("c", i)}, Description: text})
			put(t.Context(), t, st.Write, companies[i])
		}
		s := project(t, st, len(text))
		require.True(t, s.Answers(t.Context()))
		found, err := s.Records(t.Context(), kinds.Companies, []string{"c7"})
		require.NoError(t, err)
		require.Equal(t, companies[7:8], found)

		short := &kinds.Company{Naming: kinds.Naming{Key: "c7"}, Description: "short"}
		put(t.Context(), t, st.Write, short)
		found, err = s.Records(store.Observe(t.Context(), store.Observer{Ran: func(context.Context, store.Statement) { t.Error("the store was asked") }}), kinds.Companies, []string{"c7"})
		require.NoError(t, err)
		require.Equal(t, []kinds.Record{short}, found)
	})
}

func TestALoadThatIsCutOffIsReadAsFarAsItGot(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		ctx, cut := context.WithCancel(t.Context())
		defer cut()
		ctx = store.Observe(ctx, store.Observer{Ran: func(_ context.Context, ran store.Statement) {
			if strings.Contains(strings.ToLower(ran.Name), "person") {
				cut()
			}
		}})
		require.Error(t, st.Load(ctx, func(store.Reader) (*store.Changes, error) {
			return &store.Changes{Records: []store.Change{{Kind: kinds.People, Key: "ann", After: person("ann", "Ann")}}}, nil
		}))

		s := project(t, st, math.MaxInt)
		require.True(t, s.Answers(t.Context()))
		wanted, err := st.Records(t.Context(), kinds.People, []string{"ann"})
		require.NoError(t, err)
		found, err := s.Records(t.Context(), kinds.People, []string{"ann"})
		require.NoError(t, err)
		require.Equal(t, wanted, found)
	})
}
