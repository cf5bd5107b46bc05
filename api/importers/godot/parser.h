// Parses Godot's text resources and scenes: sections with a header in brackets, followed by properties.
#pragma once

#include "api/wire/json/parse.h"

// Each member is a slice of the file, and is empty if the section lacks it.
typedef struct {
    Bytes tag;                                 // such as `node`
    Bytes type, id, name, parent, path;        // from the section's header
    Bytes vertices, polygons, cell_height;     // of a NavigationMesh
    Bytes mesh, transform, enabled, top_level; // of a node
    Bytes use_edge_connections;                // of a region
    Bytes travel_cost, kind;                   // of a region or a link; `kind` is metadata
    Bytes start_position, end_position, bidirectional, enter_cost; // of a link
} GodotSection;

typedef struct {
    Faults *faults;
    Bytes file;
    const char *next;
} GodotParser;

GodotParser godot_parser_begin(Faults *faults, Bytes file);

// Returns false at the end of the file, or if it adds a fault.
bool godot_next_section(GodotParser *text, GodotSection *section);

// Returns the text inside the quotes or brackets of a value such as `"a"` or `SubResource( 1 )`.
Bytes godot_inner(Bytes value);

// Whether that inner text is the word, in any letter case.
bool godot_is(Bytes value, const char *word);

// Returns a copy of that inner text.
const char *godot_text(Work *work, Bytes value);

// The last two end a list.
typedef enum { GODOT_NUMBER, GODOT_CLOSE, GODOT_END, GODOT_FAULT } GodotToken;

// Consumes the next number or closing bracket of a value that consists of arrays of numbers.
GodotToken godot_next_number(const GodotParser *text, Bytes *rest, double *number);

// Adds a fault with the line and column of `at`, and returns false.
bool godot_refuse(const GodotParser *text, const char *at, int status, const char *code, const char *detail);
