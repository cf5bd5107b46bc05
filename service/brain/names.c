#include "service/brain/names.h"

#include "service/base/hash.h"
#include "service/base/spelling.h"
#include "service/brain/facts.h"
#include "service/brain/pick_facts.h"
#include "service/brain/scope.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Caps the params tried as spelling suggestions, over all of a monster's errors, since each comparison is
// slow.
enum { MAX_PARAMS_OFFERED = 10000 };

static const Function FUNCTIONS[] = {
    {"min", OP_MIN, "min(a, b)", .is_reserved = true},
    {"max", OP_MAX, "max(a, b)", .is_reserved = true},
    {"abs", OP_ABS, "abs(a)", .is_reserved = true},
    {"chance", OP_CHANCE, "chance(0.5)", .is_reserved = true},
    {"ready", OP_READY, "ready(skill)", .is_reserved = true},
    {"random", OP_RANDOM, .usage = "random(0, 1)"},
    {"clamp", OP_CLAMP, .usage = "clamp(x, 0, 1)"},
    {"distance", OP_DISTANCE, .usage = "distance(self, target)"},
    {"sees", OP_SEES, .usage = "sees(target, self)"},
    {"angle", OP_ANGLE, .usage = "angle(self, target, home)"},
    {"off_facing", OP_OFF_FACING, .usage = "off_facing(target, self)"},
    {"tagged", OP_TAGGED, .usage = "tagged(target, tag)"},
    {"has", OP_HAS, .usage = "has(target, effect)"},
};

static const char *const KEYWORDS[] = {"true", "false", "and", "or", "not"};

static bool is_called(const char *after_name) {
    return after_name[strspn(after_name, SPACES)] == '(';
}

const Function *names_next_function(const Parser *parser) {
    for (const Function *function = FUNCTIONS; function < FUNCTIONS + COUNT_OF(FUNCTIONS); function++)
        if (scanner_is_next(parser, function->name) &&
            (function->is_reserved || is_called(parser->next + strlen(function->name))))
            return function;
    return NULL;
}

static int fail_unknown(Parser *parser, const char *what, const Spelling *spelling, size_t length) {
    const char *hint = spelling->nearest
                           ? work_format(parser->work, "did you mean \"%s\"?", spelling->nearest)
                           : "this monster has none";
    return scanner_skip_name(parser, length, PARSE_ERROR_UNKNOWN_NAME,
                             work_format(parser->work, "unknown %s \"%.*s\"; %s", what, (int)spelling->length,
                                         spelling->unknown, hint));
}

// A label may be any text, quoted or not. It runs to the closing bracket, which a quoted label may also hold.
// Sets `whole` to the label's length with its quotes.
static Spelling next_label(const Parser *parser, size_t *whole) {
    const char *text = parser->next, *quote = *text && strchr("'\"", *text) ? strchr(text + 1, *text) : NULL;
    bool is_quoted = quote && quote[1 + strspn(quote + 1, SPACES)] == ')';
    size_t length = *whole = is_quoted ? (size_t)(quote + 1 - text) : strcspn(text, ")");
    while (length > 0 && strchr(SPACES, text[length - 1]))
        length--;
    return length >= 2 && strchr("'\"", text[0]) && text[length - 1] == text[0]
               ? spelling_of(text + 1, length - 2)
               : spelling_of(text, length);
}

int names_parse_skill(Parser *parser) {
    size_t whole;
    Spelling name = next_label(parser, &whole);
    for (int i = 0; i < parser->scope->skill_count; i++) {
        const char *known = parser->scope->skill_names[i];
        if (strlen(known) == name.length && memcmp(known, name.unknown, name.length) == 0) {
            scanner_advance(parser, whole);
            return scanner_add(parser, (Term){OP_READY, .left = i});
        }
    }
    for (int i = 0; i < parser->scope->skill_count; i++)
        spelling_offer(&name, parser->scope->skill_names[i]);
    return fail_unknown(parser, "skill", &name, whole);
}

