#include "service/brain/scope.h"

#include "service/base/spelling.h"
#include "service/pick/picks.h"

const char *scope_pick_name(const Scope *scope, int pick) {
    return pick < FIRST_OWN_PICK                       ? BUILT_IN_PICKS[pick]
           : pick < FIRST_OWN_PICK + scope->pick_count ? scope->picks[pick - FIRST_OWN_PICK].name
                                                       : NULL;
}

int scope_find_pick(const Scope *scope, const char *name, size_t length) {
    const char *known;
    for (int pick = 0; (known = scope_pick_name(scope, pick)); pick++)
        if (strlen(known) == length && memcmp(known, name, length) == 0)
            return pick;
    return NONE;
}

static Spelling nearest_pick(const Scope *scope, const char *name, size_t length) {
    Spelling spelling = spelling_of(name, length);
    for (int pick = FIRST_OWN_PICK + scope->pick_count - 1; pick >= 0; pick--)
        if (pick != PICK_IT || scope->in_pick)
            spelling_offer(&spelling, scope_pick_name(scope, pick));
    return spelling;
}

const char *scope_suggest_pick(const Scope *scope, const char *name, size_t length) {
    return nearest_pick(scope, name, length).nearest;
}

const char *scope_advise_on_pick(Work *work, const Scope *scope, const char *name, size_t length) {
    Spelling spelling = nearest_pick(scope, name, length);
    if (spelling.distance <= NEAR_MISS && (size_t)spelling.distance <= length)
        return work_format(work, "did you mean \"%s\"?", spelling.nearest);
    const char *known = "\"target\", \"self\", \"clue\", \"home\", \"leash\"";
    for (int i = 0; i < scope->pick_count; i++)
        known = work_format(work, "%s, \"%s\"", known, scope->picks[i].name);
    return work_format(work, "make it with a \"pick\" node's \"as\", or use one of %s", known);
}

void scope_use_pick(Scope *scope, int pick) {
    scope->keeps |= pick == PICK_CLUE ? KEEPS_CLUE : pick == PICK_LEASH ? KEEPS_LEASH : 0;
}

bool scope_is_place(const Scope *scope, int pick) {
    return pick == PICK_CLUE || pick == PICK_HOME || pick == PICK_LEASH ||
           (pick == PICK_IT && scope->among == AMONG_PLACES);
}

bool scope_lacks_body(const Scope *scope, int pick) {
    return scope_is_place(scope, pick) || (pick == PICK_IT && scope->among == AMONG_OBJECTS);
}

// The target is the only candidate of which an agent remembers anything while it is unseen.
void scope_observe(Work *work, Scope *scope, Term term) {
    if (term.left == PICK_SELF || scope_lacks_body(scope, term.left) ||
        (term.left == PICK_IT && scope->among != AMONG_ENEMIES))
        return;
    term = (Term){term.op, term.left == PICK_IT ? PICK_TARGET : term.left, .key = term.key};
    if (term.op == OP_PICK_FACT && term.left == PICK_TARGET) {
        scope->keeps |= KEEPS_TARGET_HP;
        return;
    }
    for (int i = 0; i < scope->observed.count; i++, work_spend(work, 1)) {
        const Term *known = &scope->observed.items[i];
        if (known->op == term.op && known->left == term.left && known->key == term.key)
            return;
    }
    PUSH(work, &scope->observed, term);
}
