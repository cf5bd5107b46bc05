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

// A body that leaves the snapshot unseen is still believed to be where it was, unless the agent knows that it
// has died since it was picked.
static void find_body(Agent *agent, OwnPick *pick) {
    Subject *subject = &pick->subject;
    Entity *entity = subject->entity = world_find_key(agent->world, pick->key);
    if (!entity && (subject->is_located || (!subject->is_live && !subject->is_corpse))) {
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

// Returns each of the brain's own picks, then the one that its skill has kept, and then NULL.
static OwnPick *nth_pick(Agent *agent, int index) {
    int count = agent->monster->pick_count;
    return index < count ? &agent->memory.picks.own[index] : index == count ? agent->memory.skill.kept : NULL;
}

void picks_begin_tick(Agent *agent) {
    OwnPick *pick;
    for (int i = 0; (pick = nth_pick(agent, i)); i++) {
        pick->subject.was_at = pick->subject.is_located ? pick->subject.position : (Vec3){NAN, 0, 0};
        if (pick->key)
            (pick->subject.is_body ? find_body : find_object)(agent, pick);
    }
}

void picks_sense(Agent *agent) {
    OwnPick *pick;
    for (int i = 0; (pick = nth_pick(agent, i)); i++) {
        Subject *subject = &pick->subject;
        if (subject->entity && !subject->is_located && contacts_is_sensed(agent, subject->entity))
            locate(subject, subject->entity->body->position);
    }
}

static bool is_same_subject(const Subject *one, const Subject *other) {
    return one->exists && other->exists && one->is_body == other->is_body &&
           subject_key(one) == subject_key(other);
}

void picks_set(Agent *agent, int pick, Subject subject, bool is_exclusive) {
    OwnPick *own = subject_own_pick(agent, pick);
    bool is_same = is_same_subject(&subject, &own->subject);
    if (is_same) {
        subject.was_at = own->subject.was_at;
        subject.has_moved = own->subject.has_moved;
    }
    is_exclusive &= subject.exists;
    *own = (OwnPick){subject, subject.id ? subject_key(&subject) : 0, is_exclusive,
                     is_exclusive && (!is_same || !own->is_exclusive || own->is_new)};
}

void picks_keep_for_skill(Agent *agent, Subject before) {
    SkillMemory *skill = &agent->memory.skill;
    Subject now = subject_of_pick(agent, skill->on);
    if (!before.exists || is_same_subject(&before, &now))
        return;
    skill->kept = NEW(agent->world->work, OwnPick, 1);
    skill->on = PICK_KEPT;
    picks_set(agent, PICK_KEPT, before, false);
}

void picks_forget(Agent *agent, int pick) {
    if (pick == PICK_TARGET)
        target_drop(agent);
    else if (pick == PICK_CLUE)
        clue_forget(agent);
    else
        picks_set(agent, pick, (Subject){0}, false);
}