uint64_t names_parse_label(Parser *parser, const char *what) {
    size_t whole;
    Spelling label = next_label(parser, &whole);
    bool is_list = label.unknown == parser->next && memchr(label.unknown, ',', label.length);
    if (label.length == 0)
        scanner_fail_expecting(parser, what);
    else if (is_list)
        scanner_fail(
            parser, parser->next,
            work_format(
                parser->work,
                "expected %s, not several; join the tests with \"or\", or quote a name that has a comma",
                what));
    else
        scanner_advance(parser, whole);
    return hash_wide_key(work_format(parser->work, "%.*s", (int)label.length, label.unknown));
}

// Returns NULL if the pick may be used here in that way, and otherwise why not. `use` is the use as written.
static const char *misuse_of_pick(Parser *parser, int pick, PickNeeds needs, const char *use) {
    Scope *scope = parser->scope;
    if (pick == PICK_IT && !scope->in_pick)
        return "\"it\" is a pick's candidate, so it works only in the \"where\" and \"score\" of a \"pick\"; "
               "elsewhere, use the name in that pick's \"as\"";
    scope_use_pick(scope, pick);
    bool is_place = scope_is_place(scope, pick);
    if (needs == NEEDS_ANY || !(needs == NEEDS_BODY ? scope_lacks_body(scope, pick) : is_place))
        return NULL;
    return work_format(parser->work, "%s needs a body%s, but \"%s\" is %s", use,
                       needs == NEEDS_BODY ? "" : " or an object", scope_pick_name(scope, pick),
                       is_place ? "a place" : "an object");
}

// The pick is the first `length` bytes of the next name, which has `whole` bytes.
static int fail_unknown_pick(Parser *parser, size_t length, size_t whole) {
    const char *name = parser->next;
    const char *advice = scope_advise_on_pick(parser->work, parser->scope, name, strcspn(name, ".,)" SPACES));
    return scanner_skip_name(
        parser, whole, PARSE_ERROR_UNKNOWN_NAME,
        work_format(parser->work, "unknown pick \"%.*s\"; %s", (int)length, name, advice));
}

int names_parse_pick(Parser *parser, PickNeeds needs) {
    const char *name = parser->next;
    size_t length = scanner_name_length(name);
    int pick = scope_find_pick(parser->scope, name, length);
    const char *misuse = pick == NONE ? NULL : misuse_of_pick(parser, pick, needs, "this function");
    if (length == 0)
        scanner_fail_expecting(parser, "a pick, such as \"target\"");
    else if (pick == NONE)
        fail_unknown_pick(parser, length, length);
    else if (misuse)
        scanner_skip_name(parser, length, PARSE_ERROR_MISPLACED, misuse);
    else
        scanner_advance(parser, length);
    return pick == NONE ? PICK_SELF : pick;
}

static const PickFact *find_pick_fact(const char *name, int (*compare)(const char *, const char *)) {
    for (const PickFact *fact = PICK_FACTS; fact->name; fact++)
        if (compare(fact->name, name) == 0)
            return fact;
    return NULL;
}

// Whether the name begins with a prefix of facts, such as "enemy.", in any letter case.
static bool is_family_of_facts(const char *name) {
    for (const Fact *fact = FACTS; fact->name; fact++)
        if (strncasecmp(fact->name, name, strcspn(name, ".") + 1) == 0)
            return true;
    return false;
}

static void offer_facts_of_picks(Parser *parser, Spelling *spelling) {
    const Scope *scope = parser->scope;
    const char *pick = scope_suggest_pick(scope, spelling->unknown, strcspn(spelling->unknown, "."));
    for (const PickFact *fact = PICK_FACTS; fact->name; fact++)
        spelling_offer(spelling, work_format(parser->work, "%s.%s", pick, fact->name));
    const char *last_part = strrchr(spelling->unknown, '.');
    if (last_part && last_part != strchr(spelling->unknown, '.'))
        spelling_offer(spelling, work_format(parser->work, "%s." VARIABLE_PREFIX "%s", pick, last_part + 1));
}

// For a name that lacks only its first part, such as "hp". Returns NULL for any other name.
static const char *with_first_part(Parser *parser, const char *name) {
    const PickFact *fact = find_pick_fact(name, strcasecmp);
    if (fact)
        return work_format(parser->work, "%s.%s",
                           parser->scope->in_pick ? "it"
                           : fact->is_observed    ? "self"
                                                  : "target",
                           fact->name);
    for (const Fact *other = FACTS; other->name; other++)
        if (strchr(other->name, '.') && strcasecmp(strchr(other->name, '.') + 1, name) == 0)
            return other->name;
    return NULL;
}

