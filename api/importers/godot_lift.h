// How far a NavigationMesh floats above its floor.
#pragma once

#include "api/importers/godot_text.h"

// 0 for a mesh that was modelled and not baked. False, with a fault, if the mesh cannot be read.
bool godot_estimate_lift(const GodotText *text, const Section *mesh, double *lift);
