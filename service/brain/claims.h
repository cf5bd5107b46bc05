// One agent's side of claims. The agent asks for a token in a think, and token_pools.h answers on the next
// tick.
#pragma once

#include "service/tick/agent.h"

typedef enum {
    CLAIM_HELD,
    CLAIM_LIKELY, // the request is new, and a token is spare
    CLAIM_QUEUED,
    CLAIM_REFUSED, // there is nothing to ask for
} ClaimAnswer;

// Asks for a token, unless the agent holds one.
ClaimAnswer claims_ask(Agent *agent, int node);

// Whether the node has waited since the last think, and the agent now holds its token.
bool claims_ends_wait(Agent *agent, int node);

// Call before trying to start a node. A request from under the node then lapses, unless it is made again.
void claims_note_try(Agent *agent, int node);

// Whether the node has a claim, for which the agent holds no token.
bool claims_is_unmet(Agent *agent, const Node *node);

// Call when a node with a claim ends. If a teammate waits, the token goes back at once. Otherwise the agent
// may still use the token in this think.
void claims_release(Agent *agent, int node);

// Gives back the tokens that no running node needs, and drops the requests that were not renewed.
void claims_end_think(Agent *agent);

// Call once a tick, after the action.
void claims_advance_time(Agent *agent);
