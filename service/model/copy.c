#include "service/model/copy.h"

const char *copy_text(Work *work, Arena *arena, const char *text) {
    return text ? work_copy_text(work, arena, text) : NULL;
}

const char **copy_texts(Work *work, Arena *arena, const char *const *texts, int count) {
    const char **copies = COPY_TO(work, arena, texts, count);
    for (int i = 0; i < count; i++)
        copies[i] = copy_text(work, arena, texts[i]);
    return copies;
}

Variable *copy_variables(Work *work, Arena *arena, const Variable *variables, int count) {
    Variable *copies = COPY_TO(work, arena, variables, count);
    for (int i = 0; i < count; i++)
        copies[i].name = copy_text(work, arena, variables[i].name);
    return copies;
}

Object *copy_objects(Work *work, Arena *arena, const Object *objects, int count) {
    Object *copies = COPY_TO(work, arena, objects, count);
    for (Object *copy = copies; copy < copies + count; copy++) {
        copy->id = copy_text(work, arena, copy->id);
        copy->tags = copy_texts(work, arena, copy->tags, copy->tag_count);
        copy->variables = copy_variables(work, arena, copy->variables, copy->variable_count);
    }
    return copies;
}

Effect *copy_effects(Work *work, Arena *arena, const Effect *effects, int count) {
    Effect *copies = COPY_TO(work, arena, effects, count);
    for (int i = 0; i < count; i++) {
        copies[i].name = copy_text(work, arena, effects[i].name);
        copies[i].target = copy_text(work, arena, effects[i].target);
        copies[i].source = copy_text(work, arena, effects[i].source);
    }
    return copies;
}
