#include "api/wire/mesh_svg.h"

#include "api/wire/json/writer.h"
#include "api/wire/mesh_parts.h"
#include "service/model/object_index.h"

#include <stdlib.h>
#include <unistr.h>

// These sizes are in pixels. The picture is rescaled from the game's units, since viewers draw in single
// precision.
#define LONGER_SIDE 1000.0
#define MARGIN 10.0
#define CAPTION_HEIGHT 24.0
#define MIN_WIDTH 640.0
#define ARROW_HEAD 9.0
#define MARKER_RADIUS 5.0

#define WALL_COLOUR "#2b2d33"
#define SEE_THROUGH_COLOUR "#5aa9e6"
#define LINK_COLOUR "#9c36b5"
#define MARKER_COLOUR "#0b7285"
#define ONE_WAY_COLOUR "#8d6e3f"

// Stacked floors are drawn from the bottom up (the painter's algorithm), in this many bands of height.
enum { BANDS = 16 };

// The first colour is reserved for the largest island.
static const char ISLAND_COLOURS[][8] = {"#f2ecdc", "#a8d5a2", "#f5c396", "#c9b6e4",
                                         "#f4b6c2", "#9fd8d3", "#e6df7e"};

// Areas take these in turn.
static const char AREA_COLOURS[][8] = {"#a0622d", "#2f9e44", "#1098ad", "#f59f00", "#d6336c", "#5f3dc4"};

typedef struct {
    Writer writer;
    const Map *map;
    MeshParts parts;
    double scale;
} Canvas;

typedef struct {
    int band, colour, order;
    const DisplayTriangle *face;
} FloorFill;

// Escapes text for XML. Control characters, which XML cannot represent, become U+FFFD.
static void write_escaped(Writer *writer, const char *text) {
    const uint8_t *next = (const uint8_t *)text, *end = next + strlen(text);
    while (next < end) {
        ucs4_t code_point;
        next += u8_mbtouc(&code_point, next, (size_t)(end - next));
        if (code_point < ' ' || code_point == 0xfffe || code_point == 0xffff)
            code_point = 0xfffd;
        if (code_point < 0x7f && !strchr("<>&\"'", (int)code_point)) {
            write_bytes(writer, (Bytes){&(char){(char)code_point}, 1});
        } else {
            write_number(writer, "&#", code_point);
            write_raw(writer, ";");
        }
    }
}

static void write_pixel(Canvas *canvas, const char *prefix, Vec2 at) {
    Vec2 pixel = vec2_scale(vec2_sub(at, canvas->parts.view.low), canvas->scale);
    write_number(&canvas->writer, prefix, rint(pixel.x * 100) / 100);
    write_number(&canvas->writer, " ", rint(pixel.y * 100) / 100);
}

static void write_triangle_path(Canvas *canvas, const DisplayTriangle *face) {
    for (int i = 0; i < 3; i++)
        write_pixel(canvas, i == 0 ? "M" : " ", face->corners[i].at);
    write_raw(&canvas->writer, "z");
}

static void write_triangle_paths(Canvas *canvas, DisplayTriangles faces) {
    for (int i = 0; i < faces.count; i++)
        write_triangle_path(canvas, &faces.items[i]);
}

static int band_of(const Map *map, double height) {
    double span = max_of(map->floors.highest - map->floors.lowest, TOLERANCE);
    return (int)clamp((height - map->floors.lowest) / span * BANDS, 0, BANDS - 1);
}

static int largest_island(Work *work, const Map *map, DisplayTriangles floor) {
    double *areas = NEW(work, double, map->island_count);
    int largest = 0;
    for (int i = 0; i < floor.count; i++) {
        const Point *corners = floor.items[i].corners;
        int island = floor.items[i].island;
        areas[island] +=
            vec2_cross(vec2_sub(corners[1].at, corners[0].at), vec2_sub(corners[2].at, corners[0].at));
        largest = areas[island] > areas[largest] ? island : largest;
    }
    return largest;
}

static int compare_fills(const void *left, const void *right) {
    const FloorFill *a = left, *b = right;
    return a->band != b->band       ? a->band - b->band
           : a->colour != b->colour ? a->colour - b->colour
                                    : a->order - b->order;
}

