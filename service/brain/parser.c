// A precedence-climbing parser. After a syntax error the text counts as ended, so every loop finishes.
#include "service/brain/parser.h"

#include "service/base/hash.h"
#include "service/base/spelling.h"
#include "service/brain/facts.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define NAME_STARTS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define SPACES " \t\r\n"

// Caps the params tried as spelling suggestions, over all of a monster's errors, since each comparison is
// slow.
enum { MAX_PARAMS_OFFERED = 10000 };

typedef enum { LEVEL_OR, LEVEL_AND, LEVEL_NOT, LEVEL_COMPARE, LEVEL_SUM, LEVEL_PRODUCT, LEVEL_SIGN } Level;

static const struct {
    const char *text;
    Operator op;
    Level level;
} INFIXES[] = {
    {"or", OP_OR, LEVEL_OR},           {"and", OP_AND, LEVEL_AND},
    {"<=", OP_AT_MOST, LEVEL_COMPARE}, {">=", OP_AT_LEAST, LEVEL_COMPARE},
    {"==", OP_EQUAL, LEVEL_COMPARE},   {"!=", OP_UNEQUAL, LEVEL_COMPARE},
    {"<", OP_LESS, LEVEL_COMPARE},     {">", OP_GREATER, LEVEL_COMPARE},
    {"+", OP_ADD, LEVEL_SUM},          {"-", OP_SUBTRACT, LEVEL_SUM},
    {"*", OP_MULTIPLY, LEVEL_PRODUCT}, {"/", OP_DIVIDE, LEVEL_PRODUCT},
};

static const struct {
    const char *name;
    Operator op;
} FUNCTIONS[] = {
    {"min", OP_MIN}, {"max", OP_MAX}, {"abs", OP_ABS}, {"chance", OP_CHANCE}, {"ready", OP_READY}};

static const char *const KEYWORDS[] = {"true", "false", "and", "or", "not"};

// Operators of other languages, each with the operator to suggest.
static const char *const FOREIGN_OPERATORS[][2] = {{"&", "and"}, {"|", "or"}, {"!", "not"}, {"=", "=="}};

typedef struct {
    Work *work;
    Arena *arena;
    Scope *scope;
    const char *text, *next;
    LIST(Term) terms;
    ParseErrors *errors;
    bool has_failed;
} Parser;

static int parse(Parser *parser, Level level);

static int add(Parser *parser, Term term) {
    PUSH(parser->work, &parser->terms, term);
    return parser->terms.count - 1;
}

static void add_error(Parser *parser, const char *at, int kind, const char *message) {
    int column = 1;
    for (const char *byte = parser->text; byte < at; byte++)
        column += (*byte & 0xc0) != 0x80;
    PUSH(parser->work, parser->errors, (ParseError){message, column, kind});
}

static int fail(Parser *parser, const char *at, const char *message) {
    if (!parser->has_failed)
        add_error(parser, at, PARSE_ERROR_SYNTAX, message);
    parser->has_failed = true;
    parser->next = "";
    return 0;
}

static size_t name_length(const char *text) {
    return *text && strchr(NAME_STARTS, *text) ? strspn(text, NAME_STARTS DIGITS ".") : 0;
}

static void advance(Parser *parser, size_t length) {
    parser->next += length;
    parser->next += strspn(parser->next, SPACES);
}

static bool is_next(const Parser *parser, const char *token) {
    size_t length = strlen(token);
    return strncmp(parser->next, token, length) == 0 &&
           (!name_length(token) || name_length(parser->next) == length);
}

static bool accept(Parser *parser, const char *token) {
    bool found = is_next(parser, token);
    if (found)
        advance(parser, strlen(token));
    return found;
}

static int fail_expecting(Parser *parser, const char *wanted) {
    const char *at = parser->next;
    if (!*at)
        return fail(parser, at, work_format(parser->work, "expected %s, but the expression ends", wanted));
    for (int i = 0; i < COUNT_OF(FOREIGN_OPERATORS); i++)
        if (is_next(parser, FOREIGN_OPERATORS[i][0]))
            return fail(parser, at,
                        work_format(parser->work, "unexpected \"%s\"; did you mean \"%s\"?",
                                    FOREIGN_OPERATORS[i][0], FOREIGN_OPERATORS[i][1]));
    return fail(parser, at,
                work_format(parser->work, "expected %s, not \"%.*s\"", wanted, (int)strcspn(at, SPACES), at));
}

static void expect(Parser *parser, const char *token) {
    if (!accept(parser, token))
        fail_expecting(parser, work_format(parser->work, "\"%s\"", token));
}

// Skips a wrong name. The syntax is still whole, so the rest can be checked for more errors.
static int skip_name(Parser *parser, size_t length, int kind, const char *message) {
    if (!parser->has_failed)
        add_error(parser, parser->next, kind, message);
    advance(parser, length);
    return add(parser, (Term){.op = OP_NUMBER});
}

