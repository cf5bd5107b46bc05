@tool
class_name ProwlLinks
extends RefCounted
## Puts the ends of a scene's navigation links on the floor, as Godot does: at the nearest point within the map's link
## connection radius. In 2D, z is 0.

## How far an end keeps from the floor's edge, where rounding would decide. It is a fraction of that radius.
const INSET = 0.01


class End:
	var point: Vector3
	var reach: float
	var distance: float
	## Infinite while no floor is within reach.
	var on_floor := Vector3.INF

	func _init(link: Node, at: Variant) -> void:
		var map: RID = link.get_navigation_map()
		if at is Vector2:
			point = Vector3(at.x, at.y, 0.0)
			reach = NavigationServer2D.map_get_link_connection_radius(map)
		else:
			point = at
			reach = NavigationServer3D.map_get_link_connection_radius(map)
		distance = reach

	func try_triangle(a: Vector3, b: Vector3, c: Vector3) -> void:
		var nearest := Plane(a, b, c).project(point)
		var weights := Geometry3D.get_triangle_barycentric_coords(nearest, a, b, c)
		if weights[weights.min_axis_index()] < 0.0:
			nearest = Vector3.INF
			for side: Array in [[a, b], [b, c], [c, a]]:
				var on_side := Geometry3D.get_closest_point_to_segment(point, side[0], side[1])
				nearest = on_side if point.distance_to(on_side) < point.distance_to(nearest) else nearest
		if point.distance_to(nearest) <= distance:
			distance = point.distance_to(nearest)
			on_floor = nearest.move_toward((a + b + c) / 3.0, INSET * reach)


## Returns two points for each link. An end that is off the floor is infinite.
static func ends_of(links: Array[Node], corners: PackedVector3Array) -> PackedVector3Array:
	var ends: Array[End] = []
	for link in links:
		ends.append(End.new(link, link.get_global_start_position()))
		ends.append(End.new(link, link.get_global_end_position()))
	if not ends.is_empty():
		_search(ends.duplicate(), corners)
	return ends.map(func(end: End) -> Vector3: return end.on_floor)


# The ends are sorted by x, so that a triangle is tested only against those that are beside it.
static func _search(ends: Array[End], corners: PackedVector3Array) -> void:
	ends.sort_custom(func(a: End, b: End) -> bool: return a.point.x < b.point.x)
	var xs: PackedFloat32Array = ends.map(func(end: End) -> float: return end.point.x)
	var reach: float = ends.map(func(end: End) -> float: return end.reach).max()
	for i in range(0, corners.size(), 3):
		var a := corners[i]
		var b := corners[i + 1]
		var c := corners[i + 2]
		var box := AABB(a, Vector3.ZERO).expand(b).expand(c).grow(reach)
		for j in range(xs.bsearch(box.position.x), xs.bsearch(box.end.x, false)):
			if box.has_point(ends[j].point) and not (b - a).cross(c - a).is_zero_approx():
				ends[j].try_triangle(a, b, c)
