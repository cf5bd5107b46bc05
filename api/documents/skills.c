#include "api/documents/skills.h"

#include "service/base/hash.h"

static const Field FIRST_COOLDOWN_FIELDS[] = {
    FIELD("min", FIELD_SECONDS, offsetof(Skill, least_first_cooldown), 0),
    FIELD("max", FIELD_SECONDS, offsetof(Skill, most_first_cooldown), REQUIRED),
    {0},
};

static const Field BOX_FIELDS[] = {
    NUMBER_FIELD("ahead", offsetof(Skill, box_ahead), -MAX_COORDINATE, MAX_COORDINATE, 0),
    NUMBER_FIELD("half", offsetof(Skill, box_half), 0, MAX_COORDINATE, REQUIRED | ABOVE_LEAST),
    {0},
};

static const Field SKILL_FIELDS[] = {
    NAME_FIELD("name", offsetof(Skill, name), REQUIRED),
    WORD_FIELD("type", UNUSED, WORDS("melee"), WORDS("projectile", "rush"), REQUIRED),
    NUMBER_FIELD("range", offsetof(Skill, range), 0, MAX_AMOUNT, REQUIRED),
    NUMBER_FIELD("damage", offsetof(Skill, damage), 0, MAX_AMOUNT, REQUIRED),
    FIELD("windup", FIELD_SECONDS, offsetof(Skill, windup), 0),
    FIELD("lock", FIELD_SECONDS, offsetof(Skill, lock), 0),
    FIELD("active", FIELD_SECONDS, offsetof(Skill, active), 0),
    FIELD("recover", FIELD_SECONDS, offsetof(Skill, recover), 0),
    FIELD("cooldown", FIELD_SECONDS, offsetof(Skill, cooldown), 0),
    GROUP_FIELD("first_cooldown", FIRST_COOLDOWN_FIELDS),
    GROUP_FIELD("box", BOX_FIELDS),
    UNSUPPORTED_FIELD("moving", FIELD_BOOL),
    UNSUPPORTED_FIELD("speed", FIELD_NUMBER),
    UNSUPPORTED_FIELD("muzzle", FIELD_NUMBER),
    UNSUPPORTED_FIELD("life", FIELD_NUMBER),
    UNSUPPORTED_FIELD("splash", FIELD_NUMBER),
    UNSUPPORTED_FIELD("falloff", FIELD_TEXT),
    UNSUPPORTED_FIELD("speed_factor", FIELD_NUMBER),
    UNSUPPORTED_FIELD("distance", FIELD_NUMBER),
    {0},
};

static void check_times(Faults *faults, const Place *place, const Skill *skill) {
    if (skill->lock > skill->windup)
        REFUSE(faults, AT_KEY(place, "lock"), "out_of_range",
               "\"lock\" is the last part of the windup, so it cannot be longer than \"windup\"");
    if (skill->least_first_cooldown > skill->most_first_cooldown)
        REFUSE(faults, AT_KEY(AT_KEY(place, "first_cooldown"), "min"), "out_of_range",
               "\"min\" cannot be more than \"max\"");
}

void skills_read(Faults *faults, Arena *arena, json_t *list, Monster *monster) {
    const Place *all = AT_KEY(NULL, "skills");
    size_t count = json_array_size(list);
    if (count > MAX_SKILLS) {
        REFUSE(faults, all, "limit", "a monster may have at most %d skills, not %zu", MAX_SKILLS, count);
        count = MAX_SKILLS;
    }
    Skill *skills = NEW_IN(faults->work, arena, Skill, count);
    monster->skills = skills;
    for (size_t i = 0; i < count; i++) {
        const Place *place = AT_INDEX(all, i);
        Skill skill = {0};
        if (read_object(faults, json_array_get(list, i), place, SKILL_FIELDS, &skill))
            check_times(faults, place, &skill);
        if (!skill.name)
            continue;
        skill.name = work_copy_text(faults->work, arena, skill.name);
        skill.key = hash_key(skill.name);
        skill.has_box = skill.box_half > 0;
        for (int earlier = 0; earlier < monster->skill_count; earlier++)
            if (skills[earlier].key == skill.key)
                REFUSE(faults, AT_KEY(place, "name"), "duplicate", "there is already a skill %s",
                       faults_quote(faults, skills[earlier].name));
        skills[monster->skill_count++] = skill;
    }
}
