// The numbers of a monster's `senses` and `movement` that are expressions.
#pragma once

#include "service/base/angle.h"
#include "service/model/formula.h"
#include "service/model/stats.h"

struct StatFormulas {
    Formulas senses;     // into Senses
    Formulas movement;   // into Stats
    Formulas costs;      // into the filter's array of KindCost
    bool loses_at_sight; // `lose_sight` was left out
};

// Sets the members that follow from the others.
static inline void senses_complete(Senses *senses, bool loses_at_sight) {
    if (loses_at_sight)
        senses->lose_sight = senses->sight;
    senses->cone_edge = angle_rotate((Vec2){1, 0}, senses->fov / 2);
}
