#include "api/importers/godot/parser.h"

#include "api/importers/lines.h"

#include <ctype.h>

typedef struct {
    const char *name;
    size_t offset;
} SectionKey;

#define KEY(member) #member, offsetof(GodotSection, member)

static const SectionKey HEADER_KEYS[] = {{KEY(type)},   {KEY(id)},   {KEY(name)},
                                         {KEY(parent)}, {KEY(path)}, {0}};

// Godot 3 calls a region's mesh `navmesh`, and its early versions write `cell/height`.
static const SectionKey PROPERTY_KEYS[] = {{KEY(vertices)},
                                           {KEY(polygons)},
                                           {KEY(cell_height)},
                                           {"cell/height", offsetof(GodotSection, cell_height)},
                                           {KEY(use_edge_connections)},
                                           {KEY(transform)},
                                           {KEY(enabled)},
                                           {KEY(top_level)},
                                           {KEY(travel_cost)},
                                           {KEY(enter_cost)},
                                           {KEY(start_position)},
                                           {KEY(end_position)},
                                           {KEY(bidirectional)},
                                           {"metadata/kind", offsetof(GodotSection, kind)},
                                           {"navigation_mesh", offsetof(GodotSection, mesh)},
                                           {"navmesh", offsetof(GodotSection, mesh)},
                                           {0}};

static const char *end_of(Bytes text) {
    return text.data + text.size;
}

static bool is_one_of(char ch, const char *letters) {
    return ch && strchr(letters, ch);
}

GodotParser godot_parser_begin(Faults *faults, Bytes file) {
    file = file.size > 0 ? parse_skip_byte_order_mark(file) : bytes_of_text("");
    return (GodotParser){faults, file, file.data};
}

bool godot_refuse(const GodotParser *text, const char *at, int status, const char *code, const char *detail) {
    int line = 1, column = 1;
    for (const char *ch = text->file.data; ch < at; ch++) {
        line += *ch == '\n';
        column = *ch == '\n' ? 1 : column + 1;
    }
    faults_add_in_text(text->faults, status, line, column, code, detail);
    return false;
}

// Skips white space and comments. Returns false at the end of the file.
static bool skip_blanks(GodotParser *text) {
    for (bool in_comment = false; text->next < end_of(text->file); text->next++) {
        in_comment = *text->next == ';' || (in_comment && !is_one_of(*text->next, "\r\n"));
        if (!in_comment && !isspace((unsigned char)*text->next))
            return true;
    }
    return false;
}

// Reads a key or a value, up to the first white space, "=" or "]" outside all quotes and brackets.
static bool take_term(GodotParser *text, Bytes *term) {
    skip_blanks(text);
    const char *start = text->next, *end = end_of(text->file), *at = start;
    bool in_quotes = false;
    int depth = 0;
    for (; at < end && (in_quotes || depth > 0 || !is_one_of(*at, " \t\r\n=]")); at++) {
        if (in_quotes && *at == '\\' && at + 1 < end)
            at++;
        else if (*at == '"')
            in_quotes = !in_quotes;
        else if (!in_quotes)
            depth += (*at == '(' || *at == '[' || *at == '{') - (*at == ')' || *at == ']' || *at == '}');
    }
    text->next = at;
    *term = (Bytes){start, (size_t)(at - start)};
    return (at > start && !in_quotes && depth == 0) ||
           godot_refuse(text, start, 400, "syntax",
                        in_quotes    ? "a quote in this value is never closed"
                        : depth != 0 ? "the brackets of this value do not match"
                        : at == end  ? "the file ends too soon"
                                     : "a name or a value is missing here");
}

// Reads `key = value`. A key may contain spaces.
static bool take_pair(GodotParser *text, const SectionKey *keys, GodotSection *section) {
    Bytes key, value;
    if (!take_term(text, &key))
        return false;
    while (text->next < end_of(text->file) && !is_one_of(*text->next, "=\r\n"))
        if (!isspace((unsigned char)*text->next++))
            key.size = (size_t)(text->next - key.data);
    if (text->next == end_of(text->file) || *text->next++ != '=')
        return godot_refuse(text, key.data, 400, "syntax",
                            work_format(text->faults->work, "%s is not followed by \"=\" and a value",
                                        word_quote(text->faults, key)));
    if (!take_term(text, &value))
        return false;
    for (; keys->name; keys++)
        if (bytes_equal_nocase(key, keys->name))
            *(Bytes *)((char *)section + keys->offset) = value;
    return true;
}

bool godot_next_section(GodotParser *text, GodotSection *section) {
    *section = (GodotSection){0};
    if (!skip_blanks(text))
        return false;
    if (*text->next != '[')
        return godot_refuse(text, text->next, 400, "syntax",
                            "a Godot text file starts with \"[gd_resource\" or \"[gd_scene\"; save a .res as "
                            ".tres, and a .scn as .tscn");
    text->next++;
    if (!take_term(text, &section->tag))
        return false;
    while (!skip_blanks(text) || *text->next != ']')
        if (!take_pair(text, HEADER_KEYS, section))
            return false;
    text->next++;
    while (skip_blanks(text) && *text->next != '[')
        if (!take_pair(text, PROPERTY_KEYS, section))
            return false;
    return true;
}

Bytes godot_inner(Bytes value) {
    const char *open = value.size > 0 && *value.data != '"' ? memchr(value.data, '(', value.size) : NULL;
    if (open && end_of(value) - open >= 2)
        value = (Bytes){open + 1, (size_t)(end_of(value) - open - 2)};
    value = bytes_trim_end(bytes_trim_start(value));
    return value.size >= 2 && *value.data == '"' ? (Bytes){value.data + 1, value.size - 2} : value;
}

bool godot_is(Bytes value, const char *word) {
    return bytes_equal_nocase(godot_inner(value), word);
}

const char *godot_text(Work *work, Bytes value) {
    value = godot_inner(value);
    return work_format(work, "%.*s", (int)value.size, value.size > 0 ? value.data : "");
}

GodotToken godot_next_number(const GodotParser *text, Bytes *rest, double *number) {
    while (rest->size > 0) {
        Bytes word = {rest->data, 0};
        while (word.size < rest->size && !is_one_of(word.data[word.size], " \t\r\n,()[]"))
            word.size++;
        size_t taken = word.size > 0 ? word.size : 1;
        *rest = (Bytes){rest->data + taken, rest->size - taken};
        if (is_one_of(*word.data, ")]"))
            return GODOT_CLOSE;
        // Type names, which start with a capital, are skipped.
        if (word.size == 0 || isupper((unsigned char)*word.data))
            continue;
        if (word_to_number(word, number))
            return GODOT_NUMBER;
        godot_refuse(text, word.data, 400, "syntax",
                     work_format(text->faults->work, "%s is not a number", word_quote(text->faults, word)));
        return GODOT_FAULT;
    }
    return GODOT_END;
}
