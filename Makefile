export CGO_ENABLED = 0
# A cache shared with another checkout replays findings under that checkout's
# paths, which the exclusions in .golangci.yml do not match.
export GOLANGCI_LINT_CACHE = $(CURDIR)/.tools/lint-cache
# Property tests draw the same cases each time. RAPID_SEED=0 draws new ones.
export RAPID_SEED ?= 1
# .ci/need puts Node.js here where the machine's is too old.
export PATH := $(CURDIR)/.tools/conda-nodejs/bin:$(PATH)

MODULES = $$(go list -m -f '{{.Dir}}/...')
NPM_BIN = e2e/node_modules/.bin

.PHONY: build demo test test-slow race lint lint-go lint-js schemas goldens samples bench wild dist

build: ## all binaries, into bin/
	go build -o bin/ ./...

demo: ## a blueprint of the built-in app in blueprints/demo, and its scaffold in blueprints/demo-app
	.ci/need browser
	go build -o bin/ ./extract-blueprint ./blueprint-scaffold
	bin/extract-blueprint --demo
	rm -rf blueprints/demo-app
	bin/blueprint-scaffold blueprints/demo --out-dir blueprints/demo-app

# The end-to-end tests run binaries, which Go's test cache cannot see change.
test: build
	.ci/need browser npm linter
	go test -count=1 -vet=off work

test-slow: build ## also the tests on real sites, real apps and many npm packages
	.ci/need browser npm linter
	ESB_REAL_SITES=$${ESB_REAL_SITES:-$(CURDIR)/.tools/sites} go test -count=1 -vet=off -p 1 -timeout 90m work

race: ## the tests, and the binaries that they run, under the race detector
	.ci/need browser npm
	CGO_ENABLED=1 go test -count=1 -race -timeout 30m work

lint: lint-go lint-js

lint-go:
	.ci/need linter actionlint
	go vet work
	.tools/bin/golangci-lint run $(MODULES)
	.tools/bin/actionlint

lint-js:
	.ci/need npm
	$(NPM_BIN)/eslint --config e2e/eslint.config.js --max-warnings 0 internal
	$(NPM_BIN)/tsc --checkJs --project e2e

schemas: ## rewrites schemas/ from the Go structs
	ESB_UPDATE_SCHEMAS=1 go test -count=1 -run Schema ./internal/...

goldens: ## rewrites the golden files; it refuses a method's new output under its old revision
	ESB_UPDATE_GOLDENS=1 go test -count=1 -vet=off -run Golden $$(dirname $$(git ls-files -co 'internal/*golden_test.go') | sed 's|^|./|')

# The old recordings are checked first, so that new ones cannot hide a change of method.
samples: goldens ## records the sites of testdata/samples anew, or only SAMPLE
	.ci/need browser
	ESB_RECORD_SAMPLES=1 go test -count=1 -vet=off -run 'TestRecord/$(SAMPLE)' ./e2e/record
	$(MAKE) goldens

bench: build ## the figures of docs/benchmarks.md
	.ci/need browser npm
	.ci/bench

wild: ## each site in the folder SITES, from URL to project to score; ARGS=-h lists the flags
	.ci/need browser
	go build -o bin/ ./extract-blueprint ./blueprint-scaffold ./blueprint-compare
	go run ./e2e/wild -sites '$(SITES)' $(ARGS)

dist: ## release archives and their checksums, into dist/
	.ci/dist
