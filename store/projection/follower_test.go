package projection

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/chains"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// restless is a store that is written between any two of a follower's reads.
type restless struct {
	store.Store
	t      *testing.T
	random *model.Random
	graph  *model.Graph
	nodes  []domain.ID
	// states has the store's answers after each write.
	states   []string
	stirring sync.Mutex
}

func (r *restless) write() {
	edits := r.random.Edits(r.graph)
	few := func(records []kinds.Record, most int) []kinds.Record {
		r.random.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
		return records[:min(len(records), r.random.IntN(most+1))]
	}
	edits = model.Edits{Put: few(edits.Put, 5), Remove: few(edits.Remove, 2)}
	write := model.Pick(r.random, []func(context.Context, store.Plan) error{r.Write, r.Write, r.Load})
	require.NoError(r.t, write(r.t.Context(), edits.Plan(r.t.Context())))
	r.graph.Apply(edits)
	r.states = append(r.states, answersOf(r.t, r.Store, r.nodes))
}

func (r *restless) stir() {
	r.stirring.Lock()
	defer r.stirring.Unlock()
	if r.random.IntN(4) == 0 {
		r.write()
	}
}

func (r *restless) Nodes(ctx context.Context, ids []domain.ID) ([]kinds.Record, error) {
	r.stir()
	return r.Store.Nodes(ctx, ids)
}

func (r *restless) Find(ctx context.Context, kind *kinds.Kind, where store.Predicate, order kinds.Order, window domain.Window) (domain.Page[kinds.Record], error) {
	r.stir()
	return r.Store.Find(ctx, kind, where, order, window)
}

func (r *restless) Links(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error) {
	if len(of) > 0 {
		r.stir()
	}
	return r.Store.Links(ctx, hop, of, window)
}

// answersOf asks for all that a copy holds.
func answersOf(t *testing.T, from answerer, nodes []domain.ID) string {
	var answers []any
	add := func(answer any, err error) {
		require.NoError(t, err)
		answers = append(answers, answer)
	}
	ctx, all := t.Context(), domain.Window{First: 1000, Count: true}
	add(from.Nodes(ctx, nodes))
	for _, hop := range []store.Hop{{Link: kinds.Employments}, {Link: kinds.Employments, At: kinds.To}, store.TraitsOf(kinds.Products, false)} {
		add(from.Links(ctx, hop, nodes, all))
	}
	add(from.CoMentions(ctx, nodes, store.CoMentionQuery{Depth: 1}, all))
	companies := domain.IDs(domain.KindCompany, domain.KeysOf(domain.KindCompany, nodes))
	paths, err := from.Paths(ctx, companies[0], companies[1], store.PathQuery{Through: chains.Kinds[1:], MaxHops: 3, First: 1})
	add(len(slices.Concat(paths...)), err)
	text, err := json.Marshal(answers)
	require.NoError(t, err)
	return string(text)
}

func TestACopyIsAlwaysAStateOfTheStoreSinceItsRoundBegan(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		r := &restless{Store: db.Open(t), t: t, random: model.NewRandom(7, 10), graph: model.New()}
		fill := r.random.Fill()
		require.NoError(t, r.Write(t.Context(), fill.Plan(t.Context())))
		r.graph.Apply(fill)
		for _, node := range r.graph.Records(nodeKinds...) {
			r.nodes = append(r.nodes, node.(domain.Node).ID())
		}
		rounds, answered := map[string]int{"embedded": 40, "neo4j": 12}[db.Name], 0
		for range 3 {
			f := newFollower(r, math.MaxInt)
			f.atOnce = 3
			require.NoError(t, f.load(t.Context()))
			var copies []*held
			var answers []string
			for range rounds {
				r.write()
				began := len(r.states) - 1
				copied, err := f.catchUp(t.Context())
				require.NoError(t, err)
				if copied != nil {
					copies, answers = append(copies, copied), append(answers, answersOf(t, copied.view(r), r.nodes))
					require.True(t, slices.Contains(r.states[began:], answers[len(answers)-1]), "after %d writes", len(r.states))
				}
			}
			for i, copied := range copies {
				require.Equal(t, answers[i], answersOf(t, copied.view(r), r.nodes), "a long walk keeps its copy, whatever is written")
			}
			answered += len(copies)
		}
		require.Greater(t, answered, 2*rounds)
	})
}

// journal gives notes in a store's place.
type journal struct {
	store.Store
	notes []store.Note
}

func (j journal) Notes(context.Context, int) ([]store.Note, error) { return j.notes, nil }

func TestANodeWithAReusedIDWaitsForItsOwnNote(t *testing.T) {
	gone, later := domain.ID{Kind: domain.KindPerson, Key: "gone"}, domain.ID{Kind: domain.KindPerson, Key: "later"}
	f := newFollower(journal{notes: []store.Note{{Seq: 2, Touches: []store.Touch{store.TouchOf(gone)}, Made: []domain.ID{later, gone}}}}, math.MaxInt)
	_, err := f.listen(t.Context())
	require.NoError(t, err)
	require.Equal(t, []domain.ID{gone}, f.made)
}

func TestACopyIsDroppedUnlessTheJournalListsEveryChange(t *testing.T) {
	note := func(seq int, stage store.Stage) store.Note { return store.Note{Seq: seq, Nonce: 1, Stage: stage} }
	last := note(5, store.Whole)
	catchUp := func(notes ...store.Note) (*held, error) {
		f := newFollower(journal{notes: notes}, math.MaxInt)
		f.last = last
		return f.catchUp(t.Context())
	}
	for why, notes := range map[string][]store.Note{
		"an older backup was restored":   nil,
		"and has been written since":     {{Seq: 5, Nonce: 2}},
		"the journal has been trimmed":   {note(9, store.Whole)},
		"a write was too large to list":  {last, note(6, store.Unlisted)},
		"a load was cut off":             {last, note(6, store.Begun), note(7, store.Whole)},
		"and another one has begun then": {last, note(6, store.Begun), note(7, store.Begun)},
	} {
		_, err := catchUp(notes...)
		require.ErrorIs(t, err, errLost, why)
	}

	copied, err := catchUp(last, note(6, store.Begun))
	require.NoError(t, err)
	require.Nil(t, copied, "the store answers while a load is under way")
	copied, err = catchUp(last, note(6, store.Begun), note(7, store.Ended))
	require.NoError(t, err)
	require.NotNil(t, copied)
}
