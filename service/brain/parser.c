// A precedence-climbing parser. names.c resolves the names that it meets.
#include "service/brain/parser.h"

#include "service/brain/names.h"
#include "service/brain/scope.h"

#include <stdlib.h>
#include <string.h>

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

static int parse(Parser *parser, Level level);

static int parse_picks(Parser *parser, Operator op) {
    Term term = {op, .left = names_parse_pick(parser, op == OP_HAS      ? NEEDS_BODY
                                                      : op == OP_TAGGED ? NEEDS_BODY_OR_OBJECT
                                                                        : NEEDS_ANY)};
    scanner_expect(parser, ",");
    if (op == OP_TAGGED || op == OP_HAS)
        term.key = names_parse_label(parser, op == OP_HAS ? "an effect's name" : "a tag");
    else
        term.right = names_parse_pick(parser, NEEDS_ANY);
    if (op == OP_ANGLE) {
        scanner_expect(parser, ",");
        term.third = names_parse_pick(parser, NEEDS_ANY);
    }
    if (op == OP_TAGGED || op == OP_HAS || op == OP_OFF_FACING)
        scope_observe(parser->work, parser->scope, term);
    return scanner_add(parser, term);
}

static int parse_next_argument(Parser *parser) {
    scanner_expect(parser, ",");
    return parse(parser, LEVEL_OR);
}

static int parse_arguments(Parser *parser, Operator op) {
    if (op == OP_READY)
        return names_parse_skill(parser);
    if (term_reads_picks(&(Term){.op = op}))
        return parse_picks(parser, op);
    int term = parse(parser, LEVEL_OR);
    if (op == OP_ABS)
        return scanner_add(parser, (Term){op, .left = term});
    if (op == OP_CHANCE)
        return scanner_add(parser, (Term){op, term, .serial = (uint64_t)++parser->scope->chances});
    int next = parse_next_argument(parser);
    if (op == OP_RANDOM)
        return scanner_add(parser, (Term){op, term, next, .serial = (uint64_t)++parser->scope->chances});
    term = scanner_add(parser, (Term){op == OP_CLAMP ? OP_MAX : op, term, .right = next});
    if (op == OP_CLAMP)
        next = parse_next_argument(parser);
    while (op != OP_CLAMP && scanner_is_next(parser, ",")) {
        next = parse_next_argument(parser);
        term = scanner_add(parser, (Term){op, term, .right = next});
    }
    return op == OP_CLAMP ? scanner_add(parser, (Term){OP_MIN, term, .right = next}) : term;
}

static int parse_call(Parser *parser, const Function *function) {
    const char *start = parser->next;
    const char *outer = parser->usage;
    parser->usage = function->usage;
    scanner_advance(parser, strlen(function->name));
    scanner_expect(parser, "(");
    int call = parse_arguments(parser, function->op);
    // A trace shows the value of each call that is more than arithmetic.
    if (*parser->next == ')' && function->op <= OP_RANDOM)
        parser->terms.items[call].name =
            work_copy_text(parser->work, parser->arena,
                           work_format(parser->work, "%.*s", (int)(parser->next + 1 - start), start));
    scanner_expect(parser, ")");
    parser->usage = outer;
    return call;
}

static int parse_number(Parser *parser) {
    char *end;
    double number = strtod(parser->next, &end);
    size_t length = (size_t)(end - parser->next);
    if (length == 0 || length > strspn(parser->next, DIGITS ".eE+-") || !isfinite(number))
        return scanner_fail_expecting(parser, "a number");
    scanner_advance(parser, length);
    return scanner_add(parser, (Term){OP_NUMBER, .number = number});
}

static int parse_value(Parser *parser) {
    if (scanner_accept(parser, "(")) {
        int inner = parse(parser, LEVEL_OR);
        scanner_expect(parser, ")");
        return inner;
    }
    if (scanner_accept(parser, "true"))
        return scanner_add(parser, (Term){OP_NUMBER, .number = 1});
    if (scanner_accept(parser, "false"))
        return scanner_add(parser, (Term){OP_NUMBER, .number = 0});
    const Function *function = names_next_function(parser);
    if (function)
        return parse_call(parser, function);
    if (*parser->next && strchr(DIGITS ".", *parser->next))
        return parse_number(parser);
    if (scanner_name_length(parser->next) && !scanner_is_next(parser, "and") &&
        !scanner_is_next(parser, "or") && !scanner_is_next(parser, "not"))
        return names_parse_value(parser);
    return scanner_fail_expecting(parser, "a value");
}

static int parse_operand(Parser *parser, Level level) {
    if (level <= LEVEL_NOT && scanner_accept(parser, "not"))
        return scanner_add(parser, (Term){OP_NOT, .left = parse(parser, LEVEL_NOT)});
    if (scanner_accept(parser, "-"))
        return scanner_add(parser, (Term){OP_NEGATE, .left = parse(parser, LEVEL_SIGN)});
    return parse_value(parser);
}

static int parse(Parser *parser, Level level) {
    int left = parse_operand(parser, level);
    for (bool compared = false;;) {
        int i = 0;
        while (i < COUNT_OF(INFIXES) && !scanner_is_next(parser, INFIXES[i].text))
            i++;
        if (i == COUNT_OF(INFIXES) || INFIXES[i].level < level)
            return left;
        if (compared && INFIXES[i].level == LEVEL_COMPARE)
            return scanner_fail(parser, parser->next, "comparisons do not chain; join them with \"and\"");
        compared = INFIXES[i].level == LEVEL_COMPARE;
        scanner_accept(parser, INFIXES[i].text);
        int right = parse(parser, INFIXES[i].level + 1);
        left = scanner_add(parser, (Term){INFIXES[i].op, left, .right = right});
    }
}

Expression parser_compile(Work *work, Arena *arena, Scope *scope, const char *text, ParseErrors *errors) {
    *errors = (ParseErrors){0};
    Parser parser = {
        .work = work, .arena = arena, .scope = scope, .text = text, .next = text, .errors = errors};
    scanner_advance(&parser, 0);
    parse(&parser, LEVEL_OR);
    if (*parser.next)
        scanner_fail_expecting(&parser, "an operator such as \"and\"");
    if (errors->count > 0)
        return (Expression){0};
    return (Expression){
        work_copy_to(work, arena, parser.terms.items, (size_t)parser.terms.count * sizeof(Term)),
        parser.terms.count, work_copy_text(work, arena, text)};
}
