// What one type of skill does. A new type is a file that defines a SkillType, and a row in skill_types.c.
// The phases and cooldowns that all types share are in skill.h.
#pragma once

#include "service/tick/agent.h"

enum { MAX_SKILL_PARAMETERS = 12 };

// A parameter's initial value, when its default depends on other fields. `fill_defaults` replaces it.
#define LEFT_OUT (-1)

// Each comment gives the C type of the member.
typedef enum {
    SKILL_NUMBER, // double, from 0 to `most`; or an int, if there are `words`
    SKILL_COUNT,  // likewise, but whole
    SKILL_FLAG,   // bool
    SKILL_ID,     // const char *, which is required
} SkillParameterKind;

// A field that only some types of skill may have. The table drives reading and checking a document.
typedef struct {
    const char *name;
    size_t offset; // in Skill
    double most;
    double initial;           // 0 or LEFT_OUT; `fill_defaults` sets any other default
    bool is_positive;         // 0 is refused
    const char *const *words; // ends with NULL
    SkillParameterKind kind;
} SkillParameter;

struct SkillType {
    const char *name;
    SkillParameter parameters[MAX_SKILL_PARAMETERS]; // ends with a NULL name

    // A function is required unless its comment says otherwise. `fill_defaults` runs again whenever formulas
    // have been worked out.
    void (*fill_defaults)(Skill *skill, const Stats *stats);

    bool is_melee;         // threat and chasing count the skill's range as melee range
    bool waits_for_aim;    // at the end of the windup, until the agent points at the target again
    bool needs_no_range;   // the skill may be for its user alone
    bool needs_no_target;  // the skill is used on its user unless the brain names a pick, and is no attack
    bool lands_on_subject; // and on no other body
    bool has_centre;       // the skill lands round where its subject stood when it began
    bool shows_area;       // the decision has that centre and the radius

    // The farthest that the skill can hit a body of that radius, whatever its `range` says.
    double (*max_reach)(const Monster *monster, const Skill *skill, double radius);
    // Whether the skill, pointed along `direction`, hits a body of that radius at `offset`.
    bool (*is_on_target)(const Agent *agent, const Skill *skill, Vec2 direction, Vec2 offset, double radius);
    // What stops a well-aimed skill between the two bodies, in words for a designer; NULL if nothing does.
    const char *(*blocker)(const Agent *agent, const Skill *skill, const Placement *from,
                           const Placement *target);
    // Optional. What else keeps the skill from starting, in words for a designer; NULL if nothing does.
    const char *(*start_blocker)(const Agent *agent, const Skill *skill);
    // Optional. Whether the skill gets to the target along `direction`, which is slightly off the true line.
    bool (*is_clear_along)(const Agent *agent, const Skill *skill, Vec2 direction);

    // A type has one of these two. `land` runs once, when the windup ends.
    void (*land)(Agent *agent, const Skill *skill);
    // `dash` moves the body along its facing for the part of the skill's `run` between two times since the
    // windup ended. It returns false if a wall ends the run.
    bool (*dash)(Agent *agent, const Skill *skill, Duration from, Duration to);
};

// Ends with NULL.
extern const SkillType *const SKILL_TYPES[];
