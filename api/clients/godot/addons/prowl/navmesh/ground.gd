@tool
class_name ProwlGround
extends RefCounted
## The floor under a 3D region. A baked mesh floats one or two cell heights above that, and cuts the corners of ramps.

## How far a fitted triangle may stray from the floor, as a share of the bake's cell height.
const TOLERANCE = 0.125
## A triangle is held against the floor at this spacing, in cells, and at no more than so many points along a side.
const SAMPLE_CELLS = 2.0
const MOST_SAMPLES = 16
## It keeps a large terrain's upload within the service's limits.
const MOST_SPLITS = 100000

var _mesh: NavigationMesh
var _to_global: Transform3D
var _to_local: Transform3D
# What the mesh was baked from. Null if none of that is in the scene.
var _geometry: TriangleMesh = null
var _estimated_lift: float = 0.0
# The floor at the middle of each side that has been halved, by that middle.
var _splits: Dictionary[Vector3, Vector3] = {}


func _init(region: NavigationRegion3D) -> void:
	_mesh = region.navigation_mesh
	_to_global = region.global_transform
	_to_local = _to_global.affine_inverse()
	_estimated_lift = _estimate_lift()
	var source := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(_mesh, source, region)
	var vertices := source.get_vertices()
	var faces := PackedVector3Array()
	for index in source.get_indices():
		faces.append(Vector3(vertices[3 * index], vertices[3 * index + 1], vertices[3 * index + 2]))
	if not faces.is_empty():
		_geometry = TriangleMesh.new()
		_geometry.create_from_faces(faces)


## The floor under a global point of the mesh.
func project(point: Vector3) -> Vector3:
	var found := _cast(point, _mesh.agent_max_climb + _mesh.cell_height, -_mesh.agent_height - 2.0 * _mesh.cell_height)
	return found if found.is_finite() else point - _to_global.basis.y * _estimated_lift


## Takes and gives three corners to a triangle. It lays them on the floor, and halves those that stray from it.
func fit(corners: PackedVector3Array) -> PackedVector3Array:
	var triangles: Array[PackedVector3Array] = []
	for i in range(0, corners.size(), 3):
		triangles.append(PackedVector3Array([project(corners[i]), project(corners[i + 1]), project(corners[i + 2])]))
	var fitted: Array[PackedVector3Array] = []
	# The list grows as it is walked, so the largest are halved first.
	for triangle in triangles:
		var side := _longest_side(triangle)
		if _geometry != null and _splits.size() < MOST_SPLITS and _strays(triangle, side):
			var middle := _middle(triangle, side)
			_splits[middle] = _cast_between(middle, _ground_length(triangle, side) / 2.0)
			triangles.append_array(_halves(triangle, side))
		else:
			fitted.append(triangle)
	var result := PackedVector3Array()
	for triangle in fitted:
		_add_without_cracks(triangle, result)
	return result


# The floor by a point that is between others on the floor. A hill may rise past the usual reach, by up to `slack`.
func _cast_between(point: Vector3, slack: float) -> Vector3:
	var found := _cast(point, _mesh.agent_max_climb + _mesh.cell_height, -_mesh.agent_height)
	if not found.is_finite():
		var above := _cast(point, 0.0, slack)
		var below := _cast(point, 0.0, -slack)
		found = above if point.distance_to(above) < point.distance_to(below) else below
	return found if found.is_finite() else point


# The first geometry from one height over a point to another, or Vector3.INF.
func _cast(point: Vector3, from: float, to: float) -> Vector3:
	if _geometry == null:
		return Vector3.INF
	var local := _to_local * point
	var hit := _geometry.intersect_segment(local + Vector3.UP * from, local + Vector3.UP * to)
	return Vector3.INF if hit.is_empty() else point + _to_global.basis.y * (hit.position.y - local.y)


# For want of geometry, the floor is taken to be on a multiple of the cell height, as the service takes a file's.
func _estimate_lift() -> float:
	var vertices := _mesh.get_vertices()
	var first := vertices[0].y / _mesh.cell_height
	var is_at_zero := true
	for vertex in vertices:
		var cells := vertex.y / _mesh.cell_height - first
		# A bake's heights differ by whole cells, and it makes only triangles. Anything else was modelled.
		if absf(cells - roundf(cells)) > 0.01:
			return 0.0
		is_at_zero = is_at_zero and vertex.y == 0.0
	for i in _mesh.get_polygon_count():
		if _mesh.get_polygon(i).size() != 3:
			return 0.0
	return 0.0 if is_at_zero else (first - ceilf(first - 0.01) + 2.0) * _mesh.cell_height


func _strays(triangle: PackedVector3Array, longest: int) -> bool:
	var length := _ground_length(triangle, longest)
	var cells := length / _mesh.cell_size
	if cells <= 1.0:
		return false
	var count := clampi(ceili(cells / SAMPLE_CELLS), 2, MOST_SAMPLES)
	var corners := Basis(triangle[0], triangle[1], triangle[2])
	for i in count + 1:
		for j in count + 1 - i:
			var point := corners * (Vector3(i, j, count - i - j) / count)
			if point.distance_to(_cast_between(point, length / 2.0)) > TOLERANCE * _mesh.cell_height:
				return true
	return false


# A side that a neighbour has halved is halved here too.
func _add_without_cracks(triangle: PackedVector3Array, result: PackedVector3Array) -> void:
	for side in 3:
		if _splits.has(_middle(triangle, side)) and _ground_length(triangle, side) > _mesh.cell_size:
			for half in _halves(triangle, side):
				_add_without_cracks(half, result)
			return
	result.append_array(triangle)


func _longest_side(triangle: PackedVector3Array) -> int:
	var lengths := Vector3(_ground_length(triangle, 0), _ground_length(triangle, 1), _ground_length(triangle, 2))
	return lengths.max_axis_index()


func _ground_length(triangle: PackedVector3Array, side: int) -> float:
	var run := triangle[(side + 1) % 3] - triangle[side]
	return Vector2(run.x, run.z).length()


func _middle(triangle: PackedVector3Array, side: int) -> Vector3:
	return (triangle[side] + triangle[(side + 1) % 3]) / 2.0


func _halves(triangle: PackedVector3Array, side: int) -> Array[PackedVector3Array]:
	var middle := _splits[_middle(triangle, side)]
	var apex := triangle[(side + 2) % 3]
	var first: PackedVector3Array = [triangle[side], middle, apex]
	var second: PackedVector3Array = [middle, triangle[(side + 1) % 3], apex]
	return [first, second]
