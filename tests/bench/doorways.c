#include "tests/bench/doorways.h"

#include "tests/bench/common.h"
#include "tests/bench/grids.h"

static void write_rows(FILE *out, const GridLevel *grid) {
    for (int y = 0; y < grid->height; y++) {
        fputs(y > 0 ? ",\"" : "\"", out);
        for (int x = 0; x < grid->width; x++)
            fputc(level_is_floor(grid, x, y) ? '.' : '#', out);
        fputc('"', out);
    }
}

static void write_door(FILE *out, Doorways *doors, int left, int top, int right, int bottom) {
    DoorId *id = &doors->ids[doors->count];
    snprintf(id->text, sizeof id->text, "d%d", doors->count);
    fprintf(out,
            "%s{\"id\":\"%s\",\"points\":[{\"x\":%d,\"y\":%d},{\"x\":%d,\"y\":%d},{\"x\":%d,\"y\":%d},{\"x\":"
            "%d,\"y\":%d}]}",
            doors->count++ > 0 ? "," : "", id->text, left, top, right, top, right, bottom, left, bottom);
}

Doorways doorways_add(BenchMap *rooms) {
    const GridLevel *grid = &rooms->grid;
    size_t rooms_across = (size_t)(grid->width + 1) / ROOM_PITCH;
    Doorways doors = {allocate(2 * rooms_across * rooms_across, sizeof(DoorId)), 0};
    rooms->format = NULL;
    FILE *out = text_open(&rooms->document);
    fputs("{\"plane\":\"xy\",\"grid\":{\"rows\":[", out);
    write_rows(out, grid);
    fputs("]},\"doors\":[", out);
    for (int wall = ROOM_PITCH - 1; wall < grid->width; wall += ROOM_PITCH) {
        for (int along = 0; along < grid->width; along++) {
            if (level_is_floor(grid, wall, along) && !level_is_floor(grid, wall, along - 1))
                write_door(out, &doors, wall, along, wall + 1, along + DOORWAY);
            if (level_is_floor(grid, along, wall) && !level_is_floor(grid, along - 1, wall))
                write_door(out, &doors, along, wall, along + DOORWAY, wall + 1);
        }
    }
    fputs("]}", out);
    fclose(out);
    return doors;
}