static Spelling suggest_value(Parser *parser, const char *name) {
    Scope *scope = parser->scope;
    Spelling spelling = spelling_of(name, strlen(name));
    spelling.nearest = with_first_part(parser, name);
    if (!spelling.nearest && scope_find_pick(scope, name, spelling.length) != NONE)
        spelling.nearest = scope->in_pick && (strcmp(name, "it") == 0 || strcmp(name, "self") == 0)
                               ? "it.is_self"
                               : work_format(parser->work, "%s.exists", name);
    for (const Fact *fact = FACTS; fact->name; fact++)
        spelling_offer(&spelling, fact->name);
    offer_facts_of_picks(parser, &spelling);
    const char *last_part = strchr(name, '.') ? strchr(name, '.') + 1 : "";
    if (*last_part && !is_family_of_facts(name) && scope_find_pick(scope, name, strcspn(name, ".")) == NONE) {
        spelling_offer(&spelling, work_format(parser->work, VARIABLE_PREFIX "%s", last_part));
        spelling_offer(&spelling, work_format(parser->work, GLOBAL_PREFIX "%s", last_part));
    }
    for (int i = 0; i < scope->param_count && scope->params_offered++ < MAX_PARAMS_OFFERED; i++)
        spelling_offer(&spelling, scope->params[i].name);
    // A short word of the language is few edits from any short name, so only a near miss counts.
    Spelling word = spelling_of(name, spelling.length);
    for (int i = 0; i < COUNT_OF(KEYWORDS); i++)
        spelling_offer(&word, KEYWORDS[i]);
    if (word.distance < NEAR_MISS && word.distance < spelling.distance)
        spelling = word;
    for (int i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        word = spelling_of(name, spelling.length);
        spelling_offer(&word, FUNCTIONS[i].name);
        if (word.distance <= NEAR_MISS && word.distance < spelling.distance)
            spelling = (Spelling){name, word.length, FUNCTIONS[i].usage, word.distance};
    }
    return spelling;
}

// The arguments of an unknown function cannot be checked, so the expression ends there.
static int fail_unknown_function(Parser *parser, const char *name) {
    Spelling spelling = spelling_of(name, strlen(name));
    for (int i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        spelling_offer(&spelling, FUNCTIONS[i].name);
        // As in "target.has(venom)".
        if (strchr(name, '.') && strcmp(strrchr(name, '.') + 1, FUNCTIONS[i].name) == 0)
            spelling = (Spelling){name, spelling.length, .nearest = FUNCTIONS[i].usage};
    }
    spelling_offer(&spelling, strcasecmp(name, "not") == 0 ? "not" : spelling.nearest);
    int term = fail_unknown(parser, "function", &spelling, strlen(name));
    parser->has_failed = true;
    parser->next = "";
    return term;
}

static int fail_unknown_name(Parser *parser, const char *name) {
    size_t length = strlen(name), first = strcspn(name, ".");
    Spelling spelling = suggest_value(parser, name);
    // As in "cover.distance", in a brain that never picks a cover.
    if (name[first] && spelling.distance > NEAR_MISS && find_pick_fact(name + first + 1, strcmp) &&
        !is_family_of_facts(name))
        return fail_unknown_pick(parser, first, length);
    return fail_unknown(parser, "name", &spelling, length);
}

static int add_named(Parser *parser, Term term, const char *name) {
    scanner_advance(parser, strlen(name));
    term.name = work_copy_text(parser->work, parser->arena, name);
    return scanner_add(parser, term);
}

