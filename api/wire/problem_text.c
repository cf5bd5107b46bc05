#include "api/wire/problem_text.h"

// The detail is `before`, then the subject in quotes if there is one, then `after`.
static const struct {
    const char *code, *field, *before, *after;
} PROBLEMS[] = {
    [PROBLEM_UNKNOWN_MONSTER] = {"unknown_monster", "monster", "there is no monster ", "; the agent idles"},
    [PROBLEM_UNKNOWN_PATH] = {"unknown_path", "path", "there is no path ", "; the agent idles"},
    [PROBLEM_UNKNOWN_TARGET] = {"unknown_target", "target", "no other agent or target has the id ",
                                "; no target is forced"},
    [PROBLEM_DAMAGED_MEMORY] = {"damaged_memory", "memory", "the memory is damaged",
                                "; the agent starts afresh"},
    [PROBLEM_FULL_MEMORY] = {"full_memory", "memory",
                             "the agent has more to remember than fits in 4,096 characters",
                             "; it forgets the rest, starting with variables that its brain does not name"},
    [PROBLEM_NO_ROOM] = {"no_room", "position", "the monster's radius fits nowhere near this position",
                         "; the agent stands"},
    [PROBLEM_UNKNOWN_DOOR] = {"unknown_door", NULL, "the map has no door or link ", "; it is ignored"},
    [PROBLEM_OUT_OF_WORLD] = {.code = "out_of_world"},
    [PROBLEM_SUMMON_LIMIT] = {"summon_limit", "monster",
                              "a summon reached a limit on summoned agents, or found no room",
                              "; the rest do not appear"},
    [PROBLEM_EFFECT_LIMIT] = {"effect_limit", "id", "there are too many effects, on the body ",
                              " or in the tick; the body loses those over the limit"},
    [PROBLEM_PROJECTILE_LIMIT] = {"projectile_limit", "monster",
                                  "the next snapshot has no room for more projectiles",
                                  "; the agent's shots are not fired"},
};

// Clients log each distinct detail once, so a body's position, velocity and facing share one message.
#define PAST_THE_LIMIT " is not finite, or is past the limit on a coordinate, 1e7; "
#define AGENT_IS_OUT                                                                                         \
    "its position, velocity or facing" PAST_THE_LIMIT "the agent idles, and no one senses or hits it"
#define TARGET_IS_OUT "its position, velocity or facing" PAST_THE_LIMIT "no one senses or hits the target"
#define OBSTACLE_IS_OUT "an obstacle's position or point" PAST_THE_LIMIT "the obstacle is dropped"
#define SHOT_IS_OUT "a projectile's position, velocity or lands_at" PAST_THE_LIMIT "the projectile is dropped"
#define OBJECT_IS_OUT "an object's position or facing" PAST_THE_LIMIT "no one picks the object"

static const struct {
    const char *list, *field, *detail;
} PARTS[] = {
    [PART_AGENT_POSITION] = {"agents", "position", AGENT_IS_OUT},
    [PART_AGENT_VELOCITY] = {"agents", "velocity", AGENT_IS_OUT},
    [PART_AGENT_FACING] = {"agents", "facing", AGENT_IS_OUT},
    [PART_HIT_POSITION] = {"agents", "position",
                           "a hit's position" PAST_THE_LIMIT "the hit counts as one with none"},
    [PART_TARGET_POSITION] = {"targets", "position", TARGET_IS_OUT},
    [PART_TARGET_VELOCITY] = {"targets", "velocity", TARGET_IS_OUT},
    [PART_NOISE_POSITION] = {"noises", "position",
                             "a noise's position" PAST_THE_LIMIT "no one hears the noise"},
    [PART_ALARM_POSITION] = {"alarms", "position",
                             "an alarm's position" PAST_THE_LIMIT "the alarm is dropped"},
    [PART_SHOT_POSITION] = {"projectiles", "position", SHOT_IS_OUT},
    [PART_SHOT_VELOCITY] = {"projectiles", "velocity", SHOT_IS_OUT},
    [PART_OBSTACLE_POSITION] = {"obstacles", "position", OBSTACLE_IS_OUT},
    [PART_OBSTACLE_POINTS] = {"obstacles", "points", OBSTACLE_IS_OUT},
    [PART_TARGET_FACING] = {"targets", "facing", TARGET_IS_OUT},
    [PART_SHOT_LANDING] = {"projectiles", "lands_at", SHOT_IS_OUT},
    [PART_OBJECT_POSITION] = {"objects", "position", OBJECT_IS_OUT},
    [PART_OBJECT_FACING] = {"objects", "facing", OBJECT_IS_OUT},
};

const char *problem_code_name(ProblemCode code) {
    return PROBLEMS[code].code;
}

static ProblemText out_of_world_text(Work *work, const Snapshot *snapshot, const Problem *problem) {
    const char *list = PARTS[problem->part].list;
    const char *hit = problem->part == PART_HIT_POSITION ? work_format(work, "/hits/%d", problem->hit) : "";
    return (ProblemText){
        .agent = strcmp(list, "agents") == 0    ? snapshot->agents[problem->index].body.id
                 : strcmp(list, "targets") == 0 ? snapshot->targets[problem->index].id
                                                : NULL,
        .pointer = work_format(work, "/%s/%d%s/%s", list, problem->index, hit, PARTS[problem->part].field),
        .code = PROBLEMS[problem->code].code,
        .detail = PARTS[problem->part].detail};
}

ProblemText problem_text(Work *work, const Snapshot *snapshot, const Problem *problem) {
    if (problem->code == PROBLEM_OUT_OF_WORLD)
        return out_of_world_text(work, snapshot, problem);
    const char *field = PROBLEMS[problem->code].field;
    const char *doors = problem->part == PART_LOCKED_DOOR ? "locked_doors" : "closed_doors";
    bool is_target = problem->part == PART_TARGET_POSITION;
    const char *subject =
        problem->subject ? work_format(work, "\"%.*s\"", MAX_ID_BYTES, problem->subject) : "";
    return (ProblemText){.agent = !field      ? NULL
                                  : is_target ? snapshot->targets[problem->index].id
                                              : snapshot->agents[problem->index].body.id,
                         .pointer = field ? work_format(work, "/%s/%d/%s", is_target ? "targets" : "agents",
                                                        problem->index, field)
                                          : work_format(work, "/%s/%d", doors, problem->index),
                         .code = PROBLEMS[problem->code].code,
                         .detail = work_format(work, "%s%s%s", PROBLEMS[problem->code].before, subject,
                                               PROBLEMS[problem->code].after)};
}
