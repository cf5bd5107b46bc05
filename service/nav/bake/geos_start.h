// Makes a GEOS context without risk to the process.
#pragma once

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

// As GEOS_init_r, but NULL if there is no memory.
GEOSContextHandle_t geos_start(void);
