#include "service/pick/published.h"

void published_build(World *world, Agent *agents, int count) {
    (void)world, (void)agents, (void)count;
}
