// Turns a scene's NavigationLink3D nodes into links, and its regions' travel costs into areas.
#pragma once

#include "api/importers/godot/parser.h"
#include "api/importers/godot/transform.h"
#include "api/importers/mesh_builder.h"

typedef struct {
    const char *kind;
    double travel_cost;
    int first, end; // the range of the region's indices in the mesh
} GodotRegionCost;

typedef struct {
    Link link;
    double travel_cost, enter_cost;
} GodotLink;

typedef struct {
    const GodotParser *text;
    const MeshBuilder *mesh;
    bool skips_faults; // the map is in a store, so a bad link or cost is left out
    LIST(GodotRegionCost) regions;
    LIST(GodotLink) links;
    json_t *link_ids;
} GodotExtras;

// These two return false if they added a fault.
bool godot_add_link(GodotExtras *extras, const GodotSection *node, const char *path,
                    const Transform3D *transform);

// The region's triangles are the last in the mesh, and start at `first_index`.
bool godot_add_region_cost(GodotExtras *extras, const GodotSection *node, int first_index);

// The layout must have its navmesh.
void godot_finish_extras(const GodotExtras *extras, Layout *layout);
