#include "api/wire/fields.h"

#include "service/base/spelling.h"

#include <string.h>

const Field VECTOR_FIELDS[] = {
    NUMBER_FIELD("x", offsetof(Vec3, x), -MAX_COORDINATE, MAX_COORDINATE, ALWAYS_WRITTEN),
    NUMBER_FIELD("y", offsetof(Vec3, y), -MAX_COORDINATE, MAX_COORDINATE, ALWAYS_WRITTEN),
    NUMBER_FIELD("z", offsetof(Vec3, z), -MAX_COORDINATE, MAX_COORDINATE, ALWAYS_WRITTEN),
    {0},
};

const Field UNLIMITED_VECTOR_FIELDS[] = {
    NUMBER_FIELD("x", offsetof(Vec3, x), -MAX_COORDINATE, MAX_COORDINATE, UNLIMITED | ALWAYS_WRITTEN),
    NUMBER_FIELD("y", offsetof(Vec3, y), -MAX_COORDINATE, MAX_COORDINATE, UNLIMITED | ALWAYS_WRITTEN),
    NUMBER_FIELD("z", offsetof(Vec3, z), -MAX_COORDINATE, MAX_COORDINATE, UNLIMITED | ALWAYS_WRITTEN),
    {0},
};

const ArrayItem VECTOR_ITEM = {sizeof(Vec3), .defaults = &(const Vec3){0, 0, 0}};

double field_take_invalid_number(Faults *faults, const JsonPath *path, const Field *field, double number) {
    // A reply may echo the number, and JSON cannot hold NaN or infinity.
    if (field->rules & UNLIMITED)
        return isfinite(number) ? number : number < 0 ? -1e30 : 1e30;
    const char *subject = faults_subject(faults, path);
    if (!isfinite(number))
        REFUSE(faults, path, "out_of_range", "%s must be a finite number, not %s", subject,
               isnan(number) ? "NaN" : "infinity");
    else if (!field_in_range(field, number))
        REFUSE(faults, path, "out_of_range", "%s must be %s %.10g and at most %.10g%s, not %.15g", subject,
               field->rules & EXCLUSIVE_MIN ? "more than" : "at least", field->min, field_max(field),
               field->min == -MAX_COORDINATE ? " (the limit on a coordinate is 1e7)" : "", number);
    else
        REFUSE(faults, path, "wrong_type", "%s must be a whole number, not %.15g", subject, number);
    return number;
}

int field_take_word(Faults *faults, const JsonPath *path, const Field *field, const char *word) {
    for (int i = 0; field->words && field->words[i]; i++)
        if (strcmp(field->words[i], word) == 0)
            return (int)field->min + i;
    Spelling spelling = spelling_of(word, strlen(word));
    if (faults->count < MAX_FAULTS)
        spelling_offer_each(&spelling, field->words);
    faults_add_unknown(faults, path, "unknown_word", "word", word, spelling.nearest);
    return 0;
}

bool field_check_size(Faults *faults, const JsonPath *path, const Field *field, size_t size) {
    bool fits = field->max == 0 || (double)size <= field->max;
    if (!fits)
        REFUSE(faults, path, "limit", "%s may be at most %.0f bytes long, not %zu",
               faults_subject(faults, path), field->max, size);
    return fits;
}

void field_refuse_missing(Faults *faults, const JsonPath *path, const Field *field) {
    REFUSE(faults, AT_KEY(path, field->name), "required", "\"%s\" is required", field->name);
}