static int fail_unknown(Parser *parser, const char *what, const Spelling *spelling, size_t length) {
    const char *hint = spelling->nearest
                           ? work_format(parser->work, "did you mean \"%s\"?", spelling->nearest)
                           : "this monster has none";
    return skip_name(parser, length, PARSE_ERROR_UNKNOWN_NAME,
                     work_format(parser->work, "unknown %s \"%.*s\"; %s", what, (int)spelling->length,
                                 spelling->unknown, hint));
}

// A skill's name may be any text, quoted or not, so the name runs to the closing bracket.
static int parse_skill(Parser *parser) {
    const char *name = parser->next;
    size_t whole = strcspn(name, ")"), length = whole;
    while (length > 0 && strchr(SPACES, name[length - 1]))
        length--;
    if (length >= 2 && strchr("'\"", name[0]) && name[length - 1] == name[0]) {
        name++;
        length -= 2;
    }
    Spelling spelling = spelling_of(name, length);
    for (int i = 0; i < parser->scope->skill_count; i++) {
        const char *known = parser->scope->skill_names[i];
        if (strlen(known) == length && memcmp(known, name, length) == 0) {
            advance(parser, whole);
            return add(parser, (Term){OP_READY, .left = i});
        }
    }
    for (int i = 0; i < parser->scope->skill_count; i++)
        spelling_offer(&spelling, parser->scope->skill_names[i]);
    return fail_unknown(parser, "skill", &spelling, whole);
}

static int parse_arguments(Parser *parser, Operator op) {
    if (op == OP_READY)
        return parse_skill(parser);
    int term = parse(parser, LEVEL_OR);
    if (op == OP_CHANCE)
        return add(parser, (Term){op, term, .right = ++parser->scope->chances});
    if (op == OP_ABS)
        return add(parser, (Term){op, .left = term});
    expect(parser, ",");
    do {
        int next = parse(parser, LEVEL_OR);
        term = add(parser, (Term){op, term, .right = next});
    } while (accept(parser, ","));
    return term;
}

static int compare_with_param(const void *name, const void *param) {
    return strcmp(name, ((const Param *)param)->name);
}

// Whether the name begins with a prefix of facts, such as "target.", in any letter case.
static bool is_family_of_facts(const char *name) {
    for (const Fact *fact = FACTS; fact->name; fact++)
        if (strncasecmp(fact->name, name, strcspn(name, ".") + 1) == 0)
            return true;
    return false;
}

static int fail_unknown_name(Parser *parser, const char *name) {
    Spelling spelling = spelling_of(name, strlen(name));
    for (const Fact *fact = FACTS; fact->name; fact++) {
        // A name that lacks only its first part, such as "hp".
        if ((!spelling.nearest || spelling.distance > 0) &&
            strcasecmp(strchr(fact->name, '.') + 1, name) == 0)
            spelling = (Spelling){name, strlen(name), fact->name, 0};
        spelling_offer(&spelling, fact->name);
    }
    const char *last_part = strchr(name, '.') ? strchr(name, '.') + 1 : "";
    if (*last_part && !is_family_of_facts(name)) {
        spelling_offer(&spelling, work_format(parser->work, VARIABLE_PREFIX "%s", last_part));
        spelling_offer(&spelling, work_format(parser->work, GLOBAL_PREFIX "%s", last_part));
    }
    for (int i = 0; i < parser->scope->param_count && parser->scope->params_offered++ < MAX_PARAMS_OFFERED;
         i++)
        spelling_offer(&spelling, parser->scope->params[i].name);
    for (int i = 0; i < COUNT_OF(FUNCTIONS); i++)
        spelling_offer(&spelling, FUNCTIONS[i].name);
    for (int i = 0; i < COUNT_OF(KEYWORDS); i++)
        spelling_offer(&spelling, KEYWORDS[i]);
    int term = fail_unknown(parser, "name", &spelling, strlen(name));
    // The name was meant as a function, whose arguments cannot be checked.
    if (*parser->next == '(') {
        parser->has_failed = true;
        parser->next = "";
    }
    return term;
}

static int add_named(Parser *parser, Term term, const char *name) {
    advance(parser, strlen(name));
    term.name = work_copy_text(parser->work, parser->arena, name);
    return add(parser, term);
}

static int parse_variable(Parser *parser, const char *name, Operator op) {
    const char *own = strchr(name, '.') + 1;
    if (!*own || strlen(own) > MAX_ID_BYTES)
        return fail(
            parser, parser->next,
            work_format(parser->work,
                        "a variable's name, of 1 to 128 letters, digits and \"_\", must follow \"%.*s\"",
                        (int)(own - name), name));
    if (op == OP_VARIABLE)
        PUSH(parser->work, &parser->scope->variables, hash_wide_key(own));
    else
        PUSH(
            parser->work, &parser->scope->globals,
            (Term){op, .key = hash_wide_key(own), .name = work_copy_text(parser->work, parser->arena, name)});
    return add_named(parser, (Term){op, .key = hash_wide_key(own)}, name);
}

