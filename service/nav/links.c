#include "service/nav/links.h"

#include "service/nav/floors.h"
#include "service/nav/locate.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static int compare_links(const void *a, const void *b) {
    return strcmp(((const Link *)a)->id, ((const Link *)b)->id);
}

static int compare_ends(const void *a, const void *b) {
    const LinkEnd *one = a, *other = b;
    return one->triangle != other->triangle ? one->triangle - other->triangle : one->code - other->code;
}

// Engines shrink a navmesh, and a designer puts a link's end at the real edge. So the end moves onto the
// mesh.
Spot links_locate_end(Work *work, const Map *map, Spot end) {
    if (!map_is_navmesh(map))
        return map_locate(work, map, spot_point(end));
    Spot spot = map_locate_body(work, map, spot_point(end), floors_overhang(&map->floors));
    if (map_is_floor(map, spot))
        spot.position = lattice_position(spot.exact);
    return spot;
}

int links_install(Work *work, Arena *arena, Map *map, const Link *links, int count) {
    Link *own = COPY_TO(work, arena, links, count);
    int off_floor = NONE;
    for (int i = count - 1; i >= 0; i--) {
        own[i].id = work_copy_text(work, arena, own[i].id);
        own[i].kind = work_copy_text(work, arena, own[i].kind);
        own[i].from = links_locate_end(work, map, own[i].from);
        own[i].to = links_locate_end(work, map, own[i].to);
        if (!map_is_floor(map, own[i].from) || !map_is_floor(map, own[i].to))
            off_floor = i;
    }
    LinkEnd *ends = NEW_IN(work, arena, LinkEnd, 2 * count + 1);
    if (count > 0)
        qsort(own, (size_t)count, sizeof *own, compare_links);
    for (int code = 0; code < 2 * count; code++)
        ends[code] = (LinkEnd){(code % 2 ? own[code / 2].to : own[code / 2].from).triangle, code};
    qsort(ends, 2 * (size_t)count, sizeof *ends, compare_ends);
    ends[2 * count].triangle = INT_MAX;
    map->links = own;
    map->link_ends = ends;
    map->link_count = count;
    return off_floor;
}

const Link *links_find(const Map *map, const char *id) {
    return map->link_count == 0
               ? NULL
               : bsearch(&(Link){.id = id}, map->links, (size_t)map->link_count, sizeof(Link), compare_links);
}

const LinkEnd *links_first_in(const Map *map, int triangle) {
    int low = 0;
    for (int high = 2 * map->link_count; low < high;) {
        int middle = (low + high) / 2;
        if (map->link_ends[middle].triangle < triangle)
            low = middle + 1;
        else
            high = middle;
    }
    return &map->link_ends[low];
}
