// Reads a token from its variable or its file. No message ever has a token in it.
#pragma once

#include "api/cli/options.h"

enum { MAX_TOKEN_BYTES = 4096 };

typedef struct {
    char text[MAX_TOKEN_BYTES + 1]; // "" if there is none
} Token;

// By the flag that names its file. False if it printed why not.
bool tokens_read(const Options *options, Flag flag, Token *token);
