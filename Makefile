VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PREFIX  ?= $(HOME)/.local
GOOS    ?= $(shell go env GOOS)
GOARCH  ?= $(shell go env GOARCH)
BUILD   := CGO_ENABLED=0 go build -ldflags '-s -w -X main.version=$(VERSION)'
ARCHIVE := interlock-$(VERSION)-$(GOOS)-$(GOARCH)

# The tag leaves gRPC's xDS out of Google's storage client, in the tests as in the binary.
export GOFLAGS += -tags=disable_grpc_modules

.PHONY: run build web install dist neo4j test test-interop test-web test-clients drills bench lint generate

run: build ## Serve the demo
	./interlock serve --demo

build: web ## Build ./interlock
	$(BUILD) -o interlock ./cmd/interlock

install: build ## Install into PREFIX/bin
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install interlock '$(DESTDIR)$(PREFIX)/bin/interlock'

dist: web ## Build a static binary in an archive under dist/
	mkdir -p dist/$(ARCHIVE)
	GOOS=$(GOOS) GOARCH=$(GOARCH) $(BUILD) -trimpath -o dist/$(ARCHIVE)/interlock ./cmd/interlock
	cp -R README.md CHANGELOG.md schema.graphqls docs dist/$(ARCHIVE)/
	cp domain/names/lists/LICENSE dist/$(ARCHIVE)/word-lists.LICENSE
	tar -C dist -czf dist/$(ARCHIVE).tar.gz $(ARCHIVE)
	rm -r dist/$(ARCHIVE)

ifeq ($(shell command -v npm),)
web:
	@echo "Node.js is not installed: building without the explorer."
else
web: .cache/web.built
endif

.cache/web.built: web/node_modules schema.graphqls $(shell find web/src web/examples -type f 2>/dev/null) $(wildcard web/*.html web/*.ts)
	npm --prefix web run build
	mkdir -p .cache && touch $@

%/node_modules: %/package-lock.json
	npm --prefix $* ci --no-audit --no-fund
	touch $@

neo4j: ## Run a Neo4j server on loopback
	scripts/neo4j.sh serve

test: ## Run the Go tests with the race detector, on Neo4j too where Java and Maven are present
	scripts/test.sh

test-interop: .cache/interop-venv ## Exchange files with Ladybug, DuckDB, PySpark, GraphFrames, dbt and Neo4j's importer
	scripts/s3server.sh available || scripts/s3server.sh install
	PATH="$(CURDIR)/.cache/interop-venv/bin:$$PATH" INTERLOCK_TEST_REQUIRE_NEO4J=1 INTERLOCK_TEST_REQUIRE_S3=1 \
		scripts/neo4j.sh with scripts/s3server.sh with go test -tags interop,disable_grpc_modules -count=1 -timeout 30m -v -run Interop ./internal/export ./examples

test-web: build ## Walk through the explorer in Chromium, and edit on both stores
	INTERLOCK_TEST_REQUIRE_NEO4J=1 scripts/neo4j.sh with npm --prefix web run e2e

test-clients: build examples/clients/node_modules .cache/clients-venv ## Run the client examples, the HTTP audit and the schema check
	examples/clients/test/run.sh

drills: build ## Crash, starve and crowd the server; DRILL=Name picks some
	scripts/neo4j.sh with go test -tags drill,disable_grpc_modules -count=1 -timeout 120m -v -run '$(DRILL)' ./drills $(if $(SEEDS),-seeds $(SEEDS))

bench: build bench/peers/node_modules .cache/bench-venv ## Measure Interlock beside its peers; BENCH=--help lists the options
	go run ./bench $(BENCH)

.cache/interop-venv: internal/export/testdata/requirements.txt
.cache/clients-venv: examples/clients/python/requirements.txt
.cache/bench-venv: bench/peers/requirements.txt
.cache/interop-venv .cache/clients-venv .cache/bench-venv:
	python3 -m venv $@
	$@/bin/pip install --quiet --requirement $<
	touch $@

lint: web/node_modules bench/peers/node_modules ## Run the linters and type checkers
	go vet ./...
	golangci-lint run
	npm --prefix web run check
	cd bench/peers && npx tsc

generate: ## Regenerate graph/ from schema.graphqls
	go generate ./graph
