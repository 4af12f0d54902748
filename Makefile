BINDIR ?= $(HOME)/.local/bin

PNPM := npx --yes pnpm@10.34.9
GOLANGCI_VERSION := v2.15.0
GOLANGCI := .tools/golangci-lint-$(GOLANGCI_VERSION)
GENERATED := sdk/src/protocol/wire.gen.ts
PACKAGES := node_modules/.modules.yaml
MODULE := github.com/lavish-editor/lavish
BOARD := chrome/whiteboard
AXI := .tools/axi/node_modules/.bin/lavish-axi

.PHONY: build run install dist generate format lint check test test-go test-unit chromium test-browser test-tailnet test-firefox test-install test-compat test-skills vet-platforms soak fuzz bench screenshot clean

build: $(BOARD)/dist/main.js
	go build -tags whiteboard -o bin/lavish ./cmd/lavish

run: build
	bin/lavish examples/plan.html --reopen

install: build
	mkdir -p "$(BINDIR)"
	install -m 755 bin/lavish "$(BINDIR)/lavish"
	ln -sf lavish "$(BINDIR)/lavish-axi"

# REGISTRY and RELEASES name where `lavish update` is to ask.
dist: $(BOARD)/dist/main.js
	rm -rf dist
	go run ./packaging -registry "$(REGISTRY)" -releases "$(RELEASES)"

generate:
	go generate ./...
	cp playbooks/lavish.css examples/

format: $(GOLANGCI) $(PACKAGES)
	$(GOLANGCI) fmt
	$(PNPM) exec biome check --write

# The import rule is in .golangci.yml for Go and in biome.json for TypeScript.
lint: $(GOLANGCI) $(PACKAGES) $(BOARD)/$(PACKAGES)
	$(GOLANGCI) run
	$(PNPM) exec biome ci --error-on-warnings
	$(PNPM) exec tsc
	$(PNPM) exec tsc -p $(BOARD)
	$(PNPM) exec tsc -p packaging
	go mod tidy -diff
	@before=$$(cat $(GENERATED)) && go generate ./... && test "$$before" = "$$(cat $(GENERATED))" \
		|| { echo "$(GENERATED) was out of date: commit it as it is now"; exit 1; }

# The quick check before a commit: no browser, no race detector, and no test that starts many servers.
check: lint test-unit
	RAPID_SEED=1 go test -short ./...

test: test-go test-unit test-browser

# These packages start no goroutine, and their tests are many times slower under the race detector. So is the measure
# of accuracy, though the rest of its package needs the detector.
SEQUENTIAL := $(addprefix $(MODULE)/internal/,review agent/toon page/changes page/markdown)

# The TOON tests compare with the reference encoder, which is an npm package, and the layout audit runs in a browser.
test-go: chromium
	RAPID_SEED=1 go test $(SEQUENTIAL)
	go test -run PlacementAccuracy ./internal/page/compare
	RAPID_SEED=1 go test -race -skip PlacementAccuracy $(filter-out $(SEQUENTIAL),$(shell go list ./...))

test-unit: $(PACKAGES)
	$(PNPM) exec vitest run chrome/test sdk/test $(BOARD)/test

chromium: $(PACKAGES)
	PNPM="$(PNPM)" scripts/ensure-chromium

test-browser: build chromium
	scripts/ensure-nginx
	go build -o bin/lavish-plain ./cmd/lavish
	go build -o bin/lavish-next -ldflags '-X $(MODULE)/internal/protocol.Version=0.10.0' ./cmd/lavish
	$(PNPM) --dir e2e exec playwright test

# Builds the real tailscaled, and needs root on Linux.
test-tailnet: build
	cd e2e/tailnet && go test -count=1 -v .

test-firefox: build $(PACKAGES)
	scripts/ensure-firefox
	go build -o bin/lavish-plain ./cmd/lavish
	$(PNPM) --dir e2e exec playwright test --config firefox.config.js

test-install: $(BOARD)/dist/main.js
	LAVISH_TEST_INSTALL=1 go test -count=1 ./packaging

# Runs the real lavish-axi beside ours.
test-compat: build chromium $(AXI)
	ln -sf lavish bin/lavish-axi
	$(PNPM) --dir e2e exec playwright test --config compat/playwright.config.js

SEED ?= 1
soak:
	SOAK_NOTES=10000 SOAK_SEED=$(SEED) go test -count=1 -v -run Soak ./cmd/lavish

FUZZTIME ?= 20s
fuzz:
	scripts/fuzz $(FUZZTIME)

vet-platforms:
	scripts/vet-platforms

# The installer wants Node 22, which npx fetches.
test-skills:
	scripts/check-skills

PAGE ?= .tools/plan.html
bench: build chromium $(AXI)
	node e2e/bench/plan.js >.tools/plan.html
	go run ./bench bin/lavish $(dir $(AXI)) "$(PAGE)"
	go test ./internal/page/export -run NONE -bench Growth
	go test ./internal/page/served -run NONE -bench LargeIndex
	node e2e/bench/compare.js "$(PAGE)"
	node e2e/bench/growth.js

screenshot: build $(PACKAGES)
	node e2e/screenshot.js docs/review.png

clean:
	rm -rf bin dist .tools node_modules e2e/node_modules e2e/test-results $(BOARD)/node_modules $(BOARD)/dist

$(PACKAGES): package.json e2e/package.json pnpm-lock.yaml
	$(PNPM) install --frozen-lockfile
	touch $@

$(BOARD)/$(PACKAGES): $(BOARD)/package.json $(BOARD)/pnpm-lock.yaml
	cd $(BOARD) && $(PNPM) install --frozen-lockfile --ignore-scripts
	touch $@

$(BOARD)/dist/main.js: $(BOARD)/$(PACKAGES) $(BOARD)/build.go $(BOARD)/notices.go $(BOARD)/renderer.go $(wildcard $(BOARD)/src/*)
	go run ./$(BOARD)/build

$(GOLANGCI):
	GOBIN="$(CURDIR)/.tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
	mv .tools/golangci-lint $@

# lavish-axi needs Node 22, and its whiteboard this Mermaid.
$(AXI):
	npm install --silent --no-audit --prefix .tools/axi node@22 lavish-axi@0.1.71 mermaid@11.15.0
