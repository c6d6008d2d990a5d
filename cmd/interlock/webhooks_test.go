//go:build unix

package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/drills/rig"
	"interlock/internal/webhook/hooktest"
	"interlock/store/testdb"
)

func createWebhook(t *testing.T, name string, flags ...string) *hooktest.Receiver {
	receiver := hooktest.New(t)
	secret := exitsWith(t, 0, append([]string{"webhooks", "create", name, receiver.URL}, flags...)...)
	require.Regexp(t, `^whsec_[A-Za-z0-9+/]{43}=\n$`, secret)
	receiver.Trust(strings.TrimSpace(secret))
	return receiver
}

func TestWebhooksOutliveAKilledServer(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		t.Setenv("INTERLOCK_STORE", db.Address)
		t.Setenv("INTERLOCK_FORMAT", "parquet")
		server := serveInChild(t, db)
		mutate := func(fields string) { server.Ask("mutation {"+fields+"}", nil).Into(t, new(any)) }
		mutate(`upsertPeople(inputs: [{key: "quill, jane", name: "Jane Quillfeather"}]) { key }`)
		chat := createWebhook(t, "desk", "--about", "Person:quill, jane", "--types", "mention, employment", "--format", "slack")
		program := createWebhook(t, "program", "--types", "Story")
		program.Answer(hooktest.Hang)

		mutate(`upsertStories(inputs: [{key: "a", title: "Chess", url: "https://news.example/a", body: "Jane Quillfeather won."}, {key: "b"}]) { key }`)
		assert.Equal(t, "<https://news.example/a|Chess> names Jane Quillfeather", chat.Await(1)[0].Text)
		program.Await(1)
		listed := exitsWith(t, 0, "webhooks", "list")
		assert.Regexp(t, `desk +http://127.0.0.1:\d+ +slack .* Mention,Employment +Person:quill, jane\n`, listed)
		assert.Regexp(t, `program +\S+ +json +2 +\d\w+ +sending +- +Story +all\n`, listed)
		assert.NotRegexp(t, hooktest.Hidden+"|whsec", listed)

		server.Crash()
		program.Answer(nil)
		server = serveInChild(t, db)
		program.Await(3)
		assert.Equal(t, []string{"story.created a", "story.created b"}, program.Gists())

		program.Answer(hooktest.Status(http.StatusServiceUnavailable, "Retry-After", "3000"))
		mutate(`deleteNodes(ids: ["Story:b"])`)
		rig.Await(t, "the failure", func() bool { return strings.Contains(exitsWith(t, 0, "webhooks", "list"), "503 Service") })
		assert.Regexp(t, `program +\S+ +json +1 +\w+ +attempt 2 in \d+m\d+s +\S+Z 503 Service Unavailable`, exitsWith(t, 0, "webhooks", "list"))
		exitsWith(t, 0, "webhooks", "remove", "program")
		assert.NotContains(t, exitsWith(t, 0, "webhooks", "list"), "program")
		require.NoError(t, server.Signal(syscall.SIGTERM))
		assert.NoError(t, server.Wait())
	})
}