static int parse_name(Parser *parser) {
    const char *name = work_format(parser->work, "%.*s", (int)name_length(parser->next), parser->next);
    Scope *scope = parser->scope;
    if (strncmp(name, VARIABLE_PREFIX, strlen(VARIABLE_PREFIX)) == 0)
        return parse_variable(parser, name, OP_VARIABLE);
    if (strncmp(name, GLOBAL_PREFIX, strlen(GLOBAL_PREFIX)) == 0)
        return parse_variable(parser, name, OP_GLOBAL);
    const Param *param = scope->param_count == 0 ? NULL
                                                 : bsearch(name, scope->params, (size_t)scope->param_count,
                                                           sizeof(Param), compare_with_param);
    if (param)
        return add_named(parser, (Term){OP_NUMBER, .number = param->value}, name);
    const Fact *fact = FACTS;
    while (fact->name && strcmp(fact->name, name) != 0)
        fact++;
    if (!fact->name)
        return fail_unknown_name(parser, name);
    if (fact->needs_transition && !scope->in_transition)
        return skip_name(
            parser, strlen(name), PARSE_ERROR_MISPLACED,
            work_format(parser->work, "\"%s\" works only in the \"when\" of a transition", name));
    scope->keeps |= fact->keeps;
    return add_named(parser, (Term){OP_FACT, .left = (int)(fact - FACTS)}, name);
}

// The function's name, which began at `start`, has been read.
static int parse_call(Parser *parser, Operator op, const char *start) {
    expect(parser, "(");
    int call = parse_arguments(parser, op);
    if (*parser->next == ')' && (op == OP_READY || op == OP_CHANCE))
        parser->terms.items[call].name =
            work_copy_text(parser->work, parser->arena,
                           work_format(parser->work, "%.*s", (int)(parser->next + 1 - start), start));
    expect(parser, ")");
    return call;
}

static int parse_number(Parser *parser) {
    char *end;
    double number = strtod(parser->next, &end);
    size_t length = (size_t)(end - parser->next);
    if (length == 0 || length > strspn(parser->next, DIGITS ".eE+-") || !isfinite(number))
        return fail_expecting(parser, "a number");
    advance(parser, length);
    return add(parser, (Term){OP_NUMBER, .number = number});
}

static int parse_value(Parser *parser) {
    if (accept(parser, "(")) {
        int inner = parse(parser, LEVEL_OR);
        expect(parser, ")");
        return inner;
    }
    if (accept(parser, "true"))
        return add(parser, (Term){OP_NUMBER, .number = 1});
    if (accept(parser, "false"))
        return add(parser, (Term){OP_NUMBER, .number = 0});
    const char *start = parser->next;
    for (int i = 0; i < COUNT_OF(FUNCTIONS); i++)
        if (accept(parser, FUNCTIONS[i].name))
            return parse_call(parser, FUNCTIONS[i].op, start);
    if (*parser->next && strchr(DIGITS ".", *parser->next))
        return parse_number(parser);
    if (name_length(parser->next) && !is_next(parser, "and") && !is_next(parser, "or") &&
        !is_next(parser, "not"))
        return parse_name(parser);
    return fail_expecting(parser, "a value");
}

static int parse_operand(Parser *parser, Level level) {
    if (level <= LEVEL_NOT && accept(parser, "not"))
        return add(parser, (Term){OP_NOT, .left = parse(parser, LEVEL_NOT)});
    if (accept(parser, "-"))
        return add(parser, (Term){OP_NEGATE, .left = parse(parser, LEVEL_SIGN)});
    return parse_value(parser);
}

static int parse(Parser *parser, Level level) {
    int left = parse_operand(parser, level);
    for (bool compared = false;;) {
        int i = 0;
        while (i < COUNT_OF(INFIXES) && !is_next(parser, INFIXES[i].text))
            i++;
        if (i == COUNT_OF(INFIXES) || INFIXES[i].level < level)
            return left;
        if (compared && INFIXES[i].level == LEVEL_COMPARE)
            return fail(parser, parser->next, "comparisons do not chain; join them with \"and\"");
        compared = INFIXES[i].level == LEVEL_COMPARE;
        accept(parser, INFIXES[i].text);
        int right = parse(parser, INFIXES[i].level + 1);
        left = add(parser, (Term){INFIXES[i].op, left, .right = right});
    }
}

Expression parser_compile(Work *work, Arena *arena, Scope *scope, const char *text, ParseErrors *errors) {
    *errors = (ParseErrors){0};
    Parser parser = {
        .work = work, .arena = arena, .scope = scope, .text = text, .next = text, .errors = errors};
    advance(&parser, 0);
    parse(&parser, LEVEL_OR);
    if (*parser.next)
        fail_expecting(&parser, "an operator such as \"and\"");
    if (errors->count > 0)
        return (Expression){0};
    return (Expression){
        work_copy_to(work, arena, parser.terms.items, (size_t)parser.terms.count * sizeof(Term)),
        parser.terms.count, work_copy_text(work, arena, text)};
}

bool parser_allows_param(const char *name) {
    for (int i = 0; i < COUNT_OF(KEYWORDS); i++)
        if (strcmp(name, KEYWORDS[i]) == 0)
            return false;
    for (int i = 0; i < COUNT_OF(FUNCTIONS); i++)
        if (strcmp(name, FUNCTIONS[i].name) == 0)
            return false;
    return *name && name_length(name) == strlen(name) && !strchr(name, '.');
}
