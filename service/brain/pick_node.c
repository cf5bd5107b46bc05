// A branch and bound search. Candidates, and groups of places, are visited in the order of an upper bound on
// their score. So routes and rays are spent only on candidates that could still win.
#include "service/brain/pick_node.h"

#include "service/brain/bounds.h"
#include "service/brain/candidate_search.h"
#include "service/brain/evaluate.h"
#include "service/brain/pick_facts.h"
#include "service/brain/return_home.h"
#include "service/pick/pick_scratch.h"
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
    Sphere region;
    bool has_region; // the pick in `around` exists
    PickScratch *scratch;
    PlaceQuery place_query;
    PlaceList *places; // NULL unless it is among places
    Subject it;
} PickQuery;

// A tie goes to the nearest place, or to the lowest id.
typedef struct {
    double score, distance_sq;
    int index; // or NONE
} Rank;

static const Extent ANYWHERE = {{{-MAX_COORDINATE, -MAX_COORDINATE}, {MAX_COORDINATE, MAX_COORDINATE}},
                                {-MAX_COORDINATE, MAX_COORDINATE},
                                0};

static int compare_contacts(const void *left, const void *right) {
    const Entity *a = ((const Contact *)left)->entity, *b = ((const Contact *)right)->entity;
    return (a > b) - (a < b);
}

static int compare_objects(const void *a, const void *b) {
    return strcmp((*(const Object *const *)a)->id, (*(const Object *const *)b)->id);
}

// Notes each pick that the expression asks whether `it` sees, or is seen by.
static void add_lookers(PickQuery *query, Expression expression) {
    Agent *agent = query->agent;
    PlaceQuery *places = &query->place_query;
    for (int index = 0; index < expression.count; index++) {
        const Term *term = &expression.terms[index];
        if (term->op != OP_SEES || (term->left == PICK_IT) == (term->right == PICK_IT))
            continue;
        int pick = term->left == PICK_IT ? term->right : term->left;
        bool is_new = places->looker_count < MAX_LOOKERS && subject_of_pick(agent, pick).exists;
        for (int i = 0; i < places->looker_count; i++)
            is_new &= places->lookers[i].pick != pick;
        if (!is_new)
            continue;
        Candidate seen = {&ANYWHERE, .seen_by = pick};
        places->lookers[places->looker_count++] =
            (PlaceLooker){pick, pick_placement(agent, pick),
                          expression_is_ruled_out(agent, query->arguments[PICK_WHERE].amount, seen)};
    }
}

static int count_candidates(const PickQuery *query) {
    return query->places ? places_count(query->places)
                         : query->scratch->objects.count + query->scratch->contacts.count;
}

static bool is_group(const PickQuery *query, int index) {
    return query->places && places_is_group(query->places, index);
}

static Subject subject_of_contact(const Agent *agent, Contact contact) {
    Entity *entity = contact.entity;
    bool is_sensed =
        contact.visible || (entity == agent->sense.target ? target_is_located(agent)
                                                          : contacts_stance(agent, entity) == STANCE_ALLY);
    return subject_of_body(entity, contact.position, is_sensed);
}

// Makes the candidate `it`.
static void present(PickQuery *query, int index) {
    Agent *agent = query->agent;
    agent->picks.place = query->among == AMONG_PLACES ? index : NONE;
    if (query->among == AMONG_PLACES) {
        const Extent *extent = places_extent(query->places, index);
        query->it = subject_of_place(world_of(agent->map->plane, extent->box.low, extent->heights.enter));
    } else if (query->among == AMONG_OBJECTS) {
        const Object *object = query->scratch->objects.items[index];
        query->it = subject_of_object(object, objects_position(agent->world, object, agent_position(agent)));
    } else {
        query->it = subject_of_contact(agent, query->scratch->contacts.items[index]);
    }
}

static bool may_be_target(Agent *agent, const Subject *body) {
    Contact contact = {body->entity, body->position, .visible = contacts_sees(agent, body->entity)};
    return agent->sense.target_forced || target_is_eligible(agent, contact, return_home_eligible(agent));
}

