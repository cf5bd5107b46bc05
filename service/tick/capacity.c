#include "service/tick/capacity.h"

// Of the array elements that a snapshot may have, the reserve is left for hits, summons, and what the game
// adds.
enum { MOST_ELEMENTS = 100000, RESERVED_ELEMENTS = 10000 };

// An effect may come back as a hit too.
enum { ELEMENTS_PER_EFFECT = 2 };

static int elements_of_shots(const Projectile *shots, int count) {
    int elements = count;
    for (int i = 0; i < count; i++)
        elements += shots[i].payload.effect_count;
    return elements;
}

// A snapshot that is nearly full of agents still gets half of what is free.
static int room_for_shots_and_effects(const World *world) {
    int spare = MOST_ELEMENTS - snapshot_lasting_elements(world->snapshot);
    return spare > 2 * RESERVED_ELEMENTS ? spare - RESERVED_ELEMENTS : spare / 2;
}

// Each new shot has one `fire` event, in the same order.
static void withdraw_shots_from(World *world, int first) {
    Reply *reply = world->reply;
    const Entity *reported = NULL;
    int kept = 0, fired = 0;
    for (int i = 0; i < reply->events.count; i++) {
        const Event *event = &reply->events.items[i];
        if (event->type != EVENT_FIRE || fired++ < first) {
            reply->events.items[kept++] = *event;
            continue;
        }
        const Entity *source = world_find(world, event->source);
        if (source != reported)
            world_add_problem(world, PROBLEM_PROJECTILE_LIMIT, source->body->index, NULL);
        reported = source;
    }
    reply->events.count = kept;
    reply->projectiles.count = first;
}

void capacity_limit_shots(World *world) {
    const Snapshot *snapshot = world->snapshot;
    const Reply *reply = world->reply;
    if (reply->projectiles.count == 0)
        return;
    int room = room_for_shots_and_effects(world) - ELEMENTS_PER_EFFECT * snapshot->effect_count -
               elements_of_shots(snapshot->projectiles, snapshot->projectile_count);
    for (int i = 0; i < reply->projectiles.count; i++) {
        room -= elements_of_shots(&reply->projectiles.items[i], 1);
        if (room < 0)
            withdraw_shots_from(world, i);
    }
}

int capacity_for_effects(const World *world) {
    const Reply *reply = world->reply;
    int room = room_for_shots_and_effects(world) -
               elements_of_shots(reply->projectiles.items, reply->projectiles.count);
    return room > 0 ? room / ELEMENTS_PER_EFFECT : 0;
}
