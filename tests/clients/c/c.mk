C_PROGRAMS := $(CLIENTS)/c-example $(CLIENTS)/c-brawl $(CLIENTS)/c-bash

test-clients: $(C_PROGRAMS)

$(CLIENTS)/c-example: api/clients/c/example.c
$(CLIENTS)/c-brawl: tests/clients/c/brawl.c
$(CLIENTS)/c-bash: tests/clients/c/bash.c
$(C_PROGRAMS): api/clients/c/prowl.c api/clients/c/prowl.h | build-packages
	@mkdir -p $(@D)
	$(CC) -I. -g -Wall -Wextra $(WERROR) $(SANITIZERS) -o $@ $(filter %.c,$^) -lcurl -ljansson -lm
