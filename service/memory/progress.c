#include "service/memory/progress.h"

#include "service/brain/node.h"

#include <stddef.h>
#include <string.h>

_Static_assert(offsetof(Activity, node) == 0 && offsetof(Note, node) == 0, "both are searched alike");

static int place_among(const void *items, int count, size_t size, int node) {
    int low = 0, high = count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (*(const int *)((const char *)items + (size_t)middle * size) < node)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Moves the items from `from` on, so that they start at `to`.
static void shift(void *items, int count, size_t size, int from, int to) {
    if (from != to && from < count)
        memmove((char *)items + (size_t)to * size, (char *)items + (size_t)from * size,
                (size_t)(count - from) * size);
}

int progress_place_of(const Progress *progress, int node) {
    return place_among(progress->running.items, progress->running.count, sizeof(Activity), node);
}

Activity *progress_find(const Progress *progress, int node) {
    int place = progress_place_of(progress, node);
    const ActivityList *list = &progress->running;
    return place < list->count && list->items[place].node == node ? &list->items[place] : NULL;
}

Activity *progress_put(Work *work, Progress *progress, int node) {
    ActivityList *list = &progress->running;
    int place = progress_place_of(progress, node);
    if (place == list->count || list->items[place].node != node) {
        PUSH(work, list, (Activity){0});
        shift(list->items, list->count - 1, sizeof(Activity), place, place + 1);
        list->items[place] = (Activity){.node = node, .spare = NEVER, .changes = NONE};
    }
    return &list->items[place];
}

Activity *progress_put_branch(Work *work, Progress *progress, const Node *nodes, int node) {
    if (nodes[node].parent != NONE && !progress_find(progress, nodes[node].parent))
        progress_put_branch(work, progress, nodes, nodes[node].parent);
    return progress_put(work, progress, node);
}

void progress_drop(Progress *progress, int first, int end) {
    int from = progress_place_of(progress, end), to = progress_place_of(progress, first);
    shift(progress->running.items, progress->running.count, sizeof(Activity), from, to);
    progress->running.count -= from - to;
}

bool progress_is_tip(const Progress *progress, const Node *nodes, int place) {
    const Activity *items = progress->running.items;
    return place + 1 == progress->running.count || items[place + 1].node >= nodes[items[place].node].end;
}

const Activity *progress_first_tip(const Progress *progress, const Node *nodes) {
    for (int place = 0; place < progress->running.count; place++)
        if (progress_is_tip(progress, nodes, place))
            return &progress->running.items[place];
    return NULL;
}

static int note_place(const NoteList *notes, int node) {
    return place_among(notes->items, notes->count, sizeof(Note), node);
}

Note *notes_find(const NoteList *notes, int node) {
    int place = note_place(notes, node);
    return place < notes->count && notes->items[place].node == node ? &notes->items[place] : NULL;
}

Note *notes_put(Work *work, NoteList *notes, int node) {
    int place = note_place(notes, node);
    if (place == notes->count || notes->items[place].node != node) {
        PUSH(work, notes, (Note){0});
        shift(notes->items, notes->count - 1, sizeof(Note), place, place + 1);
        notes->items[place] = (Note){.node = node, .child = node + 1};
    }
    return &notes->items[place];
}

void notes_drop(NoteList *notes, int first, int end) {
    int from = note_place(notes, end), to = note_place(notes, first);
    shift(notes->items, notes->count, sizeof(Note), from, to);
    notes->count -= from - to;
}
