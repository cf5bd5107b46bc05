#include "service/combat/rush.h"

#include "service/base/hash.h"
#include "service/combat/damage.h"
#include "service/motion/stride.h"
#include "service/sense/crowd.h"

static bool has_touched(const KeyList *touched, uint64_t key) {
    for (int i = 0; i < touched->count; i++)
        if (touched->items[i] == key)
            return true;
    return false;
}

static void trample(Agent *agent, const Skill *skill, Segment way) {
    Work *work = agent->world->work;
    KeyList *touched = &agent->mind.skill.touched;
    double radius = agent->monster->radius;
    // Past the number that it can remember, those that it already touches must be from the last step.
    bool forgetful = touched->count == MAX_TOUCHED;
    const EntityList *enemies = crowd_enemies_along(agent->world, agent->self->team,
                                                    stride_spot_at(agent, way.to), way, radius, true);
    for (int i = 0; i < enemies->count; i++) {
        const Entity *enemy = enemies->items[i];
        uint64_t key = hash_wide_key(enemy->body->id);
        work_spend(work, 4 + touched->count / 8);
        if (has_touched(touched, key) || (forgetful && vec2_distance(way.from, enemy->spot.position) <=
                                                           radius + enemy->radius + 2 * TOLERANCE))
            continue;
        damage_by_skill(agent, skill, enemy);
        if (touched->count < MAX_TOUCHED)
            PUSH(work, touched, key);
    }
}

bool rush_run(Agent *agent, const Skill *skill, Duration from, Duration to) {
    double share =
        skill->run == 0 ? 0 : (double)((to < skill->run ? to : skill->run) - from) / (double)skill->run;
    double wanted = share * skill->distance;
    Vec2 start = agent->stride.at, direction = agent->mind.facing;
    double run = stride_free_run(agent, direction, wanted);
    stride_step(agent, direction, run, agent->monster->speed * skill->speed_factor);
    trample(agent, skill, (Segment){start, agent->stride.at});
    return run >= wanted - TOLERANCE;
}
