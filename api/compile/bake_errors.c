#include "api/compile/bake_errors.h"

static void refuse_for_layers(Faults *faults, const Layout *layout) {
    enum { MAX_NAMED = 8 };
    const char *names = "";
    for (int i = 0; i < layout->layer_count && i < MAX_NAMED; i++)
        names = work_format(faults->work, "%s%s%s", names, i > 0 ? ", " : "",
                            faults_quote(faults, layout->layers[i]));
    REFUSE(faults, NULL, "no_floor", "the map has no floor; its walls came from %s%s", names,
           layout->layer_count > MAX_NAMED ? " and more" : "");
}

static void refuse_level(Faults *faults, const JsonPath *path, BakeFault fault, Plane plane,
                         const BuildSettings *build) {
    const char *up = plane == PLANE_XY ? "z" : "y", *across = plane == PLANE_XY ? "y" : "z";
    switch (fault.kind) {
    case BAKE_NOTHING_FLAT:
        REFUSE(faults, path, "no_floor",
               "with %s up, no face is within %g degrees of level; are \"plane\" and \"axes\" right?", up,
               build->slope);
        break;
    case BAKE_UPSIDE_DOWN:
        REFUSE(faults, path, "no_floor",
               "with %s up, every level face points down; seen from above, a floor's vertices run "
               "counter-clockwise",
               up);
        break;
    case BAKE_NO_ROOM:
        REFUSE(faults, path, "no_floor",
               "with %s up, no floor has room for a body of height %g and radius %g; do floors face up, and "
               "are those sizes, \"scale\" and \"plane\" right?",
               up, build->height, build->radius);
        break;
    case BAKE_TOO_WIDE:
        REFUSE(faults, path, "limit",
               "the level is %.6g wide, and the limit is 4,096 by 4,096 cells; give \"height\", \"radius\" "
               "and \"climb\" in its units, or a \"cell\" of at least %.3g",
               fault.size, 1.01 * fault.size / MAX_GRID_SIDE);
        break;
    case BAKE_TOO_HIGH:
        REFUSE(faults, path, "limit",
               "the floors span %.6g in height, and the climb is %g; the limits are about 1,600 and 49 times "
               "the body's height of %g",
               fault.size, build->climb, build->height);
        break;
    case BAKE_CELL_TOO_FINE:
        REFUSE(faults, path, "limit",
               "the radius of %g is past its limit of 64 cells; give a larger \"cell\"", fault.size);
        break;
    case BAKE_TOO_MUCH_SURFACE:
        REFUSE(faults, path, "limit",
               "the faces cover more than the limit of 200,000,000 cells in all; give a larger \"cell\"");
        break;
    case BAKE_TOO_MANY_LAYERS:
        REFUSE(
            faults, path, "limit",
            "near x %.6g, %s %.6g, more than the limit of 60 floors, or 250 surfaces, lie above each other",
            fault.near.x, across, fault.near.y);
        break;
    default:
        REFUSE(faults, path, "bad_geometry",
               "the level could not be baked near x %.6g, %s %.6g; try another \"cell\"", fault.near.x,
               across, fault.near.y);
        break;
    }
}

static void refuse_bake(Faults *faults, BakeFault fault, Plane plane, bool is_file) {
    const char *axes = plane == PLANE_XY ? "x and y" : "x and z";
    bool is_door = fault.kind == BAKE_FLAT_DOOR;
    switch (fault.kind) {
    case BAKE_FLAT_BOUNDS:
        REFUSE(faults, AT_KEY(NULL, "bounds"), "no_area", "the bounds enclose no area on %s", axes);
        break;
    case BAKE_FLAT_NAVMESH:
        REFUSE(faults, is_file ? NULL : AT_KEY(NULL, "navmesh"), "no_area",
               "no triangle of the navmesh has any area on %s; is \"plane\" right?", axes);
        break;
    case BAKE_FLAT_OBSTACLE:
    case BAKE_FLAT_DOOR:
        REFUSE(faults, AT_KEY(AT_INDEX(AT_KEY(NULL, is_door ? "doors" : "obstacles"), fault.index), "points"),
               "no_area", "the %s encloses no area on %s; a %s needs some thickness",
               is_door ? "door" : "obstacle", axes, is_door ? "door" : "wall");
        break;
    case BAKE_FLAT_AREA:
        REFUSE(faults, is_file ? NULL : AT_KEY(AT_INDEX(AT_KEY(NULL, "areas"), fault.index), "points"),
               "no_area", "the area's outline encloses nothing on %s", axes);
        break;
    case BAKE_TOO_MANY_AREAS:
        REFUSE(faults, is_file ? NULL : AT_KEY(NULL, "areas"), "limit",
               "the map has more than its limit of 100,000 areas");
        break;
    case BAKE_TOO_MANY_LINKS:
        REFUSE(faults, is_file ? NULL : AT_KEY(NULL, "links"), "limit",
               "the map has more than its limit of 100,000 links");
        break;
    case BAKE_TOO_MANY_MARKERS:
        REFUSE(faults, is_file ? NULL : AT_KEY(NULL, "markers"), "limit",
               "the map has more than its limit of 100,000 markers");
        break;
    case BAKE_TOO_MANY_PLATFORMS:
        REFUSE(faults, NULL, "limit", "the map has more than its limit of 100,000 one-way platforms");
        break;
    case BAKE_NO_FLOOR: REFUSE(faults, NULL, "no_floor", "the map has no floor"); break;
    case BAKE_TOO_MANY_CROSSINGS:
        REFUSE(faults, NULL, "limit",
               "the map's outlines cross each other or themselves more than the limit of 500,000 times");
        break;
    default:
        REFUSE(faults, NULL, "bad_geometry", "the map's outlines cross in a way that could not be untangled");
        break;
    }
}

