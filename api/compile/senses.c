#include "api/compile/senses.h"

#include "service/base/angle.h"

#define AT(member) offsetof(Senses, member)

const Field SENSES_FIELDS[] = {
    NUMBER_FIELD("sight", AT(sight), 0, MAX_AMOUNT, 0),
    NUMBER_FIELD("lose_sight", AT(lose_sight), 0, MAX_AMOUNT, 0),
    NUMBER_FIELD("fov", AT(fov), 0, 360, 0),
    NUMBER_FIELD("near", AT(near), 0, MAX_AMOUNT, 0),
    FIELD("through_walls", FIELD_BOOL, AT(through_walls), 0),
    NUMBER_FIELD("eye_height", AT(eye_height), 0, MAX_COORDINATE, 0),
    FIELD("forget_after", FIELD_SECONDS, AT(forget_after), 0),
    NUMBER_FIELD("hearing", AT(hearing), 0, MAX_AMOUNT, 0),
    FIELD("notice_time", FIELD_SECONDS, AT(notice_time), 0),
    {0},
};

void senses_read(const MonsterReader *reader, json_t *object, Monster *monster) {
    Senses *senses = &monster->base_stats.senses;
    *senses = (Senses){.sight = 10, .lose_sight = -1, .fov = 360, .eye_height = 1, .forget_after = 5000000};
    if (object)
        read_object(reader->faults, object, AT_KEY(NULL, "senses"), SENSES_FIELDS, senses);
    if (senses->lose_sight < 0)
        senses->lose_sight = senses->sight;
    senses->cone_edge = angle_rotate((Vec2){1, 0}, senses->fov / 2);
}
