# make          builds build/prowl, and the engine alone as build/libprowl-engine.a
# make run      starts it; flags go in ARGS
# make test     unit tests, then end-to-end tests; pytest's flags go in ARGS
# make test-clients  the game clients, against the real service
# make test-studio   the studio, in Chromium
# make sanitize `make test` under AddressSanitizer and UndefinedBehaviorSanitizer
# make races    the tests that race threads, under ThreadSanitizer
# make soak     a million ticks, through which memory must stay flat
# make fuzz     each fuzzer for ten minutes; `make fuzz-replay` only replays the corpus
# make lint     the formatter's check and the linters; `make format` mends the layout
# make generate rewrites the files that come from api/openapi.yaml
# make bench    the benchmarks
# make image    the container image; `make image-check` also starts it
# make dist     a source archive
# make install  honours PREFIX and DESTDIR
#
# Each target first installs the system packages that it lacks.

PREFIX ?= /usr/local
BUILD ?= build
DEBUG_INFO ?= -g
CFLAGS ?= -O3 $(DEBUG_INFO) -flto=auto
# The system's Python is preferred, since the modules in system packages are installed for it.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
DATA ?= ../shared/data

# Fused multiply-adds would let one processor's answers differ from another's.
REQUIRED_FLAGS := -std=c11 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64 -I. -isystem $(BUILD) -pthread -ffp-contract=off -fno-math-errno -Wall -Wextra
COMPILE = $(CC) $(REQUIRED_FLAGS) $(WERROR) $(CPPFLAGS) $(CFLAGS)
# Recast's headers name each other without their folder.
RECAST_HEADERS ?= /usr/include/recastnavigation
CXX_FLAGS := -std=c++17 -I. -isystem $(RECAST_HEADERS) -ffp-contract=off -Wall -Wextra
ENGINE_LIBRARIES := -lgeos_c -lRecast -lstdc++ -lm
LIBRARIES := -lmicrohttpd -ljansson -lprotobuf-c -lsqlite3 -lnettle -lunistring -lcurl -lexpat -lz -lzstd $(ENGINE_LIBRARIES)
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

