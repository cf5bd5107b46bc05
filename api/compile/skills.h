// Compiles a monster's skills from JSON.
#pragma once

#include "api/compile/expressions.h"
#include "service/model/node.h"

// `list` may be NULL. A skill with faults is kept if it has a name, so that the brain can still refer to it.
void skills_read(const MonsterReader *reader, json_t *list, Monster *monster);

// Reads and checks `death.skill`, once the monster has its skills and its kind.
void skills_read_death(const MonsterReader *reader, json_t *name, Monster *monster);

// Sets the default `on` of a node that uses the skill, or refuses an `on` that the skill cannot have.
void skills_link_node(Faults *faults, const JsonPath *path, const Skill *skill, Node *node);
