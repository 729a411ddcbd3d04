GO ?= go
BROWSERS ?= chromium,firefox
FUZZTIME ?= 30s
# The folder of the 7x6 tablebase, for the long checks.
TABLEBASES ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/bitply
STATICCHECK := honnef.co/go/tools/cmd/staticcheck@v0.8.2
PROGRAMS := ./cmd/hex ./cmd/dc3 ./cmd/arena
PLATFORMS := solaris/amd64 illumos/amd64 linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
# These also get an archive of compiled tests and benchmarks.
TEST_PLATFORMS := solaris/amd64
RELEASE := -ldflags=-s

export CGO_ENABLED := 0
export GOFLAGS += -trimpath
export MATRIC

.PHONY: build sample test test-race test-page test-packages test-training test-7x6 test-long test-qemu \
	test-proof test-kernels test-avx512 fuzz bench profile pgo lint lint-scripts lint-python cross dist submission hand-in record clean

build:
	$(GO) build -o bin/ $(PROGRAMS)

sample: build
	bin/hex < docs/sample-request.txt

test:
	$(GO) test -timeout 30m ./...

test-race:
	CGO_ENABLED=1 $(GO) test -timeout 30m -race -short ./...

test-page:
	$(GO) test -count 1 -timeout 30m ./cmd -run InABrowser -browsers '$(BROWSERS)'

test-packages: hand-in
	.release/check.sh
	.release/check-hand-in.sh

test-training:
	$(GO) test -count 1 ./hex/selfplay -python python3

test-7x6: build
	bin/dc3 solve -board 7x6 -tablebase-dir '$(TABLEBASES)'
	$(GO) test -count 1 ./dc3/tablebase ./dc3/engine ./dc3/review -large '$(TABLEBASES)'

test-long: test-7x6
	$(GO) test -count 1 -timeout 0 -v ./dc3/engine -thorough -large '$(TABLEBASES)'
	$(GO) test -count 1 -timeout 0 -v ./hex/internal/core/side11 -thorough

test-proof:
	$(GO) run ./cmd/gen hex-strategy verify hex/internal/strategy/9x9.strategy

test-qemu: build
	bin/dc3 solve -board 7x6 -tablebase-dir '$(TABLEBASES)'
	.release/emulate.sh arm64 aarch64 '$(TABLEBASES)'
	.release/emulate.sh s390x s390x '$(TABLEBASES)'

# The network's kernels on processors unlike this one. Naming each kernel shows that it ran.
test-kernels: emulated = $(GO) test -count 1 -vet=off -short ./hex/internal/neural -exec
test-kernels:
	GOARCH=arm64 BITPLY_KERNEL=neon-dot $(emulated) 'qemu-aarch64 -cpu neoverse-n1'
	GOARCH=arm64 BITPLY_KERNEL=neon $(emulated) 'qemu-aarch64 -cpu cortex-a53'
	GOARCH=amd64 GOAMD64=v1 BITPLY_KERNEL=sse2 $(emulated) 'qemu-x86_64 -cpu Opteron_G1'

test-avx512:
	.release/avx512.sh '$(LINUX)' -test.short

fuzz:
	@grep -ro --include '*_test.go' '^func Fuzz[A-Za-z]*' . | while IFS=': ' read -r file _ name; do \
		$(GO) test "$$(dirname "$$file")" -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x || exit 1; \
	done

# One package at a time, so that no benchmark shares the cores.
bench:
	$(GO) test -p 1 -run '^$$' -bench '$(or $(BENCH),.)' -count $(or $(COUNT),1) ./...

profile: build
	for game in hex dc3; do \
		bin/$$game bench -cpuprofile bin/$$game.prof && $(GO) tool pprof -top -nodecount 15 bin/$$game.prof || exit 1; \
	done

# Hex has no profile to build from: it speeds neither the assembly nor the solver. Naming the binary keeps
# its full path out of the file.
pgo: build
	rm -f bin/pgo?.prof
	for run in 1 2 3 4 5 6 7 8; do bin/dc3 bench -cpuprofile bin/pgo$$run.prof >/dev/null || exit 1; done
	$(GO) tool pprof -proto -output cmd/dc3/default.pgo bin/dc3 bin/pgo?.prof

lint:
	@unformatted=$$(gofmt -l .) && [ -z "$$unformatted" ] || { echo "gofmt: $$unformatted"; exit 1; }
	$(GO) vet ./...
	GOOS=solaris GOARCH=amd64 $(GO) vet ./...
	$(GO) run $(STATICCHECK) ./...
	GOARCH=arm64 $(GO) vet ./hex/internal/neural
	cd hex/internal/neural/gen && $(GO) vet . && $(GO) run $(STATICCHECK) .
	@$(GO) run -C hex/internal/neural/gen . | cmp -s - hex/internal/neural/kernel_amd64.s || \
		{ echo 'kernel_amd64.s is stale: run go generate ./hex/internal/neural'; exit 1; }

lint-scripts:
	oxlint --deny-warnings -c .ci/oxlint.json bitboard/view */*/page
	tsc -p .ci

lint-python:
	cd hex/selfplay && ruff check --no-cache && ruff format --no-cache --check && mypy --strict --untyped-calls-exclude torch --cache-dir /dev/null *.py

cross: $(PLATFORMS:%=cross/%)

cross/%: export GOOS = $(*D)
cross/%: export GOARCH = $(*F)
cross/%: folder = bin/$(*D)-$(*F)
cross/%:
	rm -rf $(folder)
	GOAMD64=v1 $(GO) build $(RELEASE) -o $(folder)/ $(PROGRAMS)
	@case $* in solaris/amd64|linux/amd64) GOAMD64=v3 $(GO) build $(RELEASE) -o $(folder)/v3/ ./cmd/hex ./cmd/dc3;; esac

dist: cross
	.release/dist.sh '$(PLATFORMS)' '$(filter $(PLATFORMS),$(TEST_PLATFORMS))'

submission:
	@case "$$MATRIC" in ''|*[!ABCDEFGHIJKLMNOPQRSTUVWXYZ0-9]*) echo 'MATRIC must be capitals and digits: make submission MATRIC=U012345X' >&2; exit 2;; esac
	for platform in solaris-amd64 linux-amd64 linux-arm64; do \
		GOOS=$${platform%-*} GOARCH=$${platform#*-} GOAMD64=v1 $(GO) build $(RELEASE) -o bin/submission/hex-$$platform ./cmd/hex || exit 1; \
	done
	.release/submission.sh

hand-in: build
	.release/hand-in.sh bin/dc3

record:
	.release/record.sh

clean:
	rm -rf bin dist
