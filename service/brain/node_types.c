// The actions and instants, and the table of every node type. A new one is a function and a row.
#include "service/brain/composites.h"
#include "service/combat/skill.h"
#include "service/motion/patrol.h"
#include "service/motion/walk.h"
#include "service/sense/target.h"

// An action that moves lists its parameters in this order.
enum { SPEED, REACH, DESTINATION };

enum { TO_LEASH, TO_SPAWN };

static double amount(Agent *agent, const Node *node, int parameter, double left_out) {
    return clamp(expression_value(agent, node->arguments[parameter].amount, left_out), 0, MAX_SECONDS);
}

static double speed_of(Agent *agent, const Node *node) {
    return amount(agent, node, SPEED, agent->monster->speed);
}

static Status status_of_walk(WalkResult result) {
    return result == WALK_UNDER_WAY ? STATUS_RUNNING
           : result == WALK_ARRIVED ? STATUS_SUCCESS
                                    : STATUS_FAILURE;
}

static Status run_idle(Agent *agent, const Node *node) {
    (void)agent;
    (void)node;
    return STATUS_RUNNING;
}

// Its clock is the time left. That is worked out once, since an expression may draw by chance.
static Status run_wait(Agent *agent, const Node *node) {
    BrainMind *brain = &agent->mind.brain;
    Duration left = brain->clock;
    if (left == 0)
        left = duration_of(amount(agent, node, 0, 0)) - (agent->spare == NEVER ? 0 : agent->spare);
    left -= agent->world->dt;
    brain->clock = left > 0 ? left : 0;
    return left > 0 ? STATUS_RUNNING : agent_end_timed_action(agent, -left);
}

static Status run_patrol(Agent *agent, const Node *node) {
    return patrol_walk(agent, speed_of(agent, node));
}

static Status run_chase(Agent *agent, const Node *node) {
    Plane plane = agent->world->map->plane;
    Vec3 prey = agent->mind.target.known_at;
    double touching = agent->monster->radius + (agent->target ? agent->target->radius : DEFAULT_RADIUS);
    Errand errand = {ground_of(plane, prey), speed_of(agent, node), amount(agent, node, REACH, touching),
                     .stays = true, .in_sight = true};
    // A range counts height; touching does not.
    if (node->arguments[REACH].amount.count > 0)
        errand.height_gap = height_of(plane, prey) - height_of(plane, agent_position(agent));
    WalkResult result = walk_to(agent, errand);
    if (result != WALK_UNDER_WAY)
        walk_face(agent, target_offset(agent));
    return status_of_walk(result);
}

static Status run_return_home(Agent *agent, const Node *node) {
    const Mind *mind = &agent->mind;
    target_drop(agent);
    Vec3 home = node->arguments[DESTINATION].choice == TO_LEASH && mind->has_leash ? mind->leash : mind->home;
    return status_of_walk(walk_to(agent, (Errand){agent_ground_of(agent, home), speed_of(agent, node),
                                                  amount(agent, node, REACH, 1), .stays = true}));
}

static Status run_use_skill(Agent *agent, const Node *node) {
    return skill_run(agent, node_skill(agent->monster, node));
}

static Status run_check(Agent *agent, const Node *node) {
    (void)agent;
    (void)node;
    return STATUS_SUCCESS;
}

static Status run_select_target(Agent *agent, const Node *node) {
    (void)node;
    return !brain_ignores_enemies(agent) && target_select(agent) ? STATUS_SUCCESS : STATUS_FAILURE;
}

static Status run_drop_target(Agent *agent, const Node *node) {
    (void)node;
    target_drop(agent);
    return STATUS_SUCCESS;
}

static const char *const DESTINATIONS[] = {[TO_LEASH] = "leash", [TO_SPAWN] = "spawn", NULL};
static const char *const ABORTS[] = {"none", NULL};
static const char *const UNSUPPORTED_ABORTS[] = {"self", "lower_priority", "both", NULL};

const NodeType NODE_TYPES[] = {
    {"rules", ROLE_COMPOSITE, CHILDREN_MAY_HOLD, .think = rules_think},
    {"sequence", ROLE_COMPOSITE, .parameters = {{"abort", PARAMETER_WORD, false, ABORTS, UNSUPPORTED_ABORTS}},
     .think = sequence_think, .child_ended = sequence_child_ended},

    {"idle", ROLE_ACTION, .run = run_idle},
    {"wait", ROLE_ACTION, .parameters = {{"seconds", .required = true}}, .run = run_wait},
    {"patrol", ROLE_ACTION, NEEDS_PATH, {{.name = "speed"}}, .run = run_patrol},
    {"chase",
     ROLE_ACTION,
     NEEDS_TARGET,
     {{.name = "speed"}, {.name = "stop_at"}, {"jitter", .kind = PARAMETER_UNSUPPORTED}},
     .run = run_chase},
    {"return_home",
     ROLE_ACTION,
     IGNORES_ENEMIES,
     {{.name = "speed"}, {.name = "arrive"}, {"to", PARAMETER_WORD, .words = DESTINATIONS}},
     .run = run_return_home},
    {"use_skill",
     ROLE_ACTION,
     NEEDS_SKILL,
     {{"skill", PARAMETER_SKILL, .required = true}},
     .run = run_use_skill},

    {"check", ROLE_INSTANT, NEEDS_WHEN, .run = run_check},
    {"select_target", ROLE_INSTANT, .run = run_select_target},
    {"drop_target", ROLE_INSTANT, .run = run_drop_target},
    {0},
};

const char *const UNSUPPORTED_NODE_TYPES[] = {
    "states",      "selector",    "parallel",      "utility",     "random",
    "invert",      "succeed",     "repeat",        "investigate", "move_to",
    "wander",      "flee",        "keep_distance", "face_target", "perform",
    "raise_alarm", "clear_alarm", "set",           "emit",        NULL,
};
