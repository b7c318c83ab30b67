VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
BUILD = CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X vcgen/verify.version=$(VERSION)'
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64
CASES ?= $(addprefix testdata/cases/,c csharp petsc)
DEMO = $(addprefix testdata/cases/petsc/,MatAYPX.acsl port.c port_fixed.c)

.PHONY: build solvers demo test test-petsc lint dist bench agree mutate clean

build:
	$(BUILD) -o bin/vcgen ./cmd/vcgen

solvers:
	@scripts/install-missing z3 cvc5

# The first port has a bug, so its run must exit with 1.
demo: build solvers
	cd testdata/cases/petsc && ../../../bin/vcgen MatAYPX.acsl port.c; test $$? = 1
	cd testdata/cases/petsc && ../../../bin/vcgen MatAYPX.acsl port_fixed.c

# The front ends are tested against gcc and Mono, and shards with GNU parallel.
test: solvers
	@scripts/install-missing parallel gcc mcs:mono-mcs mono:mono-runtime
	go test ./...

# PETSC_DIR is an install of PETSc with real scalars and MPI, such as conda-forge's.
test-petsc: solvers
	PETSC_DIR='$(PETSC_DIR)' go test -tags petsc -count=1 ./translate/petsc/conformance

lint:
	go vet ./...
	golangci-lint run ./...

dist: $(addprefix dist-,$(PLATFORMS))
	cd dist && sha256sum vcgen-$(VERSION)-* > SHA256SUMS

dist-%: NAME = vcgen-$(VERSION)-$*
dist-%:
	rm -rf dist/$(NAME) dist/$(NAME).zip
	mkdir -p dist/$(NAME)/examples
	GOOS=$(firstword $(subst -, ,$*)) GOARCH=$(lastword $(subst -, ,$*)) $(BUILD) -o dist/$(NAME)/ ./cmd/vcgen
	cp -R README.md CHANGELOG.md LICENSE docs dist/$(NAME)
	cp $(DEMO) dist/$(NAME)/examples
	cd dist && $(if $(filter windows-%,$*),zip -qr $(NAME).zip,tar -czf $(NAME).tar.gz) $(NAME)
	rm -rf dist/$(NAME)

# See docs/performance.md for the variables.
bench: build solvers
	go run ./bench/speed -vcgen bin/vcgen -abe '$(ABE)' -petsc '$(PETSC)' -petsc-include '$(PETSC_INCLUDE)' $(BENCHFLAGS)

# See docs/trust.md for these two.
agree: build solvers
	go run ./bench/agree -solvers '$(or $(SOLVERS),z3,cvc5)' $(CASES)

mutate: build solvers
	go run ./bench/mutate -abe '$(ABE)' $(BENCHFLAGS) $(CASES)

clean:
	rm -rf bin dist
