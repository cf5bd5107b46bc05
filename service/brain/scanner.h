// Reads the tokens of an expression, and collects its terms and errors. After a syntax error the text counts
// as ended, so every loop finishes.
#pragma once

#include "service/brain/scope.h"

#define DIGITS "0123456789"
#define SPACES " \t\r\n"

typedef struct {
    const char *message;
    int column; // from 1
    enum { PARSE_ERROR_SYNTAX, PARSE_ERROR_UNKNOWN_NAME, PARSE_ERROR_MISPLACED } kind;
} ParseError;

typedef LIST(ParseError) ParseErrors;

typedef struct {
    Work *work;
    Arena *arena;
    Scope *scope;
    const char *text, *next;
    const char *usage; // an example call of the function whose arguments are being read, or NULL
    LIST(Term) terms;
    ParseErrors *errors;
    bool has_failed;
} Parser;

// These return the index of a term.
int scanner_add(Parser *parser, Term term);
int scanner_fail(Parser *parser, const char *at, const char *message);
int scanner_fail_expecting(Parser *parser, const char *wanted);

// Skips a wrong name. The syntax is still whole, so the rest can be checked for more errors.
int scanner_skip_name(Parser *parser, size_t length, int kind, const char *message);

// Returns the length of the name, with its dots, at the start of the text; or 0.
size_t scanner_name_length(const char *text);

// Also skips the spaces that follow.
void scanner_advance(Parser *parser, size_t length);

bool scanner_is_next(const Parser *parser, const char *token);
bool scanner_accept(Parser *parser, const char *token);
void scanner_expect(Parser *parser, const char *token);
