// A branch and bound search. Candidates are visited in the order of an upper bound on their score, so routes
// and rays are spent only on candidates that could still win. A tie goes to the lowest id, or the first
// place.
#include "service/brain/pick_node.h"

#include "service/brain/evaluate.h"
#include "service/brain/return_home.h"
#include "service/pick/picks.h"
#include "service/pick/places.h"
#include "service/pick/published.h"
#include "service/pick/reservations.h"
#include "service/pick/subject.h"
#include "service/sense/targeting.h"
#include "service/tick/explain.h"

#include <stdlib.h>

typedef struct {
    Agent *agent;
    const Argument *arguments;
    Among among;
    PickScratch *scratch;
    Places places;
    int count;
    Subject it;
} PickQuery;

static int compare_contacts(const void *left, const void *right) {
    const Entity *a = ((const Contact *)left)->entity, *b = ((const Contact *)right)->entity;
    return (a > b) - (a < b);
}

static int compare_objects(const void *a, const void *b) {
    return strcmp((*(const Object *const *)a)->id, (*(const Object *const *)b)->id);
}

static int list_candidates(PickQuery *query, Vec3 centre, double range) {
    ContactList *contacts = &query->scratch->contacts;
    ObjectList *objects = &query->scratch->objects;
    contacts->count = objects->count = 0;
    if (query->among == AMONG_PLACES)
        query->places = places_list(query->agent, centre, range);
    else if (query->among == AMONG_OBJECTS)
        objects_list(query->agent->world, centre, range, objects);
    else
        contacts_list(query->agent, query->among, centre, range, contacts);
    if (objects->count > 1)
        qsort(objects->items, (size_t)objects->count, sizeof(const Object *), compare_objects);
    if (contacts->count > 1)
        qsort(contacts->items, (size_t)contacts->count, sizeof(Contact), compare_contacts);
    return query->places.count + objects->count + contacts->count;
}

static Subject subject_of_contact(const Agent *agent, Contact contact) {
    Entity *entity = contact.entity;
    bool is_sensed =
        contact.visible || (entity == agent->sense.target ? target_is_located(agent)
                                                          : contacts_stance(agent, entity) == STANCE_ALLY);
    return (Subject){entity,
                     .id = entity->body->id,
                     .position = contact.position,
                     .was_at = {NAN, 0, 0},
                     .exists = true,
                     .is_body = true,
                     .is_live = entity->alive,
                     .is_corpse = !entity->alive,
                     .is_located = is_sensed};
}

// Makes the candidate `it`.
static void present(PickQuery *query, int index) {
    Agent *agent = query->agent;
    agent->picks.place = query->among == AMONG_PLACES ? index : NONE;
    if (query->among == AMONG_PLACES) {
        query->it = subject_of_place(query->places.positions[index]);
    } else if (query->among == AMONG_OBJECTS) {
        const Object *object = query->scratch->objects.items[index];
        query->it = subject_of_place(object->position);
        query->it.object = object;
        query->it.id = object->id;
    } else {
        query->it = subject_of_contact(agent, query->scratch->contacts.items[index]);
    }
}

// Returns VERDICT_CHOSEN if nothing but its score can rule `it` out.
static Verdict screen(PickQuery *query) {
    Agent *agent = query->agent;
    if (query->arguments[PICK_EXCLUSIVE].choice &&
        reservations_is_taken(agent->world->published->reserved, agent, &query->it))
        return VERDICT_TAKEN;
    return expression_value(agent, query->arguments[PICK_WHERE].amount, 1) != 0 ? VERDICT_CHOSEN
                                                                                : VERDICT_WHERE;
}

static bool is_valid(const PickQuery *query, int index) {
    return query->among != AMONG_PLACES || places_is_valid(query->agent, index);
}

static double score(const PickQuery *query) {
    return expression_value(query->agent, query->arguments[PICK_SCORE].amount, 0);
}

static bool beats(double value, int index, double best_value, int best) {
    return best == NONE || value > best_value || (value == best_value && index < best);
}

// Returns NONE if no candidate passes.
static int find_best(PickQuery *query) {
    Agent *agent = query->agent;
    Heap *order = &query->scratch->order;
    order->count = 0;
    for (int i = 0; i < query->count; i++) {
        present(query, i);
        heap_push(agent->world->work, order,
                  -expression_upper_bound(agent, query->arguments[PICK_SCORE].amount), i);
    }
    int best = NONE;
    double best_score = 0;
    while (order->count > 0) {
        HeapEntry next = heap_pop(order);
        if (!beats(-next.key, next.item, best_score, best))
            break;
        present(query, next.item);
        if (screen(query) != VERDICT_CHOSEN || !is_valid(query, next.item))
            continue;
        double value = score(query);
        if (beats(value, next.item, best_score, best)) {
            best = next.item;
            best_score = value;
        }
    }
    return best;
}

// Scores every candidate, which the search did not need to do.
static void explain_candidates(PickQuery *query, const Node *node, int best) {
    Work *work = query->agent->world->work;
    TracedCandidate *all = NEW(work, TracedCandidate, query->count);
    Heap *order = &query->scratch->order;
    order->count = 0;
    for (int i = 0; i < query->count; i++) {
        present(query, i);
        if (!is_valid(query, i))
            continue;
        Verdict verdict = screen(query);
        all[i] = (TracedCandidate){query->it.id, query->it.position, score(query),
                                   verdict == VERDICT_CHOSEN && i != best ? VERDICT_OUTSCORED : verdict};
        heap_push(work, order, -all[i].score, i);
    }
    int count = order->count, listed = 0;
    TracedCandidate *sorted = NEW(work, TracedCandidate, count);
    if (best != NONE)
        sorted[listed++] = all[best];
    while (order->count > 0 && listed < MAX_TRACED_CANDIDATES) {
        int next = heap_pop(order).item;
        if (next != best)
            sorted[listed++] = all[next];
    }
    explain_pick(query->agent, node, picks_name(query->agent->monster, node->arguments[PICK_AS].choice),
                 sorted, count);
}

static bool take(PickQuery *query, int best) {
    Agent *agent = query->agent;
    int pick = query->arguments[PICK_AS].choice;
    if (best == NONE) {
        picks_forget(agent, pick);
        return false;
    }
    if (pick == PICK_TARGET)
        return target_take(agent, query->scratch->contacts.items[best], return_home_eligible(agent));
    present(query, best);
    picks_set(agent, pick, query->it, query->arguments[PICK_EXCLUSIVE].choice);
    return true;
}

Status pick_node_run(const ActionContext *context) {
    Agent *agent = context->agent;
    const Argument *arguments = context->node->arguments;
    PickQuery query = {agent, arguments, arguments[PICK_AMONG].choice, .scratch = pick_scratch(agent->world)};
    Subject centre = subject_of_pick(agent, arguments[PICK_AROUND].choice);
    double range = expression_amount(agent, arguments[PICK_WITHIN].amount, agent->stats->senses.sight);
    query.count = centre.exists ? list_candidates(&query, centre.position, range) : 0;
    agent->picks.it = &query.it;
    int best = find_best(&query);
    if (agent->explanation)
        explain_candidates(&query, context->node, best);
    agent->picks.it = NULL;
    return take(&query, best) ? STATUS_SUCCESS : STATUS_FAILURE;
}
