package meaning_test

import (
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/internal/meaning"
	"interlock/internal/meaning/meaningtest"
	"interlock/internal/queue"
	"interlock/store"
	"interlock/store/testdb"
)

// byLength gives vectors that tell texts of up to 127 bytes apart, once they are bytes.
func byLength(text string) []float32 { return []float32{-1, float32(min(len(text), 127)) / 127} }

func vectorOf(text string) store.Vector { return store.Vector{129, byte(min(len(text), 127))} }

func numbered(count int) (texts []string) {
	for i := range count {
		texts = append(texts, fmt.Sprint("text ", i))
	}
	return texts
}

func of(t *testing.T, source *meaning.Source, model string, texts ...string) []store.Vector {
	t.Helper()
	vectors, err := source.Of(t.Context(), model, texts)
	require.NoError(t, err)
	return vectors
}

// putOff asks for vectors of the model m, which must fail.
func putOff(t *testing.T, source *meaning.Source, texts ...string) (later *queue.Later) {
	t.Helper()
	_, err := source.Of(t.Context(), "m", texts)
	require.ErrorAs(t, err, &later)
	return later
}

// tookRebuild reports whether a rebuild was queued, and removes it.
func tookRebuild(t *testing.T, st store.Store) bool {
	ids := []store.TaskID{store.RebuildVectors}
	tasks, err := st.Tasks(t.Context(), ids)
	require.NoError(t, err)
	require.NoError(t, store.Apply(t.Context(), st, &store.Changes{RemoveTasks: ids}))
	return tasks[0] != nil
}

func each(t *testing.T, test func(*testing.T, store.Store, *meaningtest.Server)) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) { test(t, db.Open(t), meaningtest.New(t, byLength)) })
}

func TestATextIsAskedForOnceForEachModel(t *testing.T) {
	each(t, func(t *testing.T, st store.Store, server *meaningtest.Server) {
		source := meaning.New(st, server.For("m"))
		assert.Equal(t, []store.Vector{vectorOf("a"), vectorOf("bb"), nil, vectorOf("a")}, of(t, source, "m", "a", "bb", "", "a"))
		assert.Equal(t, []string{"a", "bb"}, server.Asked())
		assert.Equal(t, []store.Vector{vectorOf("ccc"), vectorOf("a")}, of(t, source, "m", "ccc", "a"))
		assert.Equal(t, []string{"ccc"}, server.Asked())

		other := meaning.New(st, server.For("other"))
		of(t, other, "other", "a")
		assert.Equal(t, []string{"a"}, server.Asked())
		for _, unable := range []*meaning.Source{other, meaning.New(st, meaning.Server{})} {
			assert.Equal(t, []store.Vector{vectorOf("bb")}, of(t, unable, "m", "bb"))
			assert.ErrorContains(t, putOff(t, unable, "bb", "new"), `need the model "m"`)
		}
		assert.Empty(t, server.Asked())
	})
}

func TestAnInterruptionKeepsTheBatchesBeforeIt(t *testing.T) {
	each(t, func(t *testing.T, st store.Store, server *meaningtest.Server) {
		texts := numbered(150)
		server.Intercept(func(_ http.ResponseWriter, _ *http.Request, batch []string) bool {
			if slices.Contains(batch, texts[149]) {
				panic(http.ErrAbortHandler)
			}
			return false
		})
		require.Error(t, putOff(t, meaning.New(st, server.For("m")), texts...))
		assert.Equal(t, texts[:128], server.Asked())
		server.Back()
		of(t, meaning.New(st, server.For("m")), "m", texts...)
		assert.Equal(t, texts[128:], server.Asked())
	})
}

func TestKeepOnlyForgetsTheRest(t *testing.T) {
	each(t, func(t *testing.T, st store.Store, server *meaningtest.Server) {
		source, other, texts := meaning.New(st, server.For("m")), meaning.New(st, server.For("other")), numbered(2100)
		of(t, source, "m", texts...)
		of(t, other, "other", texts[0])
		server.Asked()
		require.NoError(t, source.KeepOnly(t.Context(), "m", texts[:2000]))
		of(t, source, "m", texts...)
		of(t, other, "other", texts[0])
		assert.Equal(t, append(texts[2000:], texts[0]), server.Asked())

		require.NoError(t, source.KeepOnly(t.Context(), "", nil))
		keys, err := st.MeaningKeys(t.Context(), "", 1)
		require.NoError(t, err)
		assert.Empty(t, keys)
	})
}