static void refuse_link(Faults *faults, const Layout *layout, BakeFault fault, bool is_file) {
    const Link *link = &layout->links[fault.index];
    const JsonPath *path = AT_INDEX(AT_KEY(NULL, "links"), fault.index);
    bool is_from = fault.kind == BAKE_LINK_FROM_OFF_FLOOR;
    const char *end = is_from ? "from" : "to";
    const char *subject = layout->link_sources
                              ? layout->link_sources[fault.index]
                              : work_format(faults->work, "the link %s", faults_quote(faults, link->id));
    Vec2 at = (is_from ? link->from : link->to).position;
    const char *place =
        work_format(faults->work, "x %.10g, %s %.10g", at.x, layout->plane == PLANE_XY ? "y" : "z", at.y);
    if (fault.kind == BAKE_LINK_OF_NO_LENGTH)
        REFUSE(faults, is_file ? NULL : path, "no_length",
               "%s has no length: both of its ends are at %s, on the same floor", subject, place);
    else
        REFUSE(faults, is_file ? NULL : AT_KEY(path, end), "off_floor",
               "%s has its \"%s\" end at %s, which is in a wall or off the map", subject, end, place);
}

void bake_errors_add(Faults *faults, const Layout *layout, BakeFault fault, bool is_file) {
    if (fault.kind == BAKE_NO_FLOOR && layout->layer_count > 0)
        refuse_for_layers(faults, layout);
    else if (fault.kind >= BAKE_LINK_FROM_OFF_FLOOR && fault.kind <= BAKE_LINK_OF_NO_LENGTH)
        refuse_link(faults, layout, fault, is_file);
    else if (fault.kind >= BAKE_NOTHING_FLAT)
        refuse_level(faults, is_file ? NULL : AT_KEY(NULL, "level"), fault, layout->plane,
                     &layout->level.build);
    else
        refuse_bake(faults, fault, layout->plane, is_file);
}

static void refuse_if_flat(Faults *faults, Plane plane, const Polygon *polygon, BakeFault fault,
                           BakeFault reported) {
    if (polygon->count > 0 && polygon_is_collinear(polygon) &&
        (fault.kind != reported.kind || fault.index != reported.index))
        refuse_bake(faults, fault, plane, false);
}

void bake_errors_add_flat_shapes(Faults *faults, const Layout *layout, BakeFault reported) {
    if (faults_exist_under(faults, AT_KEY(NULL, "plane")))
        return;
    refuse_if_flat(faults, layout->plane, &layout->bounds, (BakeFault){BAKE_FLAT_BOUNDS, .index = 0},
                   reported);
    for (int i = 0; i < layout->obstacle_count; i++)
        refuse_if_flat(faults, layout->plane, &layout->obstacles[i],
                       (BakeFault){BAKE_FLAT_OBSTACLE, .index = i}, reported);
    for (int i = 0; i < layout->door_count; i++)
        refuse_if_flat(faults, layout->plane, &layout->doors[i].shape,
                       (BakeFault){BAKE_FLAT_DOOR, .index = i}, reported);
    for (int i = 0; i < layout->area_count; i++)
        refuse_if_flat(faults, layout->plane, &layout->areas[i].shape,
                       (BakeFault){BAKE_FLAT_AREA, .index = i}, reported);
}
