// The actions and instant nodes, and the table of all node types. A new type is a function and a row.
#include "service/base/angle.h"
#include "service/brain/composites.h"
#include "service/brain/pick_node.h"
#include "service/brain/return_home.h"
#include "service/brain/variables.h"
#include "service/combat/skill.h"
#include "service/motion/approach.h"
#include "service/motion/flee.h"
#include "service/motion/follow.h"
#include "service/motion/move.h"
#include "service/motion/patrol.h"
#include "service/motion/turn.h"
#include "service/motion/wander.h"
#include "service/pick/picks.h"
#include "service/pick/subject.h"
#include "service/sense/alarm.h"
#include "service/sense/clue.h"
#include "service/sense/leash.h"
#include "service/sense/targeting.h"

enum { TO_LEASH, TO_SPAWN };
enum { UNREACHABLE_WAIT, UNREACHABLE_FAIL };

#define DEFAULT_ARRIVE 0.5

// As a share of the agent's radius. A place may be cover, which the agent must not stop short of.
#define ARRIVE_AT_PLACE 0.1

// In degrees.
#define FACING_TOLERANCE 1

// `parameter` is an index of the parameters in the node type's row.
static double amount(const ActionContext *context, int parameter, double left_out) {
    return expression_amount(context->agent, context->node->arguments[parameter].amount, left_out);
}

// Speed is the first parameter of every action that moves.
static double speed_of(const ActionContext *context) {
    const Stats *stats = context->agent->stats;
    return amount(context, 0, stats->own_speed) * stats->speed_factor;
}

static Status status_of_move(MoveResult result) {
    return result == MOVE_RUNNING ? STATUS_RUNNING : result == MOVE_ARRIVED ? STATUS_SUCCESS : STATUS_FAILURE;
}

static Status status_of(bool succeeded) {
    return succeeded ? STATUS_SUCCESS : STATUS_FAILURE;
}

static Status move_near(const ActionContext *context, Point goal, double arrive) {
    return status_of_move(
        move_to(context->agent, (MoveRequest){goal, speed_of(context), arrive, .stays = true}));
}

// The node's clock is the time left. The duration is evaluated only once, since its expression may be random.
static Status count_down(const ActionContext *context, int parameter, Duration head_start) {
    Duration left = context->active->clock;
    if (left == 0)
        left = duration_of(amount(context, parameter, 0)) - head_start;
    left -= context->agent->world->dt;
    context->active->clock = left > 0 ? left : 0;
    return left > 0 ? STATUS_RUNNING : agent_end_timed_action(context->agent, context->active, -left);
}

static Status run_idle(const ActionContext *context) {
    (void)context;
    return STATUS_RUNNING;
}

static Status run_wait(const ActionContext *context) {
    return count_down(context, 0, zero_if_never(context->head_start));
}

static Status run_patrol(const ActionContext *context) {
    Status status = patrol_walk(context->agent, speed_of(context));
    leash_release_if_on_path(context->agent);
    return status;
}

static Status run_chase(const ActionContext *context) {
    double stop_at = context->node->arguments[1].amount.count > 0 ? amount(context, 1, 0) : NAN;
    double jitter =
        wander_jitter(context->agent, &context->active->clock, min_of(amount(context, 2, 0), 180));
    return status_of_move(approach_chase(context->agent, speed_of(context), stop_at, jitter));
}

static Status run_investigate(const ActionContext *context) {
    Agent *agent = context->agent;
    Clue clue = clue_newest(agent);
    if (clue.kind == CLUE_NONE)
        return STATUS_FAILURE;
    leash_attach(agent);
    Point goal = agent_point_of(agent, clue.position);
    double arrive = amount(context, 1, DEFAULT_ARRIVE);
    Status status = status_of_move(
        move_to(agent, (MoveRequest){goal, speed_of(context), arrive, .stays = true,
                                     .goal_moves = clue.age == 0, .wall_slack = agent->monster->radius}));
    // The clue may come from a smaller body, at a position where a wall leaves this agent no room.
    if (status == STATUS_FAILURE &&
        (context->node->arguments[3].choice == UNREACHABLE_WAIT ||
         motion_has_arrived(agent, &(MoveRequest){goal, .stop_distance = arrive + agent->monster->radius,
                                                  .needs_sight = true})))
        status = STATUS_SUCCESS;
    // A newer clue that makes the agent walk on also restarts the wait.
    if (status == STATUS_RUNNING || agent->motion.walked > 0)
        context->active->clock = 0;
    if (status == STATUS_SUCCESS)
        status =
            count_down(context, 2, -duration_of(agent->world->snapshot->dt - agent->motion.seconds_left));
    if (status != STATUS_RUNNING)
        clue_forget(agent);
    return status;
}

