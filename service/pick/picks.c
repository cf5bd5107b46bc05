#include "service/pick/picks.h"

void picks_sense(Agent *agent) {
    (void)agent;
}
