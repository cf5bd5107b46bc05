#include "service/sense/help.h"

#include "service/memory/record.h"
#include "service/sense/stance.h"

// Never renumber or reuse a tag.
enum { TAG_CALL = 1 };

enum { PLACES = 4 };

// No two positions are farther apart than this.
#define WHOLE_MAP (4.0 * MAX_COORDINATE)

Bytes help_pack(Work *work, const HelpCall *calls, int count) {
    RecordWriter writer;
    record_begin(&writer);
    for (const HelpCall *call = calls; call < calls + count; call++) {
        uint64_t numbers[] = {RECORD_POSITION(call->centre, PLACES),
                              RECORD_POSITION(call->known_at, PLACES),
                              record_encode_short_real(call->radius),
                              record_encode_long_real(call->radius),
                              call->is_two_sided,
                              (uint64_t)call->known_ago};
        record_put_numbers(&writer, TAG_CALL, numbers, COUNT_OF(numbers));
    }
    return record_seal(work, &writer);
}

int help_unpack(Bytes memory, HelpCall *calls, int room) {
    if (memory.size == 0)
        return 0;
    bool damaged;
    int count = 0;
    RecordReader record = record_open(memory, &damaged), field;
    for (unsigned tag; count < room && record_next_field(&record, &tag, &field);) {
        if (tag != TAG_CALL)
            continue;
        HelpCall *call = &calls[count++];
        call->centre = record_take_position(&field);
        call->known_at = record_take_position(&field);
        call->radius = record_take_real(&field);
        call->is_two_sided = record_take_number(&field, 1);
        call->known_ago = (Duration)record_take_number(&field, MAX_DURATION);
    }
    return damaged ? 0 : count;
}

int help_merge(HelpCall *calls, int count, HelpCall call) {
    for (int i = 0; call.radius == 0 && i < count; i++) {
        if (calls[i].radius == 0) {
            calls[i] = call.known_ago < calls[i].known_ago ? call : calls[i];
            return count;
        }
    }
    calls[count] = call;
    return count + 1;
}

void help_add_alarm(World *world, HelpIndex *index, const Alarm *alarm) {
    HelpCall calls[MAX_CALLS];
    int count = alarm->age == 0 ? help_unpack(alarm->memory, calls, MAX_CALLS) : 0;
    Entity *target = count > 0 ? world_find(world, alarm->target) : NULL;
    for (int i = 0; target && i < count; i++)
        PUSH(world->work, &index->calls, (PostedCall){calls[i], world_team(alarm->team), target});
}

static double reach_of(const HelpCall *call) {
    return call->radius > 0 ? min_of(call->radius, WHOLE_MAP) : WHOLE_MAP;
}

void help_finish_index(World *world, HelpIndex *index) {
    if (index->calls.count == 0)
        return;
    Box *boxes = NEW(world->work, Box, index->calls.count);
    for (int i = 0; i < index->calls.count; i++) {
        const HelpCall *call = &index->calls.items[i].call;
        Segment centres = {ground_of(world->map->plane, call->centre),
                           ground_of(world->map->plane, call->is_two_sided ? call->known_at : call->centre)};
        boxes[i] = box_grown(box_around(centres), reach_of(call) + TOLERANCE);
    }
    index->tree = box_tree_build(world->work, &world->work->arena, boxes, index->calls.count);
}

static bool reaches(const HelpCall *call, Vec3 position) {
    return vec3_distance(call->centre, position) <= reach_of(call) ||
           (call->is_two_sided && vec3_distance(call->known_at, position) <= reach_of(call));
}

// Every tie is settled, so that the order of the alarms changes nothing.
static int compare_calls(Vec3 from, const PostedCall *a, const PostedCall *b) {
    Vec3 one = a->call.known_at, other = b->call.known_at;
    int order = compare_numbers((double)a->call.known_ago, (double)b->call.known_ago);
    order = order ? order : compare_numbers(vec3_distance(from, one), vec3_distance(from, other));
    order = order ? order : (a->target > b->target) - (a->target < b->target);
    order = order ? order : compare_numbers(one.x, other.x);
    order = order ? order : compare_numbers(one.y, other.y);
    return order ? order : compare_numbers(one.z, other.z);
}

const PostedCall *help_best(Agent *agent, const HelpIndex *index, const Entity *about) {
    World *world = agent->world;
    const PostedCall *best = NULL;
    Vec2 at = agent->self->spot.position;
    BoxScan scan;
    box_scan_begin_in(&scan, world->work, &index->tree, (Box){at, at});
    for (int item; (item = box_scan_next(&scan)) >= 0; work_spend(world->work, 2)) {
        const PostedCall *posted = &index->calls.items[item];
        if ((!about || posted->target == about) && reaches(&posted->call, agent_position(agent)) &&
            relations_match(world, agent->self->team, posted->team, ALLIES) &&
            contacts_stance(agent, posted->target) != STANCE_ALLY &&
            (!best || compare_calls(agent_position(agent), posted, best) < 0))
            best = posted;
    }
    return best;
}