# The C and C++ sources in those folders and up to two levels below them, and the objects of those sources.
sources_in = $(wildcard $(foreach folder,$(1),$(foreach depth,* */* */*/*,$(folder)/$(depth).c $(folder)/$(depth).cpp)))
objects_of = $(patsubst %,$(BUILD)/%.o,$(basename $(1)))

ENGINE_ARCHIVE := $(BUILD)/libprowl-engine.a
ENGINE_OBJECTS := $(call objects_of,$(call sources_in,service))
SERVER_ARCHIVE := $(BUILD)/libprowl-server.a
SERVER_SOURCES := $(call sources_in,$(filter-out api/clients api/studio,$(wildcard api/*)) db)
EMBEDDED_OBJECTS := $(addprefix $(BUILD)/,embedded.o studio.o studio_libraries.o)
SERVER_OBJECTS := $(call objects_of,$(SERVER_SOURCES)) $(EMBEDDED_OBJECTS) $(BUILD)/tick.pb-c.o
MIGRATIONS := $(sort $(wildcard db/migrations/*.sql))
PRESETS := $(sort $(wildcard db/presets/*/*.json))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
API_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/api/test_*.c))
ALLOC_FAILURE_OBJECTS := $(call objects_of,$(call sources_in,tests/alloc_failure)) $(BUILD)/real_arena.o
PEER_OBJECTS := $(call objects_of,$(filter-out %/main.c,$(call sources_in,tests/peer)))
BENCH_OBJECTS := $(call objects_of,$(call sources_in,tests/bench))
C_FILES := $(wildcard $(addsuffix /*.[ch],service/* service/*/* api api/* api/*/* db tests/* tests/clients/c) service/*/*/*.cpp tests/*/*.cpp)
THREADED_TESTS := races replicas token_rotation stopping overload monitoring
TIDY_CHECKS := $(addprefix tidy/,$(filter-out %.h,$(C_FILES)))

export CC CPPFLAGS PYTHON
export PYTHONPATH := $(abspath tests/harness)

.PHONY: all run test sanitize races test-threads soak lint lint-dependencies tidy format bench install uninstall clean $(TIDY_CHECKS)
.PHONY: all-packages build-packages test-packages bench-packages lint-packages fuzz-packages
.DELETE_ON_ERROR:
.SECONDARY: $(BUILD)/tick.pb-c.c $(BUILD)/tick.pb-c.h

all: $(BUILD)/prowl $(ENGINE_ARCHIVE)

run: $(BUILD)/prowl
	$(BUILD)/prowl serve $(ARGS)

PYTEST = env PROWL_TEST_BINARY=$(abspath $(BUILD)/prowl) PROWL_TEST_DATA=$(abspath $(DATA)) \
	$(PYTHON) -B -m pytest -q -rs -p no:cacheprovider
# A worker for each processor. A file's tests stay together and in order, since they share a service. ARGS=-n0 runs no workers.
PARALLEL_PYTEST = $(PYTEST) -n auto --maxprocesses 8 --dist loadfile

test: $(BUILD)/prowl $(UNIT_TESTS) $(API_TESTS) $(BUILD)/alloc-failure $(BUILD)/detour-routes | test-packages
	@set -e; for test in $(UNIT_TESTS) $(API_TESTS) $(BUILD)/alloc-failure; do $$test; done
	$(PARALLEL_PYTEST) tests/e2e $(ARGS)

sanitize:
	$(MAKE) test BUILD=$(BUILD)/sanitize CFLAGS="-O1 $(DEBUG_INFO) -fno-omit-frame-pointer $(SANITIZERS)"

races:
	$(MAKE) test-threads BUILD=$(BUILD)/races CFLAGS="-O1 $(DEBUG_INFO) -fsanitize=thread"

# ThreadSanitizer cannot start under the widest randomising of addresses.
test-threads: $(BUILD)/prowl | test-packages
	TSAN_OPTIONS=halt_on_error=1 setarch -R $(PARALLEL_PYTEST) $(THREADED_TESTS:%=tests/e2e/test_%.py) $(ARGS)

soak: $(BUILD)/prowl | test-packages
	$(PYTEST) -s tests/soak $(ARGS)

lint: tidy lint-dependencies | lint-packages
	@clang-format --dry-run --Werror $(C_FILES)
	$(PYTHON) -m flake8 tests
	shellcheck .ci/run db/*.sh deploy/*.sh

lint-dependencies: $(BUILD)/api/main.o $(SERVER_OBJECTS) $(ENGINE_OBJECTS)
	@$(PYTHON) -B tests/lint/dependencies.py $(BUILD) $(filter-out tests/% api/clients/%,$(C_FILES))

tidy: $(TIDY_CHECKS)

# The analyser is a fifth faster with huge pages, and without the checks of C++ on files of C.
TIDY_C = --checks='-clang-analyzer-*cplusplus.*' -- $(REQUIRED_FLAGS)
TIDY_CXX = -- $(CXX_FLAGS)
$(TIDY_CHECKS): tidy/%: $(BUILD)/tick.pb-c.h | lint-packages
	@echo "tidy $*"
	@GLIBC_TUNABLES=glibc.malloc.hugetlb=1 clang-tidy --quiet $* $(if $(filter %.c,$*),$(TIDY_C),$(TIDY_CXX)) \
		-fno-caret-diagnostics $(CPPFLAGS)

format: | lint-packages
	@clang-format -i $(C_FILES)

bench: $(BUILD)/prowl $(BUILD)/bench
	$(BUILD)/bench $(BUILD)/prowl $(DATA)
	set -e; for script in hard_routes terrain crowds designing history overload; do \
		PROWL_TEST_DATA=$(abspath $(DATA)) $(PYTHON) -B tests/bench/$$script.py $(abspath $(BUILD)/prowl); done

install: $(BUILD)/prowl
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 $(BUILD)/prowl "$(DESTDIR)$(PREFIX)/bin/prowl"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/prowl"

clean:
	rm -rf $(BUILD)

# Each group of packages comes with the groups that it builds on.
test-packages: build-packages
bench-packages: test-packages
lint-packages: bench-packages
fuzz-packages: test-packages
all-packages build-packages test-packages bench-packages lint-packages fuzz-packages:
	@deploy/packages.sh $(@:-packages=)

$(ENGINE_ARCHIVE): $(ENGINE_OBJECTS)
$(SERVER_ARCHIVE): $(SERVER_OBJECTS)
$(ENGINE_ARCHIVE) $(SERVER_ARCHIVE):
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/prowl: $(BUILD)/api/main.o $(SERVER_OBJECTS) $(ENGINE_OBJECTS)
	@echo "link $@"
	@$(COMPILE) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

# These link the whole engine and nothing of the server. So a call from service/ into api/, db/ or one of their
# libraries fails here, in any build whose linker drops no unused code, such as that of `make sanitize`.
$(UNIT_TESTS): %: %.o $(BUILD)/tests/unit/harness.o $(ENGINE_ARCHIVE)
	@echo "link $@"
	@$(COMPILE) $(LDFLAGS) -o $@ -Wl,--whole-archive $^ -Wl,--no-whole-archive $(ENGINE_LIBRARIES) -lcmocka

$(addprefix $(BUILD)/tests/unit/test_,areas carve field_routes routes): $(BUILD)/tests/unit/random_layouts.o
$(BUILD)/tests/api/test_places: $(BUILD)/tests/unit/random_layouts.o
$(addprefix $(BUILD)/tests/unit/test_,field_routes routes): $(BUILD)/tests/unit/reference_routes.o
$(BUILD)/tests/unit/test_field_routes: $(BUILD)/tests/unit/reference_costs.o

$(API_TESTS): %: %.o $(BUILD)/tests/unit/harness.o $(SERVER_ARCHIVE) $(ENGINE_ARCHIVE)
	@echo "link $@"
	@$(COMPILE) $(LDFLAGS) -o $@ $^ $(LIBRARIES) -lcmocka

$(BUILD)/alloc-failure: $(ALLOC_FAILURE_OBJECTS) $(BUILD)/tests/unit/harness.o $(SERVER_OBJECTS) $(filter-out %/arena.o,$(ENGINE_OBJECTS))
	@echo "link $@"
	@$(COMPILE) $(LDFLAGS) -o $@ $^ $(LIBRARIES) -lcmocka

# The test of failed allocations wraps the arena, so it needs the real functions under other names.
$(BUILD)/real_arena.o: service/base/arena.c $(BUILD)/service/base/arena.o
	@$(COMPILE) -Darena_alloc=real_arena_alloc -Darena_defer=real_arena_defer -c -o $@ $<

$(BUILD)/detour-routes: $(BUILD)/tests/peer/main.o $(PEER_OBJECTS) $(SERVER_ARCHIVE) $(ENGINE_ARCHIVE)
	@echo "link $@"
	@$(COMPILE) $(LDFLAGS) -o $@ $^ $(LIBRARIES) -lDetour

$(BUILD)/bench: $(BENCH_OBJECTS) $(PEER_OBJECTS) $(SERVER_ARCHIVE) $(ENGINE_ARCHIVE)
	@echo "link $@"
	@$(COMPILE) $(LDFLAGS) -o $@ $^ $(LIBRARIES) -lDetour -lDetourCrowd -lDetourTileCache

$(UNIT_TESTS:=.o) $(API_TESTS:=.o) $(ALLOC_FAILURE_OBJECTS) $(BUILD)/tests/unit/harness.o: | test-packages
$(BENCH_OBJECTS): | bench-packages
$(call objects_of,$(filter-out service/% tests/unit/% %.h,$(C_FILES))): $(BUILD)/tick.pb-c.h

$(BUILD)/%.o: %.c Makefile | build-packages
	@mkdir -p $(@D)
	@echo "compile $<"
	@$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/%.o: %.cpp Makefile | build-packages
	@mkdir -p $(@D)
	@echo "compile $<"
	@$(CXX) $(CXX_FLAGS) $(WERROR) $(CPPFLAGS) -O2 $(DEBUG_INFO) -MMD -MP -c -o $@ $<

# The folders are listed too, so that taking a file away also counts as a change.
$(BUILD)/embedded.c: Makefile db/embed.sh $(MIGRATIONS) $(PRESETS) db/preset_versions.txt $(BUILD)/openapi.json db/migrations $(wildcard db/presets/*)
	@{ db/embed.sh MIGRATIONS $(MIGRATIONS) && db/embed.sh PRESETS $(PRESETS) && \
		db/embed.sh PRESET_VERSIONS db/preset_versions.txt && db/embed.sh OPENAPI $(BUILD)/openapi.json; } >$@

$(BUILD)/openapi.json: api/openapi.yaml Makefile | build-packages
	@mkdir -p $(@D)
	@$(PYTHON) -c 'import json, sys, yaml; json.dump(yaml.safe_load(sys.stdin.buffer), sys.stdout, separators=",:")' <$< >$@

# To protobuf-c a string ends at its first NUL. As bytes, which are the same on the wire, none is cut short unseen.
$(BUILD)/%.pb-c.c $(BUILD)/%.pb-c.h: api/%.proto Makefile | build-packages
	@mkdir -p $(@D)
	@sed -E 's/^( *(repeated )?)string /\1bytes /' $< >$(BUILD)/$*.proto
	@protoc --proto_path=$(BUILD) --c_out=$(BUILD) $(BUILD)/$*.proto

$(EMBEDDED_OBJECTS): db/embedded.h
$(EMBEDDED_OBJECTS) $(BUILD)/tick.pb-c.o: %.o: %.c Makefile | build-packages
	@$(COMPILE) -c -o $@ $<

include api/studio/studio.mk api/generate/generate.mk deploy/deploy.mk tests/fuzz/fuzz.mk
# The image's sources leave out these two.
-include tests/clients/clients.mk tests/studio/studio.mk
-include $(patsubst %,$(BUILD)/%.d,$(basename $(filter-out %.h,$(C_FILES))))
