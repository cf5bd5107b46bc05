// Handles bodies that a game's physics has thrown past the limit on coordinates. The tick runs without them,
// so that one fallen body does not fail the tick for all the others.
#pragma once

#include "service/model/catalog.h"
#include "service/model/reply.h"

// For an agent or a target of the snapshot.
bool out_of_world_body(const Snapshot *snapshot, const Body *body);

// Whether any body, hit, noise, alarm, projectile, obstacle or object is out of the world.
bool out_of_world_any(const Snapshot *snapshot);

// Returns a sorted copy without those items. A hit stays, but loses its position.
Snapshot out_of_world_remove(Work *work, const Snapshot *posted);

// Turns the reply to that copy into a reply to `posted`, with a decision for every agent and a problem for
// each removed item. The effects on a removed body run down.
void out_of_world_report(Work *work, const Catalog *catalog, const Snapshot *posted, Reply *reply);
