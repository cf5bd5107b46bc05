// Markers: the objects of an OBJ file that are no geometry, but are named as a door, an obstacle, an area or
// a link, such as "prowl:area(mud, cost=3)".
#pragma once

#include "api/importers/lines.h"
#include "api/importers/mesh_builder.h"

typedef struct Markers Markers;

// `mesh` supplies the vertices. In a layout that was accepted before, a faulty marker is no fault.
Markers *markers_new(Faults *faults, const MeshBuilder *mesh, Layout *layout);

// Takes the name of an `o` statement, or else of a `g`, on the current line. Returns false if it added a
// fault.
bool markers_read_name(Markers *markers, const LineReader *lines, Bytes name, bool is_object);

// Whether the faces and lines that follow belong to a marker.
bool markers_are_open(const Markers *markers);

// Adds a face, or else a polyline, to the open marker.
void markers_add_element(Markers *markers, const int *corners, int count, bool is_face);

// Puts the markers in the layout. Returns false if it added a fault.
bool markers_finish(Markers *markers);