// Returns VERDICT_CHOSEN if nothing but its score can rule `it` out.
static Verdict screen(PickQuery *query) {
    Agent *agent = query->agent;
    if (query->arguments[PICK_EXCLUSIVE].choice &&
        reservations_is_taken(agent->world->published->reserved, agent, agent->picks.it))
        return VERDICT_TAKEN;
    bool passes = expression_value(agent, query->arguments[PICK_WHERE].amount, 1) != 0 &&
                  (query->arguments[PICK_AS].choice != PICK_TARGET || may_be_target(agent, agent->picks.it));
    return passes ? VERDICT_CHOSEN : VERDICT_WHERE;
}

static bool accepts(void *query) {
    return screen(query) == VERDICT_CHOSEN;
}

// Lists the bodies or objects in the order of their ids. Unless `wants_all`, it may leave out those that
// lose.
static void list_things(PickQuery *query, bool wants_all) {
    ContactList *contacts = &query->scratch->contacts;
    ObjectList *objects = &query->scratch->objects;
    Sphere region = query->region;
    contacts->count = objects->count = 0;
    CandidateSearch search = {
        query->among, region, query->arguments[PICK_WHERE].amount, query->arguments[PICK_SCORE].amount,
        accepts,      query};
    if (wants_all || !candidate_search_shortlist(query->agent, &search)) {
        if (query->among == AMONG_OBJECTS)
            objects_list(query->agent->world, region.centre, region.radius, objects);
        else
            contacts_list(query->agent, query->among, region, contacts);
    }
    if (objects->count > 1)
        qsort(objects->items, (size_t)objects->count, sizeof(const Object *), compare_objects);
    if (contacts->count > 1)
        qsort(contacts->items, (size_t)contacts->count, sizeof(Contact), compare_contacts);
}

static void list_places(PickQuery *query) {
    query->place_query.centre = query->region.centre;
    query->place_query.range = query->region.radius;
    query->it = subject_of_place(query->region.centre);
    add_lookers(query, query->arguments[PICK_WHERE].amount);
    add_lookers(query, query->arguments[PICK_SCORE].amount);
    query->places = places_list(query->agent, &query->place_query);
}

static bool is_valid(const PickQuery *query, int index) {
    return !query->places || places_is_valid(query->places, index);
}

static double score(const PickQuery *query) {
    return expression_value(query->agent, query->arguments[PICK_SCORE].amount, 0);
}

static Rank rank_of(const PickQuery *query, int index, double value) {
    Vec2 from = query->agent->motion.at;
    return (Rank){value,
                  query->places
                      ? vec2_distance_sq(from, box_nearest(places_extent(query->places, index)->box, from))
                      : 0,
                  index};
}

static bool beats(Rank one, Rank other) {
    if (other.index == NONE || one.score != other.score)
        return other.index == NONE || one.score > other.score;
    return one.distance_sq != other.distance_sq ? one.distance_sq < other.distance_sq
                                                : one.index < other.index;
}

// The bounds for places need only some place to be `it`.
static void queue(PickQuery *query, int index, double least) {
    Agent *agent = query->agent;
    if (!query->places)
        present(query, index);
    Candidate it = {query->places ? places_extent(query->places, index) : NULL, .seen_by = NONE};
    double most = expression_bounds(agent, query->arguments[PICK_SCORE].amount, it).leave;
    if (most >= least)
        heap_push(agent->world->work, &query->scratch->order, -most, index);
}

// Queues the candidates from `first` on, and returns the count of all.
static int queue_from(PickQuery *query, int first, double least) {
    int count = count_candidates(query);
    for (int i = first; i < count; i++)
        queue(query, i, least);
    return count;
}

static Rank find_best(PickQuery *query) {
    Heap *order = &query->scratch->order;
    order->count = 0;
    Rank best = {-INFINITY, .index = NONE};
    for (int queued = queue_from(query, 0, best.score);
         order->count > 0 && -order->items->key >= best.score;) {
        HeapEntry next = heap_pop(order);
        Rank rank = rank_of(query, next.item, -next.key);
        if (!beats(rank, best))
            continue;
        if (is_group(query, next.item)) {
            Candidate group = {places_extent(query->places, next.item), .seen_by = NONE};
            if (!expression_is_ruled_out(query->agent, query->arguments[PICK_WHERE].amount, group))
                places_expand(query->places, next.item);
            queued = queue_from(query, queued, best.score);
            continue;
        }
        present(query, next.item);
        if (screen(query) != VERDICT_CHOSEN)
            continue;
        if (query->places && places_find_detour(query->places, next.item)) {
            queue(query, next.item, best.score);
            continue;
        }
        rank.score = score(query);
        if (beats(rank, best) && is_valid(query, next.item))
            best = rank;
    }
    return best;
}

