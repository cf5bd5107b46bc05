#include "service/brain/scanner.h"

#include <string.h>

#define NAME_STARTS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

// Operators of other languages, each with the operator to suggest.
static const char *const FOREIGN_OPERATORS[][2] = {{"&", "and"}, {"|", "or"}, {"!", "not"}, {"=", "=="}};

int scanner_add(Parser *parser, Term term) {
    PUSH(parser->work, &parser->terms, term);
    return parser->terms.count - 1;
}

static void add_error(Parser *parser, const char *at, int kind, const char *message) {
    int column = 1;
    for (const char *byte = parser->text; byte < at; byte++)
        column += (*byte & 0xc0) != 0x80;
    PUSH(parser->work, parser->errors, (ParseError){message, column, kind});
}

int scanner_fail(Parser *parser, const char *at, const char *message) {
    if (!parser->has_failed)
        add_error(parser, at, PARSE_ERROR_SYNTAX, message);
    parser->has_failed = true;
    parser->next = "";
    return 0;
}

size_t scanner_name_length(const char *text) {
    return *text && strchr(NAME_STARTS, *text) ? strspn(text, NAME_STARTS DIGITS ".") : 0;
}

void scanner_advance(Parser *parser, size_t length) {
    parser->next += length;
    parser->next += strspn(parser->next, SPACES);
}

bool scanner_is_next(const Parser *parser, const char *token) {
    size_t length = strlen(token);
    return strncmp(parser->next, token, length) == 0 &&
           (!scanner_name_length(token) || scanner_name_length(parser->next) == length);
}

bool scanner_accept(Parser *parser, const char *token) {
    bool found = scanner_is_next(parser, token);
    if (found)
        scanner_advance(parser, strlen(token));
    return found;
}

int scanner_fail_expecting(Parser *parser, const char *wanted) {
    const char *at = parser->next;
    if (!*at)
        return scanner_fail(parser, at,
                            work_format(parser->work, "expected %s, but the expression ends", wanted));
    for (int i = 0; i < COUNT_OF(FOREIGN_OPERATORS); i++)
        if (scanner_is_next(parser, FOREIGN_OPERATORS[i][0]))
            return scanner_fail(parser, at,
                                work_format(parser->work, "unexpected \"%s\"; did you mean \"%s\"?",
                                            FOREIGN_OPERATORS[i][0], FOREIGN_OPERATORS[i][1]));
    const char *message =
        work_format(parser->work, "expected %s, not \"%.*s\"", wanted, (int)strcspn(at, SPACES), at);
    return scanner_fail(parser, at,
                        parser->usage
                            ? work_format(parser->work, "%s; a call looks like %s", message, parser->usage)
                            : message);
}

void scanner_expect(Parser *parser, const char *token) {
    if (!scanner_accept(parser, token))
        scanner_fail_expecting(parser, work_format(parser->work, "\"%s\"", token));
}

int scanner_skip_name(Parser *parser, size_t length, int kind, const char *message) {
    if (!parser->has_failed)
        add_error(parser, parser->next, kind, message);
    scanner_advance(parser, length);
    return scanner_add(parser, (Term){.op = OP_NUMBER});
}
