@tool
class_name ProwlOutlines
extends RefCounted
## Merges triangles into simple polygons, by growing one at a time. Each is nearly flat, so that its points tell which
## floor it is on. Ground with a hole in it becomes several polygons.

## How far a polygon's point may be from the plane of its first triangle.
const FLATNESS = 0.1

# For each side of a triangle that is in no polygon yet, the triangle's third corner.
var _thirds: Dictionary[PackedVector3Array, Vector3] = {}


## Takes three corners for each triangle, in either winding. `up` is the ground's normal.
static func of(corners: PackedVector3Array, up: Vector3) -> Array[PackedVector3Array]:
	var merger := ProwlOutlines.new()
	var triangles: Array[PackedVector3Array] = []
	for i in range(0, corners.size(), 3):
		var triangle := corners.slice(i, i + 3)
		var winding := (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]).dot(up)
		if is_zero_approx(winding):
			continue
		if winding < 0.0:
			triangle.reverse()
		triangles.append(triangle)
		for corner in 3:
			merger._thirds[_side(triangle[corner - 2], triangle[corner - 1])] = triangle[corner]
	var outlines: Array[PackedVector3Array] = []
	for triangle in triangles:
		if merger._thirds.has(triangle.slice(0, 2)):
			outlines.append(merger._grow(triangle))
	return outlines


static func _side(from: Vector3, to: Vector3) -> PackedVector3Array:
	return [from, to]


func _take(a: Vector3, b: Vector3, c: Vector3) -> void:
	for side: PackedVector3Array in [_side(a, b), _side(b, c), _side(c, a)]:
		_thirds.erase(side)


func _grow(first: PackedVector3Array) -> PackedVector3Array:
	_take(first[0], first[1], first[2])
	var plane := Plane(first[0], first[1], first[2])
	var next: Dictionary[Vector3, Vector3] = {first[0]: first[1], first[1]: first[2], first[2]: first[0]}
	# The start of each side of the outline that is still to be tried. The loop also visits those that it appends.
	var starts: Array[Vector3] = next.keys()
	for from in starts:
		if not next.has(from) or not _thirds.has(_side(next[from], from)):
			continue
		var to := next[from]
		var third := _thirds[_side(to, from)]
		if not next.has(third) and absf(plane.distance_to(third)) <= FLATNESS:
			next[from] = third
			next[third] = to
			starts.append_array([from, third])
		elif next.size() > 3 and next[to] == third:
			next.erase(to)
			next[from] = third
			starts.append(from)
		elif next.size() > 3 and next.get(third) == from:
			next.erase(from)
			next[third] = to
			starts.append(third)
		else:
			# Any other corner that is already on the outline would make the outline touch itself.
			continue
		_take(to, from, third)
	var outline: PackedVector3Array = [next.keys()[0]]
	while outline.size() < next.size():
		outline.append(next[outline[-1]])
	return outline
