#include "service/pick/token_pools.h"

#include <stdlib.h>

typedef struct {
    uint64_t team, subject;
    uint32_t name;
} PoolKey;

typedef struct {
    PoolKey key;
    int held, limit; // `limit` is the least `max` of the holders
    bool has_queue;
} Pool;

struct TokenPools {
    LIST(Pool) sorted;
};

// The token's state is copied here, so that sorting follows no pointer.
typedef struct {
    PoolKey key;
    bool is_held;
    Duration time;
    const Entity *asker;
    Token *token;
    Agent *agent;
} Request;

static int compare_pools(const void *left, const void *right) {
    const PoolKey *a = left, *b = right;
    return a->team != b->team         ? compare_keys(&a->team, &b->team)
           : a->subject != b->subject ? compare_keys(&a->subject, &b->subject)
                                      : compare_numbers(a->name, b->name);
}

static int compare_requests(const void *left, const void *right) {
    const Request *a = left, *b = right;
    int order = compare_pools(&a->key, &b->key);
    if (order == 0)
        order = b->is_held - a->is_held;
    if (order == 0)
        order = compare_numbers((double)b->time, (double)a->time);
    if (order == 0)
        order = (a->asker > b->asker) - (a->asker < b->asker);
    return order ? order : (a->token > b->token) - (a->token < b->token);
}

static bool has_spare(const Pool *pool, int max) {
    return !pool->has_queue && pool->held < pool->limit && pool->held < max;
}

static void serve(Pool *pool, const Request *request) {
    Token *token = request->token;
    bool is_granted = has_spare(pool, token->max);
    // A node that waited for the answer to a new request must move on, whatever the answer.
    if (is_granted != token->is_held || request->agent->memory.claims.waiting.count > 0)
        progress_wake(&request->agent->memory.brain);
    token->time = is_granted == token->is_held ? token->time : 0;
    token->is_held = is_granted;
    pool->has_queue = !is_granted;
    pool->held += is_granted;
    pool->limit = is_granted && token->max < pool->limit ? token->max : pool->limit;
}

TokenPools *token_pools_grant(World *world, Agent *agents, int count) {
    Work *work = world->work;
    TokenPools *pools = NEW(work, TokenPools, 1);
    LIST(Request) requests = {0};
    for (Agent *agent = agents; agent < agents + count; agent++) {
        for (int i = 0; agent->self->alive && i < agent->memory.claims.tokens.count; i++) {
            Token *token = &agent->memory.claims.tokens.items[i];
            if (token->max > 0 || token->is_held)
                PUSH(work, &requests,
                     (Request){{agent->self->team, token->subject, token->name},
                               token->is_held,
                               token->time,
                               agent->self,
                               token,
                               agent});
        }
    }
    if (requests.count == 0)
        return pools;
    work_spend(work, 16 * (int64_t)requests.count);
    qsort(requests.items, (size_t)requests.count, sizeof(Request), compare_requests);
    for (int first = 0, end = 0; first < requests.count; first = end) {
        Pool pool = {requests.items[first].key, .limit = MAX_TOKENS};
        while (end < requests.count && compare_pools(&pool.key, &requests.items[end].key) == 0)
            serve(&pool, &requests.items[end++]);
        for (int i = first; i < end; i++)
            requests.items[i].token->is_contested = pool.has_queue;
        PUSH(work, &pools->sorted, pool);
    }
    return pools;
}

bool token_pools_have_spare(const TokenPools *pools, uint64_t team, const Token *token) {
    const Pool *pool = pools->sorted.count == 0
                           ? NULL
                           : bsearch(&(PoolKey){team, token->subject, token->name}, pools->sorted.items,
                                     (size_t)pools->sorted.count, sizeof *pool, compare_pools);
    return !pool || has_spare(pool, token->max);
}
