// Fuzzes the text of an expression. If it compiles, it is run in each kind of field that takes one.
#include "service/brain/parser.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/mutate.h"

// The first %s is a transition's condition, and the next three are a pick's fields.
#define MONSTER                                                                                              \
    "{\"params\":{\"reach\":2},\"brain\":{\"do\":\"states\",\"children\":["                                  \
    "{\"name\":\"rest\",\"do\":\"use_skill\",\"skill\":\"a\","                                               \
    "\"transitions\":[{\"to\":\"go\",\"when\":%s},{\"to\":\"go\"}]},"                                        \
    "{\"name\":\"go\",\"do\":\"parallel\",\"children\":[{\"do\":\"idle\"},"                                  \
    "{\"do\":\"pick\",\"as\":\"picked\",\"among\":\"%s\",\"within\":4,\"where\":%s,\"score\":%s},"           \
    "{\"do\":\"chase\",\"speed\":%s},{\"do\":\"set\",\"variable\":\"global.a\",\"value\":%s},"               \
    "{\"do\":\"emit\",\"event\":\"e\",\"amount\":%s},{\"do\":\"wait\",\"seconds\":%s}]}]},"                  \
    "\"skills\":[{\"name\":\"a\",\"type\":\"melee\",\"range\":9,\"damage\":%s,\"windup\":%s}],"              \
    "\"movement\":{\"speed\":%s,\"turn_rate\":%s}}"

// `scope` says only where the expression stands.
static bool compiles(Work *work, const char *text, Scope scope) {
    scope.params = &(Param){"reach", 2};
    scope.skill_names = (const char *[]){"a"};
    scope.param_count = scope.skill_count = 1;
    ParseErrors mistakes;
    Expression expression = parser_compile(work, &work->arena, &scope, text, &mistakes);
    for (int i = 0; i < mistakes.count; i++) {
        REQUIRE(strlen(mistakes.items[i].message) > 0);
        REQUIRE(mistakes.items[i].column >= 1 && mistakes.items[i].column <= (int)strlen(text) + 1);
    }
    REQUIRE(mistakes.count > 0 || expression.count > 0);
    return mistakes.count == 0;
}

void target_run(Faults *faults, Bytes input) {
    Work *work = faults->work;
    const char *text =
        work_format(work, "%.*s", (int)min_of((double)input.size, MAX_EXPRESSION_BYTES), input.data);
    bool suits_transition = compiles(work, text, (Scope){.in_transition = true}),
         suits_bodies = compiles(work, text, (Scope){.in_pick = true, .among = AMONG_ENEMIES}),
         suits_places = compiles(work, text, (Scope){.in_pick = true, .among = AMONG_PLACES});
    if (!suits_transition && !suits_bodies)
        return;
    const char *quoted = json_dumps(json_string(text), JSON_ENCODE_ANY);
    REQUIRE(quoted);
    const char *other = compiles(work, text, (Scope){0}) ? quoted : "1",
               *in_pick = suits_bodies ? quoted : "1";
    Bytes monster = bytes_of_text(work_format(work, MONSTER, suits_transition ? quoted : "1",
                                              suits_places ? "places" : "enemies", in_pick, in_pick, other,
                                              other, other, other, other, other, other, other));
    exercise_change(faults, (Change){KIND_MONSTER, CHANGE_PUT, .source = {.id = "fuzzed", .body = monster}});
    REQUIRE(faults->count == 0);
}

Bytes target_mutate(Faults *faults, Bytes input, Bytes other) {
    Work *work = faults->work;
    const char *second = other.size > 0 ? text_of(work, other) : random_expression(work, random_below(4));
    if (input.size > MAX_EXPRESSION_BYTES || one_in(2))
        return (Bytes){0};
    return bytes_of_text(one_in(2) ? second
                                   : work_format(work, "(%.*s) %c %s", (int)input.size, input.data,
                                                 "+-*/<>"[random_below(6)], second));
}
