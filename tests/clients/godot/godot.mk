# The Godot addon and its demo, in the real engine.

GODOT_TESTS := tests/clients/godot
# The folders are listed too, so that taking a file away also counts as a change.
GODOT_SOURCES := $(shell find api/clients/godot $(GODOT_TESTS) -name .godot -prune -o -print)
GODOT := $(CLIENTS)/godot

.PHONY: lint-godot bench-godot

$(GODOT)/godot: $(GODOT_TESTS)/install.sh | client-packages
	$(GODOT_TESTS)/install.sh $(GODOT) $(BUILD)/godot-root

$(CLIENTS)/godot-driver: $(GODOT_SOURCES) $(GODOT)/godot
	PROWL_TEST_CLIENTS=$(CLIENTS) $(PYTHON) -B $(GODOT_TESTS)/engine.py
	install -m 755 $(GODOT_TESTS)/driver.sh $@

lint-clients: lint-godot

# Making the driver compiles every script, with GDScript's warnings as errors.
lint-godot: $(CLIENTS)/godot-driver | lint-packages
	shellcheck $(GODOT_TESTS)/*.sh

bench-godot: $(BUILD)/prowl $(CLIENTS)/godot-driver
	PROWL_TEST_CLIENTS=$(CLIENTS) PROWL_TEST_BINARY=$(abspath $(BUILD)/prowl) $(PYTHON) -B $(GODOT_TESTS)/bench.py
