#include "service/motion/follow.h"

void follow_leader(const ActionContext *context, double speed, double ahead, double right) {
    (void)context, (void)speed, (void)ahead, (void)right;
}
