// The engine's one job.
#pragma once

#include "service/catalog.h"
#include "service/reply.h"

// The reply is a function of the catalog and the sorted snapshot alone. It points into both, and into the
// job's arena.
Reply tick(Work *work, const Catalog *catalog, const Snapshot *snapshot);
