# Building needs only Go. The tests also need Node.js and a C compiler for -race.
# Every other tool is pinned, and installed into lib/.

export PATH := $(CURDIR)/lib/bin:$(PATH)
# Property tests draw the same cases on every run. Another seed draws others.
export RAPID_SEED ?= 4337
FORGE := lib/bin/forge
GOVULNCHECK_VERSION := v1.10.0
GOLANGCI_VERSION := v2.15.0
GOLANGCI := lib/bin/golangci-lint-$(GOLANGCI_VERSION)

.PHONY: build postgresql chromium simulate soak bench bench-serve bench-soak test test-go test-contracts test-e2e tools bindings check-bindings lint fmt dist govulncheck

# The tests run the static binary that is released. Every other check but -race builds in the same way, so that
# the dependencies are compiled only once.
build check-bindings test-go test-e2e simulate lint: export CGO_ENABLED = 0

build:
	go build -o bin/lanes ./cmd/lanes

test: check-bindings test-contracts test-go test-e2e simulate

test-go: tools postgresql
	CGO_ENABLED=1 go test -race ./cmd/... ./internal/...
	go test ./internal/bundler -fork amsterdam -skip 'BundlesRepay|AFork'

test-contracts: tools
	$(FORGE) test

test-e2e: tools postgresql chromium
	go tool geth version
	go test -count=1 -parallel 12 $$(go list ./test/... | grep -v /simulation)

# It runs by itself, because a seed replays exactly only if other programs do not interrupt it.
simulate:
	go test -count=1 ./test/simulation

soak:
	go test -count=1 -timeout 0 ./test/simulation -seeds 50000

# One case: make bench CASE=Targets/tutorial. Only a full-scale run may redraw the chart.
CASE ?= .
SCALE ?= 1
RUNS ?= 3
bench: tools
	go test -C test/bench -run '^$$' -bench '$(CASE)' -benchtime 1x -timeout 0 -scale $(SCALE) -runs $(RUNS) \
		$(if $(filter 1,$(SCALE)),-chart ../../docs/throughput.svg)

bench-serve:
	$(MAKE) bench CASE=Serve

SOAK ?= 30m
bench-soak: tools
	go test -C test/bench -run '^$$' -bench Soak -benchtime 1x -timeout 0 -soak $(SOAK)

postgresql chromium:
	script/require.sh $@

tools: $(FORGE) lib/bin/anvil lib/bin/cast

lib/node_modules/.package-lock.json: lib/package-lock.json
	npm ci --prefix lib --ignore-scripts --no-audit --no-fund

# npm installs only this platform's binary. Linking it spares each run a Node.js wrapper.
$(FORGE) lib/bin/anvil lib/bin/cast: | lib/node_modules/.package-lock.json
	mkdir -p lib/bin
	cd lib/bin && ln -sf ../node_modules/@foundry-rs/$(@F)-*/bin/$(@F) $(@F) && chmod +x $(@F)

bindings: tools
	$(FORGE) build --skip 'test/forge/*' --skip script
	go run ./internal/contracts/gen

check-bindings: tools
	$(FORGE) build --skip 'test/forge/*' --skip script
	go run ./internal/contracts/gen -check

$(GOLANGCI):
	GOBIN=$(CURDIR)/lib/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
	mv lib/bin/golangci-lint $@

lint: tools $(GOLANGCI)
	$(GOLANGCI) run ./...
	go vet ./...
	$(FORGE) fmt --check

fmt: tools $(GOLANGCI)
	$(GOLANGCI) fmt ./...
	$(FORGE) fmt

dist:
	script/dist.sh

# Reads the Go vulnerability database over the network.
govulncheck:
	go run golang.org/x/vuln/cmd/govulncheck@$(GOVULNCHECK_VERSION) ./cmd/...
