#include "service/motion/locomotion.h"

const LocomotionRow LOCOMOTIONS[] = {
    {"platform", &PLATFORMER},
    {"axis",
     &SIDE_SCROLLER}, // before the next, since a side-scroller turns at once and so ignores `forward_only`
    {"forward_only", &VEHICLE},
    {NULL, &WALKER},
};
