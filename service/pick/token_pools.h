// Grants the tokens that agents asked for on the last tick. A pool is the tokens of one team, name and
// subject.
#pragma once

#include "service/tick/agent.h"

typedef struct TokenPools TokenPools;

// Those who hold a token keep it, and the rest go to those who have waited longest.
TokenPools *token_pools_grant(World *world, Agent *agents, int count);

// Whether a token would be granted, if no other agent were to ask for it on this tick.
bool token_pools_have_spare(const TokenPools *pools, uint64_t team, const Token *token);
