// The fields of an agent's `memory`. Never renumber or reuse a tag, and add numbers only at the end of a
// field. A tag from 15 up takes a byte more.
#pragma once

typedef enum {
    TAG_HOME = 1,         // place
    TAG_FACING = 2,       // facing, a turret's aim as its difference from that, then the gait
    TAG_BRAIN = 3,        // monster, the first tip and its status, think_in, that tip's spare and clock
    TAG_TARGET_ID = 4,    // text
    TAG_TARGET_PLACE = 5, // place, unseen_for, sightings with known_by_hit, detour
    TAG_LEASH = 6,        // anchor, attached with no target, slack, limit, quiet_for
    TAG_SKILL = 7,        // key, elapsed, landed, aim, then those touched
    TAG_COOLDOWN = 8,     // key, time; one for each skill that has one
    TAG_PATROL = 9,       // path, point, wait, backward, finished, was_blocked
    TAG_DEATH = 10,       // dead_for, despawned
    TAG_DRAWS = 11,
    TAG_ACTIVITY =
        12,         // node and status, spare, clock, time_left, has_goal, goal; where TAG_BRAIN is not enough
    TAG_STATE = 13, // key, time, result
    TAG_CLUE = 14,  // kind and flags, age, source, place
    TAG_HURT = 15,  // hp, since_think
    TAG_WATCH = 16, // child, result
    TAG_NODE_COOLDOWN = 17, // key, time
    TAG_VARIABLE = 18,      // key, value
    TAG_GRUDGE = 19,        // key, threat
    TAG_ALARM = 20,         // looked_into, heeded, last_looked_into
    TAG_TARGET_HP = 21,     // hp, max_hp
    TAG_ITINERARY = 22,     // key, came_from, exit and flags, rest, slant
    TAG_AIMING = 23,        // for the skill of TAG_SKILL
    TAG_LEASH_BLOCKED = 26, // place
    TAG_ATTACKER = 27,      // age, key, place; one for each. The target has only its age.
    TAG_PEACE = 28,         // at_peace_for
    TAG_GLOBALS = 29,       // digest, written
} Tag;

// A clue's flags save repeating what is known of the target.
enum { CLUE_KINDS = 4, CLUE_IS_OF_TARGET = 4, CLUE_IS_AT_TARGET = 8 };

// An itinerary's lengths go in parts of the monster's size too: coarse ones for where it came from.
enum { ITINERARY_IS_OF_OPENED = 1, ITINERARY_IS_PARTIAL = 2, ITINERARY_FLAGS = 4, PARTS_OF_LINE = 2 };

enum { STATUSES = 3 };

// A gait is velocity, way_left, tack with held_up and jostled, heading with wedged, and wedged_at. Its
// lengths go in parts of the monster's size.
enum { PARTS_OF_SIZE = 16, MILLISECOND = 1000 };