// Lists the places again, with none left out or in a group.
static void list_every_place(PickQuery *query) {
    for (int i = 0; i < query->place_query.looker_count; i++)
        query->place_query.lookers[i].rules_out = false;
    query->places = places_list(query->agent, &query->place_query);
    for (int i = 0; i < places_count(query->places); i++)
        if (is_group(query, i))
            places_expand(query->places, i);
}

// Scores every candidate, which the search did not need to do.
static void explain_candidates(PickQuery *query, const Node *node, Rank best, const Subject *chosen) {
    Work *work = query->agent->world->work;
    if (query->places)
        list_every_place(query);
    else if (query->has_region)
        list_things(query, true);
    TracedCandidate *all = NEW(work, TracedCandidate, count_candidates(query));
    Heap *order = &query->scratch->order;
    order->count = 0;
    for (int i = 0; i < count_candidates(query); i++) {
        if (is_group(query, i) || !is_valid(query, i))
            continue;
        present(query, i);
        if (chosen->exists && (query->places ? vec3_distance(query->it.position, chosen->position) == 0
                                             : query->it.id == chosen->id))
            continue;
        Verdict verdict = screen(query);
        all[i] = (TracedCandidate){query->it.id, query->it.position, score(query),
                                   verdict == VERDICT_CHOSEN ? VERDICT_OUTSCORED : verdict};
        heap_push(work, order, -all[i].score, i);
    }
    int count = order->count + chosen->exists, listed = 0;
    TracedCandidate *sorted = NEW(work, TracedCandidate, count);
    if (chosen->exists)
        sorted[listed++] = (TracedCandidate){chosen->id, chosen->position, best.score, VERDICT_CHOSEN};
    while (order->count > 0 && listed < MAX_TRACED_CANDIDATES)
        sorted[listed++] = all[heap_pop(order).item];
    explain_pick(query->agent, node, picks_name(query->agent->monster, node->arguments[PICK_AS].choice),
                 sorted, count);
}

static bool take(PickQuery *query, Subject chosen, Contact contact) {
    Agent *agent = query->agent;
    int pick = query->arguments[PICK_AS].choice;
    if (!chosen.exists) {
        picks_forget(agent, pick);
        return false;
    }
    if (pick == PICK_TARGET)
        return target_take(agent, contact, return_home_eligible(agent));
    picks_set(agent, pick, chosen, query->arguments[PICK_EXCLUSIVE].choice);
    return true;
}

Status pick_node_run(const ActionContext *context) {
    Agent *agent = context->agent;
    const Argument *arguments = context->node->arguments;
    PickQuery query = {agent, arguments, arguments[PICK_AMONG].choice, .scratch = pick_scratch(agent->world)};
    Subject centre = subject_of_pick(agent, arguments[PICK_AROUND].choice);
    query.region = (Sphere){
        centre.position, expression_amount(agent, arguments[PICK_WITHIN].amount, agent->stats->senses.sight)};
    query.has_region = centre.exists;
    query.scratch->contacts.count = query.scratch->objects.count = 0;
    agent->picks.it = &query.it;
    agent->picks.place = NONE;
    if (query.has_region && query.among == AMONG_PLACES)
        list_places(&query);
    else if (query.has_region)
        list_things(&query, false);
    Rank best = find_best(&query);
    if (best.index != NONE)
        present(&query, best.index);
    Subject chosen = best.index != NONE ? query.it : (Subject){0};
    Contact contact = chosen.is_body ? query.scratch->contacts.items[best.index] : (Contact){0};
    if (query.places && chosen.exists)
        agent->brain.route = (CachedFact){true, NULL, chosen.position,
                                          places_route_distance(agent, chosen.position, best.index)};
    if (agent->explanation) {
        // The leash notes each body that it ignores, and a trace must change nothing.
        LeashMemory leash = agent->memory.leash;
        explain_candidates(&query, context->node, best, &chosen);
        agent->memory.leash = leash;
    }
    agent->picks.it = NULL;
    return take(&query, chosen, contact) ? STATUS_SUCCESS : STATUS_FAILURE;
}
