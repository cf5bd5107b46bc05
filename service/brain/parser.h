// Compiles an expression's text.
#pragma once

#include "service/brain/scanner.h"

enum { MAX_EXPRESSION_BYTES = 1024 };

// `text` is at most MAX_EXPRESSION_BYTES long. The expression lives in `arena`.
Expression parser_compile(Work *work, Arena *arena, Scope *scope, const char *text, ParseErrors *errors);