func TestAdoptingAnotherModelQueuesARebuild(t *testing.T) {
	each(t, func(t *testing.T, st store.Store, server *meaningtest.Server) {
		model := func(source *meaning.Source) string {
			name, err := source.Model(t.Context())
			require.NoError(t, err)
			return name
		}
		none, before := meaning.New(st, meaning.Server{}), ""
		for _, name := range []string{"", "m", "m", "other", ""} {
			source := meaning.New(st, server.For(name))
			assert.Equal(t, name, model(source.OnTrial()))
			assert.Equal(t, before, model(source))
			require.NoError(t, source.Adopt(t.Context()))
			assert.Equal(t, name, model(none))
			assert.Equal(t, name != before, tookRebuild(t, st))
			before = name
		}
		assert.Zero(t, server.Requests())
	})
}

func TestAModelThatChangesItsDimensionStartsAgain(t *testing.T) {
	each(t, func(t *testing.T, st store.Store, server *meaningtest.Server) {
		first := meaning.New(st, server.For("m"))
		require.NoError(t, first.Adopt(t.Context()))
		of(t, first, "m", "a")
		tookRebuild(t, st)

		wider := meaningtest.New(t, func(string) []float32 { return []float32{1, 0, 0} })
		source := meaning.New(st, wider.For("m"))
		later := putOff(t, source, "b")
		assert.ErrorContains(t, later, "3 dimensions, not 2")
		assert.Zero(t, later.Wait)
		assert.True(t, tookRebuild(t, st))
		assert.Equal(t, []store.Vector{{127, 0, 0}, {127, 0, 0}}, of(t, source, "m", "a", "b"))

		require.Error(t, putOff(t, first, "c"))
		assert.Positive(t, putOff(t, source, "d").Wait, "two servers that disagree")
	})
}

func newSource(t *testing.T, server meaning.Server) *meaning.Source {
	return meaning.New(testdb.Embedded(t).Open(t), server)
}

func TestTheAddressIsTakenAsTyped(t *testing.T) {
	server := meaningtest.New(t, byLength)
	host := strings.TrimSuffix(server.URL, "/v1")
	for _, path := range []string{"", "/", "/v1", "/v1/", "/v1/embeddings", "/v1/embeddings/", "/v1?api-version=1"} {
		assert.Equal(t, []store.Vector{vectorOf("a")}, of(t, newSource(t, meaning.Server{URL: host + path, Model: "m"}), "m", "a"), path)
	}
	assert.Regexp(t, "404 Not Found.*--embed-model.*/v1", putOff(t, newSource(t, meaning.Server{URL: host + "/api", Model: "m"}), "a").Error())
	for _, bad := range []meaning.Server{{URL: "localhost:11434"}, {URL: "ftp://u:secret@host"}, {URL: "http://u:secret@"}, {URL: "http://secret%"}, {URL: host, Key: "secret\nx"}} {
		require.Error(t, bad.Check(), bad)
		assert.NotContains(t, bad.Check().Error(), "secret")
	}
}

func TestSecretsGoToTheServerAndNowhereElse(t *testing.T) {
	server, elsewhere := meaningtest.New(t, byLength), meaningtest.New(t, byLength)
	address := strings.Replace(server.URL, "//", "//user:secret@", 1) + "?key=secret"
	for key, authorization := range map[string]string{"secret": "Bearer secret", "": "Basic dXNlcjpzZWNyZXQ="} {
		for _, status := range []int{200, 307, 400, 401, 404, 500} {
			server.Intercept(func(w http.ResponseWriter, r *http.Request, _ []string) bool {
				assert.Equal(t, authorization, r.Header.Get("Authorization"))
				w.Header().Set("Location", elsewhere.URL+"/embeddings")
				w.WriteHeader(status)
				fmt.Fprint(w, `{"data": [{"embedding": ["secret"]}], "error": {"message": "secret"}}`)
				return true
			})
			assert.NotContains(t, putOff(t, newSource(t, meaning.Server{URL: address, Model: "m", Key: key}), "a").Error(), "secret")
		}
	}
	server.Away()
	assert.NotContains(t, putOff(t, newSource(t, meaning.Server{URL: address, Model: "m"}), "a").Error(), "secret")
	assert.Zero(t, elsewhere.Requests())
}

func TestBadAnswersAreRefused(t *testing.T) {
	server, st := meaningtest.New(t, byLength), testdb.Embedded(t).Open(t)
	beside := func(second string) string { return `{"data": [{"index": 0, "embedding": [1, 2]}` + second + `]}` }
	for body, want := range map[string]string{
		`<html>`:       "not OpenAI's",
		`{"data": []}`: "0 vectors for 2 texts",
		beside(`, {"index": 0, "embedding": [1, 2]}`):    "indexes",
		beside(`, {"index": 2, "embedding": [1, 2]}`):    "indexes",
		beside(`, {"index": 1, "embedding": [1]}`):       "different dimensions",
		beside(`, {"index": 1, "embedding": [0, 0]}`):    "zero",
		beside(`, {"index": 1, "embedding": [1, null]}`): "not finite",
		beside(`, {"index": 1, "embedding": [1, NaN]}`):  "not finite",
		beside(`, {"index": 1, "embedding": [1, 1e39]}`): "not finite",
		beside(strings.Repeat(" ", 1<<20)):               "too long",
	} {
		server.Intercept(func(w http.ResponseWriter, _ *http.Request, _ []string) bool {
			fmt.Fprint(w, body)
			return true
		})
		assert.ErrorContains(t, putOff(t, meaning.New(st, server.For("m")), "a", "b"), want)
	}
	keys, err := st.MeaningKeys(t.Context(), "", 1)
	require.NoError(t, err)
	assert.Empty(t, keys)
}

