#include "api/wire/enum_words.h"

#include "service/model/reply.h"

const char *const PLANE_WORDS[] = {[PLANE_XY] = "xy", [PLANE_XZ] = "xz", NULL};

const char *const TASK_RESULT_WORDS[] = {"success", "failure", NULL};

const char *const STANCE_WORDS[] = {
    [STANCE_ENEMY] = "enemy", [STANCE_NEUTRAL] = "neutral", [STANCE_ALLY] = "ally", NULL};

const char *const AFFECTS_WORDS[] = {
    [AFFECTS_ENEMIES] = "enemies", [AFFECTS_ALLIES] = "allies", [AFFECTS_ALL] = "all", NULL};

const char *const PHASE_WORDS[] = {[PHASE_WINDUP] = "windup",
                                   [PHASE_LOCKED] = "locked",
                                   [PHASE_ACTIVE] = "active",
                                   [PHASE_RECOVER] = "recover"};

const char *const EVENT_WORDS[] = {
    [EVENT_LOST] = "lost",       [EVENT_SPOTTED] = "spotted",     [EVENT_SKILL] = "skill",
    [EVENT_DAMAGE] = "damage",   [EVENT_CUSTOM] = "custom",       [EVENT_FIRE] = "fire",
    [EVENT_IMPACT] = "impact",   [EVENT_DIED] = "died",           [EVENT_DESPAWN] = "despawn",
    [EVENT_RESPAWN] = "respawn", [EVENT_OPEN_DOOR] = "open_door", [EVENT_SPAWN] = "spawn",
    [EVENT_HEAL] = "heal"};
