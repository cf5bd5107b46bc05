#include "api/wire/reply_words.h"

#include "api/documents/skills.h"

const char *const PHASE_WORDS[] = {[PHASE_WINDUP] = "windup",
                                   [PHASE_LOCKED] = "locked",
                                   [PHASE_ACTIVE] = "active",
                                   [PHASE_RECOVER] = "recover"};

const char *const EVENT_WORDS[] = {
    [EVENT_LOST] = "lost",      [EVENT_SPOTTED] = "spotted", [EVENT_SKILL] = "skill",
    [EVENT_DAMAGE] = "damage",  [EVENT_CUSTOM] = "custom",   [EVENT_FIRE] = "fire",
    [EVENT_IMPACT] = "impact",  [EVENT_DIED] = "died",       [EVENT_DESPAWN] = "despawn",
    [EVENT_RESPAWN] = "respawn"};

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
    [PROBLEM_UNKNOWN_DOOR] = {"unknown_door", NULL, "the map has no door ", "; it is ignored"},
};

const char *falloff_word(Falloff falloff) {
    return falloff == FALLOFF_NONE ? NULL : FALLOFF_WORDS[falloff];
}

const char *problem_code_word(ProblemCode code) {
    return PROBLEMS[code].code;
}

ProblemWords problem_words(Work *work, const Snapshot *snapshot, const Problem *problem) {
    const char *field = PROBLEMS[problem->code].field;
    const char *subject =
        problem->subject ? work_format(work, "\"%.*s\"", MAX_ID_BYTES, problem->subject) : "";
    return (ProblemWords){.agent = field ? snapshot->agents[problem->index].body.id : NULL,
                          .pointer = field ? work_format(work, "/agents/%d/%s", problem->index, field)
                                           : work_format(work, "/closed_doors/%d", problem->index),
                          .code = PROBLEMS[problem->code].code,
                          .detail = work_format(work, "%s%s%s", PROBLEMS[problem->code].before, subject,
                                                PROBLEMS[problem->code].after)};
}
