// The action `follow`: keeps a place in the frame of a leader, who is the action's subject.
#pragma once

#include "service/motion/motion.h"

// `ahead` and `right` are NAN if left out.
void follow_leader(const ActionContext *context, double speed, double ahead, double right);
