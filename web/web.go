// Package web serves the explorer and GraphiQL from the bundles that were built before the binary was.
package web

import (
	"embed"
	"io/fs"
	"net/http"
	"net/url"
	"strings"

	"github.com/99designs/gqlgen/graphql/playground"
)

const (
	bundleDir = "dist/app"

	explorerPolicy = "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; " +
		"base-uri 'none'; form-action 'self'; frame-ancestors 'none'; style-src 'self'"
	// GraphiQL's dialogs add style elements, and its style sheet holds its fonts.
	graphiqlPolicy = explorerPolicy + " 'unsafe-inline'; font-src data:"
)

// A fresh clone's dist holds only a placeholder, without which this would not compile.
//
//go:embed all:dist examples unbuilt.html
var embedded embed.FS

// Handler serves the explorer at / and GraphiQL at /graphiql. Without bundles,
// it serves gqlgen's playground and a page that says how to get the explorer.
func Handler() http.Handler {
	return handler(embedded)
}

func handler(files fs.FS) http.Handler {
	mux := http.NewServeMux()
	if _, err := fs.Stat(files, bundleDir+"/index.html"); err != nil {
		mux.Handle("GET /{$}", page(files, "unbuilt.html", explorerPolicy))
		mux.Handle("GET /graphiql", stockPlayground())
		return mux
	}
	mux.Handle("GET /", page(files, bundleDir+"/index.html", explorerPolicy))
	mux.Handle("GET /graphiql", page(files, bundleDir+"/graphiql.html", graphiqlPolicy))
	mux.Handle("GET /icon.svg", page(files, bundleDir+"/icon.svg", explorerPolicy))
	mux.HandleFunc("GET /assets/{name}", func(w http.ResponseWriter, r *http.Request) {
		// An asset's name holds a hash of its content.
		serve(w, r, files, bundleDir+r.URL.Path, explorerPolicy, "public, max-age=31536000, immutable")
	})
	return mux
}

func page(files fs.FS, name, policy string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		serve(w, r, files, name, policy, "no-cache")
	}
}

func serve(w http.ResponseWriter, r *http.Request, files fs.FS, name, policy, caching string) {
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Cache-Control", caching)
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	http.ServeFileFS(w, r, files, name)
}

// stockPlayground opens with the examples, which it can be given only in its address.
func stockPlayground() http.HandlerFunc {
	stock := playground.Handler("Interlock", "/graphql", playground.WithGraphiqlPersistStateInURL(true))
	withExamples := "/graphiql?" + url.Values{"query": {strings.Join(Examples(), "\n")}}.Encode()
	return func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery == "" {
			http.Redirect(w, r, withExamples, http.StatusFound)
			return
		}
		stock(w, r)
	}
}

// Examples returns the queries that GraphiQL opens with. Each has an answer on the demo.
func Examples() []string {
	// Reading what is embedded cannot fail.
	names, _ := fs.Glob(embedded, "examples/*.graphql")
	queries := make([]string, len(names))
	for i, name := range names {
		query, _ := embedded.ReadFile(name)
		queries[i] = string(query)
	}
	return queries
}
