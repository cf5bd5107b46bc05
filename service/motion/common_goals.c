#include "service/motion/common_goals.h"

// A whole field is worth its time and memory for a crowd of MIN_CROWD, on a map of up to TRIANGLES_EACH for
// each agent, and no more than MAX_TRIANGLES.
enum { MIN_CROWD = 100, TRIANGLES_EACH = 100, MAX_TRIANGLES = 100000 };

// The Misra-Gries summary. A count may be too low by a ninth of the agents.
static void count_key(uint32_t keys[static MAX_COMMON_GOALS], int counts[static MAX_COMMON_GOALS],
                      uint32_t key) {
    int empty = NONE;
    for (int i = 0; i < MAX_COMMON_GOALS; i++) {
        if (keys[i] == key) {
            counts[i]++;
            return;
        }
        empty = counts[i] == 0 ? i : empty;
    }
    for (int i = 0; empty == NONE && i < MAX_COMMON_GOALS; i++)
        counts[i]--;
    if (empty != NONE) {
        keys[empty] = key;
        counts[empty] = 1;
    }
}

void common_goals_find(World *world, const Agent *agents, int count) {
    const Map *map = world->map;
    int triangles = map->mesh.triangle_count, counts[MAX_COMMON_GOALS] = {0};
    if (count < MIN_CROWD || triangles > MAX_TRIANGLES ||
        (!map->stored && map->area_count + map->link_count == 0))
        return;
    for (const Agent *agent = agents; agent < agents + count; agent++) {
        const CachedRoute *route = &agent->memory.cached_route;
        if (route->key != 0 && route->cursor.places && !route->goal_moves)
            count_key(world->common_goals, counts, route->key);
    }
    for (int i = 0; i < MAX_COMMON_GOALS; i++)
        if (counts[i] < MIN_CROWD || counts[i] < triangles / TRIANGLES_EACH)
            world->common_goals[i] = 0;
}

bool common_goals_include(const World *world, uint32_t key) {
    for (int i = 0; i < MAX_COMMON_GOALS; i++)
        if (world->common_goals[i] == key)
            return true;
    return false;
}