// Runs until the agent faces that way, as far as it can. A zero direction succeeds at once.
static Status turn_to_face(Agent *agent, Vec2 direction) {
    turn_toward(agent, direction);
    Vec2 after = turn_predict(agent, agent->memory.facing, agent->turn.want, agent->turn.seconds_left);
    return vec2_equal(direction, (Vec2){0, 0}) || agent->turn.mode != FACE_MOVEMENT ||
                   (agent->motion.walked == 0 &&
                    fabs(angle_between(after, agent->turn.want)) <= FACING_TOLERANCE)
               ? STATUS_SUCCESS
               : STATUS_RUNNING;
}

static Status run_return_home(const ActionContext *context) {
    const Memory *memory = &context->agent->memory;
    bool to_anchor = context->node->arguments[2].choice == TO_LEASH && memory->leash.has_anchor;
    Vec3 home = to_anchor ? memory->leash.anchor : memory->home;
    return_home_give_up(context, home);
    context->agent->memory.clocks.fight_time = 0;
    double arrive = amount(context, 1, 1);
    Status walk = move_near(context, agent_point_of(context->agent, home), arrive);
    if (walk == STATUS_SUCCESS && context->node->arguments[3].choice &&
        vec3_distance(home, memory->home) <= arrive)
        walk = turn_to_face(context->agent, memory->home_facing);
    return return_home_finish(context, home, arrive, walk);
}

static Status move_to_position(const ActionContext *context) {
    const Expression *parts = context->node->arguments[2].vector;
    Vec3 goal = {expression_value(context->agent, parts[0], 0), expression_value(context->agent, parts[1], 0),
                 expression_value(context->agent, parts[2], 0)};
    Point point = agent_point_of(context->agent, goal);
    return move_near(context,
                     (Point){vec2_in_bounds(point.at), clamp(point.height, -MAX_COORDINATE, MAX_COORDINATE)},
                     amount(context, 1, DEFAULT_ARRIVE));
}

static Status move_to_subject(const ActionContext *context) {
    Agent *agent = context->agent;
    Subject subject = subject_of(agent);
    bool is_picked_place = context->node->on >= FIRST_OWN_PICK && !subject.is_body && !subject.object;
    double arrive = amount(context, 1,
                           is_picked_place ? ARRIVE_AT_PLACE * monster_size(agent->monster)
                           : subject.is_body && subject.is_live ? subject_touching(agent) + TOLERANCE
                                                                : DEFAULT_ARRIVE);
    Status status = status_of_move(
        move_to(agent, (MoveRequest){agent_point_of(agent, subject.position), speed_of(context), arrive,
                                     .stays = true, .goal_moves = subject.has_moved}));
    return status == STATUS_SUCCESS && subject.object ? turn_to_face(agent, subject_facing(agent)) : status;
}

static Status run_move_to(const ActionContext *context) {
    Status status = context->node->has_on ? move_to_subject(context) : move_to_position(context);
    if (status == STATUS_SUCCESS)
        leash_release(context->agent);
    else
        leash_release_if_leaving(context->agent);
    return status;
}

static Status run_wander(const ActionContext *context) {
    Agent *agent = context->agent;
    ActiveNode *active = context->active;
    double radius = amount(context, 2, 0);
    Vec3 centre = context->node->has_on ? subject_of(agent).position : agent->memory.home;
    if (!active->has_goal)
        active->goal = wander_goal(agent, centre, radius);
    Point home = agent_point_of(agent, centre);
    double before = vec2_distance(agent->motion.at, home.at), bound = WANDER_ROUTE_BOUND * radius;
    Status status =
        move_near(context, (Point){active->goal, home.height}, amount(context, 1, DEFAULT_ARRIVE));
    double after = vec2_distance(agent->motion.at, home.at);
    // A door that has closed may have made the route a long detour. The agent then picks another goal.
    active->has_goal = before > bound || after <= before || 2 * after - before <= bound;
    if (after <= radius)
        leash_release(agent);
    return status;
}

static Status run_flee(const ActionContext *context) {
    return status_of_move(flee_walk(context->agent, amount(context, 1, 0), speed_of(context), NULL));
}

static Status run_keep_distance(const ActionContext *context) {
    double least = amount(context, 1, 0), most = max_of(amount(context, 2, INFINITY), least);
    return approach_keep_distance(context->agent, speed_of(context), least, most) == MOVE_BLOCKED
               ? STATUS_FAILURE
               : STATUS_RUNNING;
}

static Status run_follow(const ActionContext *context) {
    const Argument *arguments = context->node->arguments;
    follow_leader(context, speed_of(context), expression_value(context->agent, arguments[1].amount, NAN),
                  expression_value(context->agent, arguments[2].amount, NAN));
    return STATUS_RUNNING;
}