// `own` is the part of the name after its prefix.
static int parse_variable(Parser *parser, const char *name, const char *own, Term term) {
    if (!*own || strlen(own) > MAX_ID_BYTES)
        return scanner_fail(
            parser, parser->next,
            work_format(parser->work,
                        "a variable's name, of 1 to 128 letters, digits and \"_\", must follow \"%.*s\"",
                        (int)(own - name), name));
    term.key = hash_wide_key(own);
    int index = add_named(parser, term, name);
    if (term.op == OP_VARIABLE)
        PUSH(parser->work, &parser->scope->variables, term.key);
    else if (term.op == OP_GLOBAL)
        PUSH(parser->work, &parser->scope->globals, parser->terms.items[index]);
    else
        scope_observe(parser->work, parser->scope, term);
    return index;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static int parse_about_pick(Parser *parser, const char *name) {
    size_t first = strcspn(name, ".");
    int pick = scope_find_pick(parser->scope, name, first);
    const char *rest = name + first + (name[first] == '.');
    const PickFact *fact = find_pick_fact(rest, strcmp);
    bool is_variable = starts_with(rest, VARIABLE_PREFIX);
    if (pick == NONE || (!fact && !is_variable && (pick != PICK_IT || parser->scope->in_pick)))
        return fail_unknown_name(parser, name);
    const char *misuse = misuse_of_pick(parser, pick,
                                        !fact              ? NEEDS_BODY_OR_OBJECT
                                        : fact->needs_body ? NEEDS_BODY
                                                           : NEEDS_ANY,
                                        work_format(parser->work, "\"%s\"", name));
    if (misuse)
        return scanner_skip_name(parser, strlen(name), PARSE_ERROR_MISPLACED, misuse);
    if (!fact)
        return parse_variable(parser, name, rest + strlen(VARIABLE_PREFIX),
                              (Term){pick == PICK_SELF ? OP_VARIABLE : OP_PICK_VARIABLE, .left = pick});
    Term term = {OP_PICK_FACT, pick, .right = (int)(fact - PICK_FACTS)};
    parser->scope->keeps |= fact->keeps;
    if (fact->is_observed)
        scope_observe(parser->work, parser->scope, term);
    return add_named(parser, term, name);
}

static int compare_with_param(const void *name, const void *param) {
    return strcmp(name, ((const Param *)param)->name);
}

int names_parse_value(Parser *parser) {
    const char *name =
        work_format(parser->work, "%.*s", (int)scanner_name_length(parser->next), parser->next);
    Scope *scope = parser->scope;
    if (starts_with(name, VARIABLE_PREFIX))
        return parse_variable(parser, name, name + strlen(VARIABLE_PREFIX), (Term){.op = OP_VARIABLE});
    if (starts_with(name, GLOBAL_PREFIX))
        return parse_variable(parser, name, name + strlen(GLOBAL_PREFIX), (Term){.op = OP_GLOBAL});
    const Param *param = scope->param_count == 0 ? NULL
                                                 : bsearch(name, scope->params, (size_t)scope->param_count,
                                                           sizeof(Param), compare_with_param);
    if (param)
        return add_named(parser, (Term){OP_NUMBER, .number = param->value}, name);
    if (is_called(parser->next + strlen(name)))
        return fail_unknown_function(parser, name);
    const Fact *fact = FACTS;
    while (fact->name && strcmp(fact->name, name) != 0)
        fact++;
    if (!fact->name)
        return parse_about_pick(parser, name);
    if (fact->needs_transition && !scope->in_transition)
        return scanner_skip_name(
            parser, strlen(name), PARSE_ERROR_MISPLACED,
            work_format(parser->work, "\"%s\" works only in the \"when\" of a transition", name));
    scope->keeps |= fact->keeps;
    return add_named(parser, (Term){OP_FACT, .left = (int)(fact - FACTS)}, name);
}

static bool is_free_word(const char *name) {
    for (int i = 0; i < COUNT_OF(KEYWORDS); i++)
        if (strcmp(name, KEYWORDS[i]) == 0)
            return false;
    return *name && scanner_name_length(name) == strlen(name) && !strchr(name, '.');
}

bool names_allow_param(const char *name) {
    for (int i = 0; i < COUNT_OF(FUNCTIONS); i++)
        if (FUNCTIONS[i].is_reserved && strcmp(name, FUNCTIONS[i].name) == 0)
            return false;
    return is_free_word(name);
}

bool names_allow_pick(const char *name) {
    static const char *const FAMILIES[] = {"enemy", "ally", "alarm", "state", "var", "global"};
    for (int i = 0; i < COUNT_OF(FAMILIES); i++)
        if (strcmp(name, FAMILIES[i]) == 0)
            return false;
    return is_free_word(name) && strlen(name) <= MAX_ID_BYTES &&
           scope_find_pick(&(Scope){0}, name, strlen(name)) == NONE;
}
