GO ?= go
CHROMIUM ?= chromium
# The folder of the 7x6 tablebase, for the long checks.
TABLEBASES ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/bitply
STATICCHECK := honnef.co/go/tools/cmd/staticcheck@v0.8.2
PLATFORMS := solaris/amd64 illumos/amd64 linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64

export CGO_ENABLED := 0

.PHONY: build sample test test-race test-page test-7x6 test-long bench lint cross clean

build:
	$(GO) build -o bin/ ./cmd/...

sample: build
	bin/hex < docs/sample-request.txt

test:
	$(GO) test ./...

test-race:
	CGO_ENABLED=1 $(GO) test -race -short ./...

test-page:
	$(GO) test -count 1 ./cmd -run PageInABrowser -chromium '$(CHROMIUM)'

test-7x6: build
	bin/dc3 solve -board 7x6 -tablebase-dir '$(TABLEBASES)'
	$(GO) test -count 1 ./dc3/tablebase ./dc3/engine -large '$(TABLEBASES)'

test-long: test-7x6
	$(GO) test -count 1 -timeout 0 -v ./dc3/engine -thorough -large '$(TABLEBASES)'
	$(GO) test -count 1 -timeout 0 -v ./hex/internal/solver -thorough

# One package at a time, so that no benchmark shares the cores.
bench:
	$(GO) test -p 1 -run '^$$' -bench '$(or $(BENCH),.)' -count $(or $(COUNT),1) ./...

lint:
	@unformatted=$$(gofmt -l .) && [ -z "$$unformatted" ] || { echo "gofmt: $$unformatted"; exit 1; }
	$(GO) vet ./...
	GOOS=solaris GOARCH=amd64 $(GO) vet ./...
	$(GO) run $(STATICCHECK) ./...

cross: $(PLATFORMS:%=cross/%)

# Two packages can share a name, so test binaries are named by their whole path.
cross/%:
	GOOS=$(*D) GOARCH=$(*F) $(GO) build -trimpath -o bin/$(*D)-$(*F)/ ./cmd/...
	@case $(*D) in solaris|illumos|linux) \
		for package in $$($(GO) list -f '{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}{{end}}' ./...); do \
			GOOS=$(*D) GOARCH=$(*F) $(GO) test -c -trimpath -o bin/$(*D)-$(*F)/tests/$$(echo $${package#bitply/} | tr / -).test $$package || exit 1; \
		done;; \
	esac

clean:
	rm -rf bin