static Status run_face_target(const ActionContext *context) {
    turn_face_subject(context->agent);
    return STATUS_RUNNING;
}

static Status run_use_skill(const ActionContext *context) {
    return skill_run(context->agent, context->active);
}

static Status run_check(const ActionContext *context) {
    (void)context;
    return STATUS_SUCCESS;
}

static Status run_select_target(const ActionContext *context) {
    return status_of(target_select(context->agent, return_home_eligible(context->agent)));
}

static Status run_drop_target(const ActionContext *context) {
    target_drop(context->agent);
    return STATUS_SUCCESS;
}

static Status run_forget(const ActionContext *context) {
    picks_forget(context->agent, context->node->arguments[0].choice);
    return STATUS_SUCCESS;
}

static Status run_raise_alarm(const ActionContext *context) {
    Subject centre = subject_of_pick(context->agent, context->node->on);
    return status_of(alarm_raise(context->agent, amount(context, 0, 0),
                                 context->node->has_on ? &centre : NULL, context->node->arguments[1].choice));
}

static Status run_clear_alarm(const ActionContext *context) {
    alarm_clear(context->agent);
    return STATUS_SUCCESS;
}

static Status run_set(const ActionContext *context) {
    const Argument *arguments = context->node->arguments;
    variables_set(context->agent, arguments[0].amount.terms,
                  expression_value(context->agent, arguments[1].amount, 0));
    return STATUS_SUCCESS;
}

static Status run_emit(const ActionContext *context) {
    Agent *agent = context->agent;
    const Argument *arguments = context->node->arguments;
    agent_emit(agent, (Event){EVENT_CUSTOM, .target = agent->memory.target.id, .name = arguments[0].name,
                              .has_amount = arguments[1].amount.count > 0,
                              .amount = variables_finite(expression_value(agent, arguments[1].amount, 0)),
                              .position = agent_position(agent)});
    return STATUS_SUCCESS;
}

static const char *const DESTINATIONS[] = {[TO_LEASH] = "leash", [TO_SPAWN] = "spawn", NULL};
static const char *const UNREACHABLES[] = {[UNREACHABLE_WAIT] = "wait", [UNREACHABLE_FAIL] = "fail", NULL};
static const char *const AMONGS[] = {[AMONG_ENEMIES] = "enemies",
                                     [AMONG_ALLIES] = "allies",
                                     [AMONG_NEUTRALS] = "neutrals",
                                     [AMONG_DEAD] = "dead",
                                     [AMONG_OBJECTS] = "objects",
                                     [AMONG_PLACES] = "places",
                                     NULL};
static const char *const ABORTS[] = {[ABORT_NONE] = "none",
                                     [ABORT_SELF] = "self",
                                     [ABORT_LOWER_PRIORITY] = "lower_priority",
                                     [ABORT_BOTH] = "both",
                                     NULL};

// clang-format off
#define AMOUNT(name) {name, PARAMETER_AMOUNT, .required = false}
#define NEEDED(name, kind) {name, kind, .required = true}
#define FLAG(name) {name, PARAMETER_FLAG, .required = false}
#define ABORT {"abort", PARAMETER_WORD, .words = ABORTS}
#define SPEED AMOUNT("speed")

