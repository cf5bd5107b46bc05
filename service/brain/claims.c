#include "service/brain/claims.h"

#include "service/brain/evaluate.h"
#include "service/pick/published.h"
#include "service/pick/subject.h"
#include "service/pick/token_pools.h"

// How long a token waits for an agent that is finishing the action that it took up meanwhile.
enum { LONGEST_RESERVATION = 2000000 };

static uint64_t subject_of_claim(const Agent *agent, const Claim *claim) {
    Subject subject = subject_of_pick(agent, claim->on);
    return subject.exists ? subject_key(&subject) : 0;
}

static Token *find_token(const Agent *agent, const Claim *claim) {
    const ClaimMemory *claims = &agent->memory.claims;
    uint64_t subject = subject_of_claim(agent, claim);
    for (int i = 0; i < claims->tokens.count; i++)
        if (claims->tokens.items[i].name == claim->key && claims->tokens.items[i].subject == subject)
            return &claims->tokens.items[i];
    return NULL;
}

static int max_of_claim(Agent *agent, const Claim *claim) {
    return (int)clamp(floor(quantize(expression_amount(agent, claim->max, 1))), 0, MAX_TOKENS);
}

ClaimAnswer claims_ask(Agent *agent, int node) {
    const Claim *claim = agent->monster->nodes[node].claim;
    ClaimMemory *claims = &agent->memory.claims;
    Token *token = find_token(agent, claim);
    uint64_t subject = subject_of_claim(agent, claim);
    int max = max_of_claim(agent, claim);
    if (max == 0 || (claim->has_on && !subject) || (!token && claims->tokens.count == 2 * MAX_CLAIMS))
        return CLAIM_REFUSED;
    if (!token) {
        PUSH(agent->world->work, &claims->tokens, (Token){claim->key, subject, .is_new = true});
        token = &claims->tokens.items[claims->tokens.count - 1];
    }
    token->max = max;
    token->is_asked = true;
    token->asker = token->is_held ? 0 : node;
    if (token->is_held)
        return CLAIM_HELD;
    return token->is_new && token_pools_have_spare(agent->world->published->pools, agent->self->team, token)
               ? CLAIM_LIKELY
               : CLAIM_QUEUED;
}

bool claims_is_unmet(Agent *agent, const Node *node) {
    const Token *token = node->claim ? find_token(agent, node->claim) : NULL;
    return node->claim && !(token && token->is_held);
}

bool claims_ends_wait(Agent *agent, int node) {
    const IntList *waiting = &agent->memory.claims.waiting;
    for (int i = 0; i < waiting->count; i++)
        if (waiting->items[i] == node)
            return !claims_is_unmet(agent, &agent->monster->nodes[node]);
    return false;
}

// Returns the claim of a running node other than `except` that needs the token, or NULL.
static const Claim *user_of(const Agent *agent, const Token *token, int except) {
    const ActiveNodes *running = &agent->memory.brain.running;
    for (int i = 0; i < running->count; i++) {
        const ActiveNode *active = &running->items[i];
        const Claim *claim = agent->monster->nodes[active->node].claim;
        if (claim && !active->pending && active->node != except && find_token(agent, claim) == token)
            return claim;
    }
    return NULL;
}

// If the token was asked for in this think, its node took no time. The entry then stays until the next think,
// with a `max` of 0, which asks for nothing. A new request would make the agent stand and wait for the
// answer, and so it would stand on every other tick.
static void give_back(Token *token) {
    *token = (Token){token->name, token->subject, .is_asked = token->is_asked};
}

void claims_release(Agent *agent, int node) {
    Token *token = find_token(agent, agent->monster->nodes[node].claim);
    if (token && token->is_held && token->is_contested && !user_of(agent, token, node))
        give_back(token);
}

void claims_note_try(Agent *agent, int node) {
    ClaimMemory *claims = &agent->memory.claims;
    for (int i = 0; i < claims->tokens.count; i++)
        if (node_holds(agent->monster->nodes, node, claims->tokens.items[i].asker))
            claims->tokens.items[i].asker = 0;
}

// Under a `selector`, or behind a rule that holds, the asker is not tried again until the later sibling that
// ran in its place has ended. The asker keeps its turn meanwhile.
static bool keeps_turn(const Agent *agent, const Token *token) {
    const BrainProgress *brain = &agent->memory.brain;
    const Node *nodes = agent->monster->nodes;
    if (token->asker == 0 || (token->is_held && token->time > LONGEST_RESERVATION) ||
        find_token(agent, nodes[token->asker].claim) != token)
        return false;
    int above = nodes[token->asker].parent;
    while (above != NONE && !progress_find(brain, above))
        above = nodes[above].parent;
    int next = progress_index_of(brain, token->asker);
    return above != NONE && (nodes[above].type->traits & (STOPS_AT_SUCCESS | CHILDREN_MAY_HOLD)) &&
           next < brain->running.count && node_holds(nodes, above, brain->running.items[next].node);
}

void claims_end_think(Agent *agent) {
    ClaimMemory *claims = &agent->memory.claims;
    for (int i = 0; i < claims->tokens.count; i++) {
        Token *token = &claims->tokens.items[i];
        const Claim *user = token->is_held ? user_of(agent, token, NONE) : NULL;
        if (user)
            token->max = max_of_claim(agent, user);
        if (user || keeps_turn(agent, token))
            token->is_asked = true;
        else if (token->is_held)
            give_back(token);
    }
    int kept = 0;
    for (int i = 0; i < claims->tokens.count; i++)
        if (claims->tokens.items[i].is_asked)
            claims->tokens.items[kept++] = claims->tokens.items[i];
    claims->tokens.count = kept;
}

void claims_advance_time(Agent *agent) {
    ClaimMemory *claims = &agent->memory.claims;
    for (int i = 0; i < claims->tokens.count; i++)
        claims->tokens.items[i].time = duration_add(claims->tokens.items[i].time, agent->world->dt);
}
