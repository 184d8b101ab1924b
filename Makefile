INPUT ?= examples/proteins.faa
OUTDIR ?= results
PROFILE ?=
ARGS ?=
PYTHON ?= python3

BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --constraint containers/constraints.txt
SEARCH_PROGRAMS := psiblast:ncbi-blast+ mmseqs:mmseqs2 diamond:diamond-aligner

# Paths reach the shell through the environment, so make and the shell expand nothing in them.
override INPUT := $(value INPUT)
override OUTDIR := $(value OUTDIR)
export INPUT OUTDIR

.PHONY: run setup test lint test-setup galaxy test-galaxy test-slurm

run: setup
	$(if $(findstring docker,$(PROFILE)),setup/with-docker) $(BIN)/nextflow run main.nf \
		$(if $(PROFILE),-profile $(PROFILE)) --input "$$INPUT" --outdir "$$OUTDIR" $(ARGS)

setup: .venv/.installed $(BIN)/nextflow
	@setup/need $(SEARCH_PROGRAMS) || echo "Without those, only the esm and bayes methods run"

test: test-setup
	setup/with-docker $(BIN)/pytest $(ARGS)

lint: .venv/.test-installed $(BIN)/nextflow
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/nextflow lint main.nf nextflow.config workflows modules conf

test-setup: .venv/.test-installed $(BIN)/nextflow
	setup/need $(SEARCH_PROGRAMS) mkdssp:dssp tbl2asn:ncbi-tools-bin chromium:chromium

galaxy: setup .venv/galaxy/.installed
	$(BIN)/python galaxy/server.py $(ARGS)

test-galaxy: test-setup .venv/galaxy/.installed
	setup/with-docker $(BIN)/pytest -m galaxy $(ARGS)

test-slurm: test-setup
	setup/need slurmctld:slurm-wlm munged:munge
	$(BIN)/pytest -m slurm $(ARGS)

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv

.venv/.installed: pyproject.toml containers/constraints.txt | $(BIN)/uv
	$(INSTALL) --editable .
	touch $@

.venv/.test-installed: .venv/.installed
	$(INSTALL) --editable '.[test]'
	touch $@

$(BIN)/nextflow: setup/nextflow setup/pom.xml | $(BIN)/uv
	setup/install-nextflow .venv

# Galaxy and Planemo pin libraries that conflict with ours, and with each other's.
.venv/galaxy/.installed: | $(BIN)/uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/galaxy
	$(BIN)/uv pip install --quiet --python .venv/galaxy galaxy==26.1.1
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/planemo
	$(BIN)/uv pip install --quiet --python .venv/planemo planemo
	touch $@