func TestBadWebhooksAreRefused(t *testing.T) {
	const url = "https://chat.example/" + hooktest.Hidden
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		t.Setenv("INTERLOCK_STORE", db.Address)
		exitsWith(t, 0, "import", folderOf(t, "people.csv", "key,name\njane,Jane Quill\n"))
		exitsWith(t, 0, "webhooks", "create", "taken", url)
		refused := func(status int, complaint string, args ...string) {
			printed := exitsWith(t, status, append([]string{"webhooks", "create"}, args...)...)
			assert.Contains(t, printed, complaint)
			assert.NotContains(t, printed, hooktest.Hidden)
		}
		for _, bad := range []string{"chat.example/", "ftp://chat.example/", "https:///", "https://chat.example:70000/", "https://chat.example/%zz", "https://chat.example/a b"} {
			refused(exitUsage, "a webhook's URL", "desk", bad+hooktest.Hidden)
		}
		refused(exitUsage, "a webhook's name", url, "desk")
		refused(exitUsage, "a webhook's name", "", url)
		refused(exitUsage, "--format", "desk", url, "--format", "xml")
		refused(exitUsage, "--types, item 2: a type is one of Company,", "desk", url, "--types", "Story,Job")
		refused(exitUsage, "--types, item 1", "desk", url, "--types", "")
		refused(exitUsage, "--about, item 1: an id is a type", "desk", url, "--about", "jane")
		refused(exitUsage, "--about, item 1", "desk", url, "--about", "")
		refused(exitUsage, "only a Company", "desk", url, "--about", "Maid:"+hooktest.Hidden)
		refused(exitUsage, "add one of Person, Employment, Ownership, Mention", "desk", url, "--about", "Person:jane", "--types", "Story")
		many := []string{"desk", url}
		for i := range 1001 {
			many = append(many, fmt.Sprint("--about=Person:", i))
		}
		refused(exitUsage, "at most 1000", many...)
		refused(exitFailed, `"taken" exists`, "taken", url)
		assert.Contains(t, exitsWith(t, exitFailed, "webhooks", "remove", "desk"), "no webhook has that name")
		assert.Regexp(t, `^NAME.*\ntaken +https://chat.example +json +0 +- +up to date +- +all +all\n$`, exitsWith(t, 0, "webhooks", "list"))
	})
}

func TestABackupHasTheWebhooksAndAnExportHasNone(t *testing.T) {
	t.Setenv("INTERLOCK_STORE", testdb.Embedded(t).Address)
	exitsWith(t, 0, "import", folderOf(t, "people.csv", "key,name\njane,Jane Quill\n"))
	receiver := createWebhook(t, "desk")
	exitsWith(t, 0, "import", folderOf(t, "people.csv", "key,name\nann,Ann Lind\n"))
	backup, export := filepath.Join(t.TempDir(), "copy.db"), filepath.Join(t.TempDir(), "export")
	exitsWith(t, 0, "backup", backup)
	exitsWith(t, 0, "export", export)
	files := must(filepath.Glob(filepath.Join(export, "*.*")))
	require.NotEmpty(t, files)
	for _, file := range files {
		assert.NotRegexp(t, hooktest.Hidden+"|whsec", string(must(os.ReadFile(file))))
	}
	startServing(t)
	startServing(t, "--store", backup)
	receiver.Await(2)
	assert.Equal(t, []string{"person.created ann"}, receiver.Gists())
}

func TestAWatchedPersonsErasureLeavesNoTraceInTheFile(t *testing.T) {
	db, server := serveIlka(t)
	t.Setenv("INTERLOCK_STORE", db.Address)
	receiver := createWebhook(t, "desk", "--about", "Person:erased-key")
	receiver.Answer(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, receiver.Got()[0].Body, http.StatusBadRequest)
	})
	server.ask("", `mutation { upsertPeople(inputs: [{key: "erased-key", skills: ["Lamplighter"]}]) { key } }`)
	rig.Await(t, "the failure", func() bool { return strings.Contains(exitsWith(t, 0, "webhooks", "list"), "400") })
	server.ask("", `mutation { erasePerson(key: "erased-key") }`)
	require.Zero(t, server.stop())
	assert.Empty(t, ilkasTraces(db))
	assert.Contains(t, exitsWith(t, 0, "webhooks", "list"), "(1 erased person)")
}

func TestAWebhookMayWatchWhoIsYetToCome(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		var secret, remarks strings.Builder
		args := []string{"webhooks", "create", "desk", "https://chat.example", "--about", "Person:jane", "--store", db.Address}
		require.Zero(t, run(t.Context(), args, console{&secret, &remarks}))
		assert.Contains(t, secret.String(), "whsec_")
		assert.Contains(t, remarks.String(), `no Person has the key "jane"`)
	})
}
