// A player bashes, slows and strikes a porter through the C example's client, with a tick in flight each
// time. Prints the porter's state after each reply. Usage: bash URL_OF_THE_TICK SNAPSHOT
#include "api/clients/c/prowl.h"

#include <unistd.h>

static void await_reply(Prowl *prowl, const json_t *agent) {
    while (!prowl_update(prowl, 1.0 / 32))
        usleep(1000);
    printf("[%d, %g, %g]\n", prowl_is_stunned(prowl, "m"), prowl_factor(prowl, "m", "speed"),
           json_number_value(json_object_get(agent, "hp")));
}

int main(int count, char **arguments) {
    if (count != 3)
        return 2;
    json_t *world = json_loads(arguments[2], 0, NULL);
    json_t *agent = json_array_get(json_object_get(world, "agents"), 0);
    Prowl *prowl = prowl_open(arguments[1], NULL, world);
    await_reply(prowl, agent);
    prowl_add_effect(prowl, json_pack("{ss ss si sb si}", "name", "bash", "target", "m", "seconds", 9, "stun",
                                      1, "damage_taken", 3));
    prowl_add_effect(prowl,
                     json_pack("{ss ss si sf}", "name", "mud", "target", "m", "seconds", 9, "speed", 0.5));
    prowl_strike(prowl, agent, 1, "p", NULL);
    await_reply(prowl, agent);
    prowl_dispel(prowl, "m", "bash");
    prowl_add_effect(prowl,
                     json_pack("{ss ss si sf}", "name", "mud", "target", "m", "seconds", 9, "speed", 0.25));
    await_reply(prowl, agent);
    await_reply(prowl, agent);
    prowl_close(prowl);
    json_decref(world);
    return 0;
}