const NodeType NODE_TYPES[] = {
    {"rules",    NODE_COMPOSITE, CHOOSES | CHILDREN_MAY_HOLD, .think = rules_think},
    {"states",   NODE_COMPOSITE, CHOOSES | MAY_RUN_EMPTY | CHILDREN_ARE_STATES, {AMOUNT("debounce")},
                 .think = states_think, .child_ended = states_child_ended},
    {"sequence", NODE_COMPOSITE, WAITS_FOR_TOKENS, {ABORT}, .think = sequence_think, .child_ended = sequence_child_ended},
    {"selector", NODE_COMPOSITE, STOPS_AT_SUCCESS, {ABORT},
                 .think = sequence_think, .child_ended = sequence_child_ended},
    {"parallel", NODE_COMPOSITE, CHOOSES | RUNS_ALL, .think = parallel_think, .propagate = parallel_propagate},
    {"utility",  NODE_COMPOSITE, CHOOSES | CHILDREN_HAVE_SCORES, {AMOUNT("stickiness")}, .think = utility_think},
    {"random",   NODE_COMPOSITE, CHOOSES | CHILDREN_HAVE_WEIGHTS, .think = random_think},
    {"invert",   NODE_COMPOSITE, HAS_ONE_CHILD, .think = decorator_think, .child_ended = invert_child_ended},
    {"succeed",  NODE_COMPOSITE, HAS_ONE_CHILD, .think = decorator_think, .child_ended = succeed_child_ended},
    {"repeat",   NODE_COMPOSITE, HAS_ONE_CHILD | MAY_RUN_EMPTY, {AMOUNT("count")},
                 .think = repeat_think, .child_ended = repeat_child_ended},

    {"idle",          NODE_ACTION, .run = run_idle},
    {"wait",          NODE_ACTION, 0, {NEEDED("seconds", PARAMETER_AMOUNT)}, .run = run_wait},
    {"patrol",        NODE_ACTION, MOVES | NEEDS_PATH, {SPEED}, .run = run_patrol},
    {"chase",         NODE_ACTION, MOVES | NEEDS_TARGET | TAKES_ON, {SPEED, AMOUNT("stop_at"), AMOUNT("jitter")},
                      .run = run_chase},
    {"investigate",   NODE_ACTION, MOVES | NEEDS_CLUE,
                      {SPEED, AMOUNT("arrive"), AMOUNT("seconds"), {"unreachable", PARAMETER_WORD, .words = UNREACHABLES}},
                      KEEPS_CLUE, .run = run_investigate},
    {"return_home",   NODE_ACTION, MOVES | IGNORES_ENEMIES,
                      {SPEED, AMOUNT("arrive"), {"to", PARAMETER_WORD, .words = DESTINATIONS},
                       {"alert", PARAMETER_FLAG, .keeps = KEEPS_HOME_FACING}},
                      KEEPS_LEASH, .run = run_return_home},
    {"move_to",       NODE_ACTION, MOVES | TAKES_ON, {SPEED, AMOUNT("arrive"), {"position", .kind = PARAMETER_VECTOR}},
                      .run = run_move_to},
    {"wander",        NODE_ACTION, MOVES | TAKES_ON, {SPEED, AMOUNT("arrive"), NEEDED("radius", PARAMETER_AMOUNT)},
                      .run = run_wander},
    {"flee",          NODE_ACTION, MOVES | NEEDS_TARGET | NEEDS_ANOTHER | TAKES_ON,
                      {SPEED, NEEDED("distance", PARAMETER_AMOUNT)}, .run = run_flee},
    {"keep_distance", NODE_ACTION, MOVES | NEEDS_TARGET | NEEDS_ANOTHER | TAKES_ON,
                      {SPEED, AMOUNT("min"), {"max", .kind = PARAMETER_UPPER}}, .run = run_keep_distance},
    {"follow",        NODE_ACTION, MOVES | FOLLOWS | NEEDS_TARGET | NEEDS_ANOTHER | TAKES_ON,
                      {SPEED, {"ahead", .kind = PARAMETER_NUMBER}, {"right", .kind = PARAMETER_NUMBER}}, .run = run_follow},
    {"face_target",   NODE_ACTION, NEEDS_TARGET | TAKES_ON, .run = run_face_target},
    {"use_skill",     NODE_ACTION, NEEDS_SKILL | TAKES_ON, {NEEDED("skill", PARAMETER_SKILL)}, .run = run_use_skill},
    {"perform",       NODE_ACTION, AWAITS_TASK, {NEEDED("task", PARAMETER_NAME)}, .run = run_idle},

    {"check",         NODE_INSTANT, NEEDS_WHEN, .run = run_check},
    {"select_target", NODE_INSTANT, .keeps = KEEPS_ATTACKERS, .run = run_select_target},
    {"drop_target",   NODE_INSTANT, .run = run_drop_target},
    {"pick",          NODE_INSTANT, SETS_PICK | COOLS_ON_FAILURE,
                      {NEEDED("as", PARAMETER_NEW_PICK), {"among", PARAMETER_WORD, .required = true, .words = AMONGS}, {"around", .kind = PARAMETER_PICK},
                       AMOUNT("within"), {"where", .kind = PARAMETER_FILTER}, {"score", .kind = PARAMETER_SCORE}, FLAG("exclusive")},
                      .run = pick_node_run},
    {"forget",        NODE_INSTANT, SETS_PICK, {NEEDED("pick", PARAMETER_FORGOTTEN_PICK)}, .run = run_forget},
    {"raise_alarm",   NODE_INSTANT, TAKES_ON, {AMOUNT("radius"), FLAG("assist")}, KEEPS_CLUE, .run = run_raise_alarm},
    {"clear_alarm",   NODE_INSTANT, .run = run_clear_alarm},
    {"set",           NODE_INSTANT, 0, {NEEDED("variable", PARAMETER_VARIABLE), NEEDED("value", PARAMETER_NUMBER)},
                      .run = run_set},
    {"emit",          NODE_INSTANT, 0, {NEEDED("event", PARAMETER_NAME), {"amount", .kind = PARAMETER_NUMBER}},
                      .run = run_emit},
    {0},
};
// clang-format on