// Each path is also stroked in its fill colour, which hides the seams between paths.
static void draw_floor(Canvas *canvas) {
    Writer *writer = &canvas->writer;
    DisplayTriangles floor = canvas->parts.floor;
    int largest = largest_island(writer->work, canvas->map, floor);
    FloorFill *fills = NEW(writer->work, FloorFill, floor.count);
    for (int i = 0; i < floor.count; i++) {
        const DisplayTriangle *face = &floor.items[i];
        fills[i] = (FloorFill){
            band_of(canvas->map,
                    (face->corners[0].height + face->corners[1].height + face->corners[2].height) / 3),
            face->island == largest ? 0 : 1 + face->island % (COUNT_OF(ISLAND_COLOURS) - 1), i, face};
    }
    qsort(fills, (size_t)floor.count, sizeof *fills, compare_fills);
    for (int i = 0; i < floor.count;) {
        FloorFill first = fills[i];
        write_text(writer, "<path class=\"floor\" stroke-width=\"0.5\" fill=", ISLAND_COLOURS[first.colour]);
        write_text(writer, " stroke=", ISLAND_COLOURS[first.colour]);
        write_raw(writer, " d=\"");
        for (; i < floor.count && fills[i].band == first.band && fills[i].colour == first.colour; i++)
            write_triangle_path(canvas, fills[i].face);
        write_raw(writer, "\"/>\n");
    }
}

// Ends a path's `d`, and gives the path a tooltip.
static void end_titled_path(Writer *writer, const char *title) {
    write_raw(writer, "\"><title>");
    write_escaped(writer, title);
    write_raw(writer, "</title></path>\n");
}

static void draw_see_through(Canvas *canvas) {
    Writer *writer = &canvas->writer;
    write_raw(writer, "<path class=\"see-through\" fill=\"" SEE_THROUGH_COLOUR "\" d=\"");
    write_triangle_paths(canvas, canvas->parts.see_through);
    write_raw(writer, "\"/>\n");
}

static void draw_areas(Canvas *canvas) {
    Writer *writer = &canvas->writer;
    for (int i = 0; i < canvas->map->area_count; i++) {
        const Area *area = &canvas->map->areas[i];
        write_text(writer, "<path class=\"area\" fill-opacity=\"0.45\" fill=",
                   AREA_COLOURS[i % COUNT_OF(AREA_COLOURS)]);
        write_raw(writer, " d=\"");
        write_triangle_paths(canvas, canvas->parts.areas[i]);
        end_titled_path(writer, work_format(writer->work, "%s: cost %.6g, speed %.6g",
                                            *area->kind ? area->kind : "area", area->cost, area->speed));
    }
}

static void draw_one_way_platforms(Canvas *canvas) {
    Writer *writer = &canvas->writer;
    for (int i = 0; i < canvas->map->one_way_platform_count; i++) {
        const OneWayPlatform *platform = &canvas->map->one_way_platforms[i];
        write_raw(writer, "<path class=\"one-way\" fill=\"" ONE_WAY_COLOUR
                          "\" fill-opacity=\"0.3\" stroke=\"" ONE_WAY_COLOUR
                          "\" stroke-width=\"2\" stroke-dasharray=\"4\" d=\"");
        for (int point = 0; point < platform->count; point++)
            write_pixel(canvas, point == 0 ? "M" : " ", platform->points[point]);
        write_raw(writer, "z");
        end_titled_path(writer, "one-way platform");
    }
}

// Walls are drawn as lines too, so that a wall with no thickness is visible.
static void draw_walls(Canvas *canvas) {
    Writer *writer = &canvas->writer;
    write_raw(writer, "<path class=\"walls\" fill=\"none\" stroke=\"#000\" d=\"");
    for (int i = 0; i < canvas->parts.walls.count; i++) {
        write_pixel(canvas, "M", canvas->parts.walls.items[i].from.at);
        write_pixel(canvas, " ", canvas->parts.walls.items[i].to.at);
    }
    write_raw(writer, "\"/>\n");
}

static void draw_doors(Canvas *canvas) {
    Writer *writer = &canvas->writer;
    for (int i = 0; i < canvas->map->door_count; i++) {
        const Door *door = &canvas->map->doors[i];
        write_raw(writer, "<path class=\"door\" fill=\"#d9480f\" stroke=\"#d9480f\" stroke-width=\"2\" d=\"");
        write_triangle_paths(canvas, canvas->parts.doors[i]);
        end_titled_path(writer, door->id);
    }
}

// A link that goes straight up has no direction from above, and shows as its arrow heads alone.
static void write_arrow_head(Canvas *canvas, Vec2 tail, Vec2 tip) {
    Vec2 back = vec2_scale(vec2_direction(tail, tip), -ARROW_HEAD / canvas->scale);
    write_pixel(canvas, "M", vec2_along(vec2_add(tip, back), vec2_left(back), 0.5));
    write_pixel(canvas, " ", tip);
    write_pixel(canvas, " ", vec2_along(vec2_add(tip, back), vec2_left(back), -0.5));
}

