// Imports the Moving AI benchmark format: lines for `type`, `height` and `width`, a line `map`, then one
// character for each cell.
#include "api/importers/importers.h"
#include "api/importers/lines.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define FLOORS ".GS"
#define WALLS "@OTW"

static bool read_size(const LineReader *lines, const char *value, size_t *size) {
    char *end;
    *size = strtoul(value, &end, 10);
    return (isdigit((unsigned char)*value) && !*end && *size > 0) ||
           lines_refuse(lines, 400, 0, "syntax", "the height and the width must be whole numbers above 0");
}

static bool read_header(LineReader *lines, size_t *width, size_t *height) {
    while (lines_next(lines)) {
        int length = lines->line.size < MAX_NAME_BYTES ? (int)lines->line.size : MAX_NAME_BYTES;
        char *key = work_format(lines->faults->work, "%.*s", length, lines->line.data);
        char *gap = key + strcspn(key, " \t");
        const char *value = gap + strspn(gap, " \t");
        *gap = '\0';
        if (strcasecmp(key, "map") == 0)
            return (*width > 0 && *height > 0) ||
                   lines_refuse(lines, 400, 0, "syntax", "\"height\" and \"width\" must come before \"map\"");
        size_t *size = strcasecmp(key, "width") == 0 ? width : strcasecmp(key, "height") == 0 ? height : NULL;
        if (size && !read_size(lines, value, size))
            return false;
        if (!size && strcasecmp(key, "type") != 0)
            return lines_refuse(
                lines, 400, 0, "syntax",
                "a Moving AI map starts with lines for \"type\", \"height\", \"width\" and \"map\"");
    }
    return lines_refuse(lines, 400, 0, "syntax",
                        lines_truncation_cause(lines, "the file ends before the line \"map\""));
}

static void read_row(const LineReader *lines, size_t width, uint8_t *cells) {
    Work *work = lines->faults->work;
    for (size_t i = 0; i < lines->line.size && i < width; i++) {
        if (i > 0 && lines->line.data[i] == lines->line.data[i - 1]) {
            cells[i] = cells[i - 1];
            continue;
        }
        int ch = toupper((unsigned char)lines->line.data[i]);
        if (!ch || !strchr(FLOORS WALLS, ch)) {
            lines_refuse(
                lines, 422, i, "bad_cell",
                work_format(work, "unknown cell \"%c\"; floor is one of " FLOORS ", and wall one of " WALLS,
                            isprint(ch) ? lines->line.data[i] : '?'));
            return;
        }
        cells[i] = strchr(FLOORS, ch) ? SURFACE_FLOOR : SURFACE_WALL;
    }
    if (lines->line.size != width)
        lines_refuse(
            lines, 422, 0, "ragged_rows",
            work_format(work, "this row has %zu cells, but the width is %zu", lines->line.size, width));
}

bool import_movingai(Faults *faults, Bytes text, const UploadParams *upload, Layout *layout) {
    LineReader lines = lines_begin(faults, text);
    size_t width = 0, height = 0;
    if (!read_header(&lines, &width, &height) || !importer_check_grid_size(faults, NULL, width, height))
        return false;
    uint8_t *cells = NEW(faults->work, uint8_t, width * height);
    for (size_t row = 0; row < height; row++) {
        if (!lines_next(&lines))
            return lines_refuse(&lines, 422, 0, "wrong_height",
                                work_format(faults->work,
                                            "the file ends after %zu rows, but the height is %zu", row,
                                            height));
        read_row(&lines, width, cells + row * width);
    }
    if (lines_next(&lines))
        return lines_refuse(&lines, 422, 0, "wrong_height",
                            work_format(faults->work, "there are more rows than the height, %zu", height));
    layout->grid = (Grid){cells, (int)width, (int)height, .cell_size = {upload->scale, upload->scale}};
    return faults->count == 0;
}
