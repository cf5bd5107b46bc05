// A snapshot as JSON, without the fields that are at their defaults.
#include "api/wire/reply_json.h"

static bool is_zero(Vec3 vector) {
    return vector.x == 0 && vector.y == 0 && vector.z == 0;
}

static void write_number_if_any(Writer *writer, const char *lead, double number) {
    if (number > 0)
        write_number(writer, lead, number);
}

// It leaves the object open.
static void write_body(Writer *writer, const Body *body, const char *monster) {
    write_text(writer, "{\"id\":", body->id);
    write_text_if_any(writer, ",\"monster\":", monster);
    write_vector(writer, ",\"position\":", body->position);
    if (!isnan(body->hp))
        write_number(writer, ",\"hp\":", body->hp);
    write_number_if_any(writer, ",\"max_hp\":", body->max_hp);
    write_number_if_any(writer, ",\"radius\":", body->radius);
    write_number_if_any(writer, ",\"height\":", body->height);
    write_number_if_any(writer, ",\"noise\":", body->noise);
    if (body->has_velocity)
        write_vector(writer, ",\"velocity\":", body->velocity);
    write_text_if_any(writer, ",\"team\":", body->team);
    write_raw(writer, body->hidden ? ",\"hidden\":true" : "");
}

static void write_agent(Writer *writer, const PostedAgent *agent) {
    write_body(writer, &agent->body, agent->monster);
    write_text_if_any(writer, ",\"path\":", agent->path);
    write_text_if_any(writer, ",\"target\":", agent->target);
    if (!is_zero(agent->facing))
        write_vector(writer, ",\"facing\":", agent->facing);
    for (int i = 0; i < agent->hit_count; i++) {
        write_text(writer, i == 0 ? ",\"hits\":[{\"source\":" : ",{\"source\":", agent->hits[i].source);
        write_number(writer, ",\"amount\":", agent->hits[i].amount);
        if (agent->hits[i].has_position)
            write_vector(writer, ",\"position\":", agent->hits[i].position);
        write_raw(writer, i + 1 == agent->hit_count ? "}]" : "}");
    }
    if (agent->variable_count > 0)
        reply_write_variables(writer, agent->variables, agent->variable_count);
    if (agent->task_result != TASK_UNDER_WAY)
        write_text(writer, ",\"task_result\":", agent->task_result == TASK_SUCCEEDED ? "success" : "failure");
    if (agent->memory.size > 0)
        write_base64url(writer, ",\"memory\":", agent->memory);
    write_raw(writer, "}");
}

static void write_surroundings(Writer *writer, const Snapshot *snapshot) {
    for (int i = 0; i < snapshot->noise_count; i++) {
        write_vector(
            writer, i == 0 ? ",\"noises\":[{\"position\":" : ",{\"position\":", snapshot->noises[i].position);
        write_number(writer, ",\"loudness\":", snapshot->noises[i].noise);
        write_raw(writer, i + 1 == snapshot->noise_count ? "}]" : "}");
    }
    for (int i = 0; i < snapshot->closed_door_count; i++) {
        write_text(writer, i == 0 ? ",\"closed_doors\":[" : ",", snapshot->closed_doors[i]);
        write_raw(writer, i + 1 == snapshot->closed_door_count ? "]" : "");
    }
    if (snapshot->alarm_count > 0)
        reply_write_alarms(writer, snapshot->alarms, snapshot->alarm_count);
    if (snapshot->projectile_count > 0)
        reply_write_projectiles(writer, snapshot->projectiles, snapshot->projectile_count);
    if (snapshot->variable_count > 0)
        reply_write_variables(writer, snapshot->variables, snapshot->variable_count);
}

void snapshot_write(Writer *writer, const PostedSnapshot *written) {
    const Snapshot *snapshot = &written->snapshot;
    write_text(writer, "{\"map\":", written->map);
    write_number(writer, ",\"dt\":", snapshot->dt);
    write_number(writer, ",\"seed\":", written->seed);
    write_raw(writer, snapshot->explain ? ",\"explain\":true,\"agents\":[" : ",\"agents\":[");
    for (int i = 0; i < snapshot->agent_count; i++) {
        write_comma(writer, i);
        write_agent(writer, &snapshot->agents[i]);
    }
    write_raw(writer, "],\"targets\":[");
    for (int i = 0; i < snapshot->target_count; i++) {
        write_comma(writer, i);
        write_body(writer, &snapshot->targets[i], NULL);
        write_raw(writer, "}");
    }
    write_raw(writer, "]");
    write_surroundings(writer, snapshot);
    write_raw(writer, "}");
}
