// The objects of an OBJ file that are no geometry, but are named as a door, an obstacle, an area, a link or a
// marker, such as "prowl:area(mud, cost=3)".
#pragma once

#include "api/importers/lines.h"
#include "api/importers/mesh_builder.h"

typedef struct ObjFeatures ObjFeatures;

// `mesh` supplies the vertices. In a layout that was accepted before, a faulty feature is no fault.
ObjFeatures *obj_features_new(Faults *faults, const MeshBuilder *mesh, Layout *layout);

// Takes the name of an `o` statement, or else of a `g`, on the current line. Returns false if it added a
// fault.
bool obj_features_read_name(ObjFeatures *features, const LineReader *lines, Bytes name, bool is_object);

// Whether the faces and lines that follow belong to a feature.
bool obj_features_are_open(const ObjFeatures *features);

// Takes the index of the vertex on the current line.
void obj_features_note_vertex(ObjFeatures *features, int vertex);

// Adds a face, or else a polyline, to the open feature.
void obj_features_add_element(ObjFeatures *features, const int *corners, int count, bool is_face);

// Puts the features in the layout. Returns false if it added a fault.
bool obj_features_finish(ObjFeatures *features);
