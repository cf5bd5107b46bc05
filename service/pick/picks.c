#include "service/pick/picks.h"

#include "service/pick/objects.h"
#include "service/pick/subject.h"
#include "service/sense/clue.h"
#include "service/sense/contacts.h"
#include "service/sense/targeting.h"

const char *const BUILT_IN_PICKS[] = {[PICK_TARGET] = "target",
                                      [PICK_SELF] = "self",
                                      [PICK_CLUE] = "clue",
                                      [PICK_HOME] = "home",
                                      [PICK_LEASH] = "leash",
                                      [PICK_IT] = "it",
                                      NULL};

const char *picks_name(const Monster *monster, int pick) {
    return pick < FIRST_OWN_PICK ? BUILT_IN_PICKS[pick] : monster->picks[pick - FIRST_OWN_PICK].name;
}

static void locate(Subject *subject, Vec3 position) {
    subject->has_moved = !memory_is_same_position(subject->position, position);
    subject->position = position;
    subject->is_located = true;
    subject->is_live = !subject->entity || subject->entity->alive;
}

static void find_object(Agent *agent, OwnPick *pick) {
    const Object *object = pick->subject.object = objects_find_key(agent->world, pick->key);
    if (!object) {
        *pick = (OwnPick){0};
        return;
    }
    pick->subject.id = object->id;
    locate(&pick->subject, objects_position(agent->world, object, agent_position(agent)));
}

// A body that leaves the snapshot unseen is still believed to be where it was.
static void find_body(Agent *agent, OwnPick *pick) {
    Subject *subject = &pick->subject;
    Entity *entity = subject->entity = world_find_key(agent->world, pick->key);
    if (!entity && subject->is_located) {
        *pick = (OwnPick){0};
        return;
    }
    subject->is_located = false;
    if (!entity)
        return;
    subject->id = entity->body->id;
    if (contacts_stance(agent, entity) != STANCE_ALLY)
        return;
    subject->is_live = entity->alive;
    if (entity->alive)
        locate(subject, entity->body->position);
}

void picks_begin_tick(Agent *agent) {
    for (int i = 0; i < agent->monster->pick_count; i++) {
        OwnPick *pick = &agent->memory.picks.own[i];
        pick->subject.was_at = pick->subject.is_located ? pick->subject.position : (Vec3){NAN, 0, 0};
        if (pick->key)
            (pick->subject.is_body ? find_body : find_object)(agent, pick);
    }
}

void picks_sense(Agent *agent) {
    for (int i = 0; i < agent->monster->pick_count; i++) {
        Subject *subject = &agent->memory.picks.own[i].subject;
        if (subject->entity && !subject->is_located && contacts_is_sensed(agent, subject->entity))
            locate(subject, subject->entity->body->position);
    }
}

void picks_set(Agent *agent, int pick, Subject subject, bool is_exclusive) {
    OwnPick *own = &agent->memory.picks.own[pick - FIRST_OWN_PICK];
    bool is_same =
        subject.exists && own->subject.exists && subject_key(&subject) == subject_key(&own->subject);
    if (is_same) {
        subject.was_at = own->subject.was_at;
        subject.has_moved = own->subject.has_moved;
    }
    is_exclusive &= subject.exists;
    *own = (OwnPick){subject, subject.id ? subject_key(&subject) : 0, is_exclusive,
                     is_exclusive && (!is_same || !own->is_exclusive || own->is_new)};
}

void picks_forget(Agent *agent, int pick) {
    if (pick == PICK_TARGET)
        target_drop(agent);
    else if (pick == PICK_CLUE)
        clue_forget(agent);
    else
        picks_set(agent, pick, (Subject){0}, false);
}
