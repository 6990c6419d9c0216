# The front door. CMake does the building, and scripts/need installs the packages that are missing.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
BUILD = cmake --build $(1) --parallel $(JOBS)
MAKEFLAGS += --no-print-directory

.PHONY: all run test lint docs dist python js web fuzz soak bench check-api check-install check-portable check-python check-web clean

all:
	@scripts/need program
	@cmake -S . -B build -DROAM_PROGRAM=ON -DCMAKE_BUILD_TYPE=Release --log-level=WARNING
	@$(call BUILD,build)

run: all
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; then build/roam; else \
	    build/roam render -o build/level.png && echo "There is no display, so the picture is in $(CURDIR)/build/level.png"; fi

test:
	@scripts/need program test
	@cmake -S . -B build/test -DROAM_TESTS=ON -DROAM_SANITIZE=ON -DCMAKE_BUILD_TYPE=Debug \
	    -DCMAKE_C_FLAGS_DEBUG='-O1 -g1' --log-level=WARNING
	@$(call BUILD,build/test)
	@ctest --test-dir build/test --parallel $(JOBS) --output-on-failure --no-tests=error

lint: python
	@scripts/need program test lint peers python-test
	@cmake -S . -B build/lint -DROAM_TESTS=ON -DROAM_STRICT=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON --log-level=WARNING
	@$(call BUILD,build/lint) --target roam_program
	@cmake -S bench -B build/lint/bench -DCMAKE_EXPORT_COMPILE_COMMANDS=ON --log-level=WARNING
	@scripts/lint build/lint
	@scripts/lint-scripts
	@scripts/lint-python
	@scripts/need web
	@scripts/lint-js

docs: all
	@scripts/option-tables build/roam
	@scripts/man-page

dist:
	@scripts/need dist
	@scripts/dist

python:
	@scripts/need python
	@scripts/python

js:
	@scripts/need web
	@scripts/js

web: js
	@scripts/web

fuzz:
	@scripts/need program fuzz
	@scripts/fuzz

SEED ?= 1
FRAMES ?= 1000000
soak:
	@scripts/need program test
	@cmake -S . -B build/soak -DROAM_TESTS=ON -DCMAKE_BUILD_TYPE=Release --log-level=WARNING
	@$(call BUILD,build/soak) --target soak
	@build/soak/tests/soak $(SEED) $(FRAMES) $(LEVELS)

bench: all
	@scripts/need peers bench
	@xvfb-run -a -s "-screen 0 1280x1024x24" bench/run

check-api: all
	@scripts/need test guard
	@scripts/check-layers
	@scripts/check-api
	@scripts/check-compat
	@scripts/option-tables build/roam --check
	@scripts/check-doc-code
	@scripts/check-doc-links
	@scripts/check-guards

check-install: all
	@scripts/need guard install
	@scripts/check-install

check-portable:
	@scripts/need program test guard portable
	@scripts/check-portable
	@scripts/check-arm-mesh

check-python: all python
	@scripts/need python-test
	@scripts/check-python

check-web: all
	@scripts/need web browser
	@scripts/check-gltf
	@scripts/check-web

clean:
	rm -rf build