func TestWhatIsTooLargeIsHalved(t *testing.T) {
	long := "a" + strings.Repeat("é", 50_000)
	texts := append(numbered(20), long, "last")
	for _, status := range []int{400, 413, 422, 500} {
		server := meaningtest.New(t, byLength)
		server.Intercept(func(w http.ResponseWriter, _ *http.Request, batch []string) bool {
			size := len(strings.Join(batch, ""))
			assert.LessOrEqual(t, size, 64<<10)
			if len(batch) <= 8 && size <= 500 {
				return false
			}
			http.Error(w, "input is too large to process. increase the physical batch size", status)
			return true
		})
		source := newSource(t, server.For("m"))
		assert.Equal(t, []store.Vector{vectorOf(texts[19]), vectorOf(long), vectorOf("last")}, of(t, source, "m", texts...)[19:])
		asked := server.Asked()
		shortened := asked[len(asked)-2]
		assert.True(t, strings.HasPrefix(long, shortened) && utf8.ValidString(shortened) && len(shortened) >= 250, shortened)
		of(t, source, "m", texts...)
		assert.Empty(t, server.Asked())
	}
}

func TestAServerThatFailsIsLeftAlone(t *testing.T) {
	server := meaningtest.New(t, byLength)
	server.Refuse(http.StatusInternalServerError, "")
	assert.Positive(t, putOff(t, newSource(t, server.For("m")), numbered(50)...).Wait)
	assert.Equal(t, 2, server.Requests(), "a failure is no reason to send less")

	source := newSource(t, server.For("m"))
	server.Back()
	of(t, source, "m", "kept")
	require.NoError(t, source.Outage())
	server.Refuse(http.StatusTooManyRequests, "600")
	assert.Equal(t, 10*time.Minute, putOff(t, source, "a").Wait)
	server.Back()
	assert.ErrorContains(t, putOff(t, source, "b"), "429")
	assert.ErrorContains(t, source.Outage(), "429")
	of(t, source, "m", "kept")
	assert.Equal(t, 4, server.Requests())
}

func TestOneRefusedTextHoldsUpNoOther(t *testing.T) {
	texts := append(numbered(70), "Zork, which no model can stomach", "last")
	for status, body := range map[int]string{400: "filtered", 500: "failed", 200: `{"data": [{"index": 0, "embedding": [null, 0]}]}`} {
		server := meaningtest.New(t, byLength)
		server.Intercept(func(w http.ResponseWriter, _ *http.Request, batch []string) bool {
			if !strings.Contains(strings.Join(batch, ""), "Zork") {
				return false
			}
			http.Error(w, body, status)
			return true
		})
		var logged strings.Builder
		named := server.For("m")
		named.Log = slog.New(slog.NewTextHandler(&logged, nil))
		source := newSource(t, named)
		assert.Equal(t, []store.Vector{vectorOf(texts[69]), nil, vectorOf("last")}, of(t, source, "m", texts...)[69:])
		assert.Contains(t, logged.String(), "Zork")
		server.Back()
		assert.Equal(t, vectorOf(texts[70]), of(t, source, "m", texts...)[70])
	}
}

func TestAPassingRunOfRefusalsShortensNoText(t *testing.T) {
	text := strings.Repeat("long ", 20)
	for refusals := 1; refusals < 4; refusals++ {
		server, left := meaningtest.New(t, byLength), refusals
		server.Intercept(func(w http.ResponseWriter, _ *http.Request, _ []string) bool {
			if left--; left >= 0 {
				w.WriteHeader(http.StatusBadRequest)
			}
			return left >= 0
		})
		vectors, err := newSource(t, server.For("m")).Of(t.Context(), "m", []string{text})
		if refusals == 1 {
			assert.Equal(t, []store.Vector{vectorOf(text)}, vectors)
		} else {
			assert.ErrorContains(t, err, "400")
		}
	}
}

func TestAShortRetryAfterIsWaitedOut(t *testing.T) {
	server, refused := meaningtest.New(t, byLength), false
	server.Intercept(func(w http.ResponseWriter, _ *http.Request, _ []string) bool {
		if refused = !refused; refused {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		return refused
	})
	assert.Equal(t, []store.Vector{vectorOf("a")}, of(t, newSource(t, server.For("m")), "m", "a"))
	assert.Equal(t, 2, server.Requests())
}