static void draw_links(Canvas *canvas) {
    Writer *writer = &canvas->writer;
    for (int i = 0; i < canvas->map->link_count; i++) {
        const Link *link = &canvas->map->links[i];
        write_raw(writer,
                  "<path class=\"link\" fill=\"none\" stroke=\"" LINK_COLOUR "\" stroke-width=\"2\" d=\"");
        write_pixel(canvas, "M", link->from.position);
        write_pixel(canvas, " ", link->to.position);
        write_arrow_head(canvas, link->from.position, link->to.position);
        if (!link->one_way)
            write_arrow_head(canvas, link->to.position, link->from.position);
        end_titled_path(writer,
                        *link->kind ? work_format(writer->work, "%s (%s)", link->id, link->kind) : link->id);
    }
}

static const char *marker_title(Work *work, const Object *marker) {
    Writer title = {.work = work};
    write_raw(&title, marker->id);
    for (int i = 0; i < marker->tag_count; i++) {
        write_raw(&title, i == 0 ? " (" : ", ");
        write_raw(&title, marker->tags[i]);
    }
    write_raw(&title, marker->tag_count > 0 ? ")" : "");
    Bytes text = writer_finish(&title);
    return work_format(work, "%.*s", (int)text.size, text.data);
}

// A marker is a diamond, with a line along its facing.
static void draw_markers(Canvas *canvas) {
    static const Vec2 CORNERS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    Writer *writer = &canvas->writer;
    const Map *map = canvas->map;
    double radius = MARKER_RADIUS / canvas->scale;
    for (int i = 0; i < object_index_count(map->markers); i++) {
        const Object *marker = &map->markers->items[i];
        Vec2 at = ground_of(map->plane, marker->position),
             facing = vec2_unit_or(ground_of(map->plane, marker->facing), (Vec2){0, 0});
        write_raw(writer, "<path class=\"marker\" fill=\"#fff\" stroke=\"" MARKER_COLOUR
                          "\" stroke-width=\"2\" d=\"");
        for (int corner = 0; corner < COUNT_OF(CORNERS); corner++)
            write_pixel(canvas, corner == 0 ? "M" : " ", vec2_along(at, CORNERS[corner], radius));
        write_pixel(canvas, "zM", at);
        write_pixel(canvas, " ", vec2_along(at, facing, 3 * radius));
        end_titled_path(writer, marker_title(writer->work, marker));
    }
}

static void draw_caption(Canvas *canvas, const Document *document, double height) {
    const Map *map = canvas->map;
    Box view = canvas->parts.view;
    write_number(&canvas->writer, "<text font-family=\"sans-serif\" font-size=\"14\" fill=\"#fff\" y=\"",
                 height + CAPTION_HEIGHT);
    write_raw(&canvas->writer, "\">");
    write_escaped(&canvas->writer,
                  work_format(canvas->writer.work,
                              "%s: x from %.6g to %.6g, %s from %.6g down to %.6g; %d island%s", document->id,
                              view.low.x, view.high.x, map->plane == PLANE_XY ? "y" : "z", view.low.y,
                              view.high.y, map->island_count, map->island_count == 1 ? "" : "s"));
    write_raw(&canvas->writer, "</text>\n");
}

Bytes mesh_to_svg(Work *work, const Document *document) {
    Canvas canvas = {{.work = work}, document->compiled, .parts = mesh_parts_of(work, document->compiled)};
    canvas.scale = LONGER_SIDE / max_of(box_longer_side(canvas.parts.view), TOLERANCE);
    Vec2 size = vec2_scale(vec2_sub(canvas.parts.view.high, canvas.parts.view.low), canvas.scale);
    double width = ceil(max_of(size.x, MIN_WIDTH)) + 2 * MARGIN,
           height = ceil(size.y) + CAPTION_HEIGHT + 2 * MARGIN;
    write_raw(
        &canvas.writer,
        work_format(
            work,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" viewBox=\"%g %g %g %g\" "
            "stroke-linejoin=\"round\" stroke-linecap=\"round\">\n"
            "<rect x=\"%g\" y=\"%g\" width=\"100%%\" height=\"100%%\" fill=\"" WALL_COLOUR "\"/>\n",
            width, height, -MARGIN, -MARGIN, width, height, -MARGIN, -MARGIN));
    draw_floor(&canvas);
    draw_see_through(&canvas);
    draw_areas(&canvas);
    draw_one_way_platforms(&canvas);
    draw_walls(&canvas);
    draw_doors(&canvas);
    draw_links(&canvas);
    draw_markers(&canvas);
    draw_caption(&canvas, document, ceil(size.y));
    write_raw(&canvas.writer, "</svg>\n");
    return writer_finish(&canvas.writer);
}
