class_name ProwlFootprint
extends RefCounted
## The ground that a shape covers, as an obstacle's fields in global coordinates: {points}, or {position, radius}. A
## shape of a type that has no footprint gives {}.

## In pixels. A level segment is given this thickness.
const MIN_THICKNESS = 1.0
## A round 3D shape whose axis is tilted more than this is taken for a box.
const UPRIGHT_COSINE = 0.999


## Takes a CollisionShape or CollisionPolygon, 2D or 3D.
static func of_node(node: Node) -> Dictionary:
	if node is CollisionPolygon2D:
		return of_polygon(node.polygon, node.global_transform)
	if node is CollisionShape2D:
		return _of_shape_2d(node.shape, node.global_transform)
	if node is CollisionShape3D:
		return _of_shape_3d(node.shape, node.global_transform)
	var corners := PackedVector3Array()
	for point: Vector2 in node.polygon:
		for side: float in [-0.5, 0.5]:
			corners.append(Vector3(point.x, point.y, side * node.depth))
	return _hull(node.global_transform * corners)


## `pose` is a Transform2D, or a Transform3D for points that are its x and z.
static func of_polygon(points: PackedVector2Array, pose: Variant) -> Dictionary:
	var placed: Array = []
	for point in points:
		placed.append(pose * point if pose is Transform2D else pose * Vector3(point.x, 0.0, point.y))
	return {"points": placed}


static func _of_shape_2d(shape: Shape2D, pose: Transform2D) -> Dictionary:
	if shape is CircleShape2D:
		return {"position": pose.origin, "radius": shape.radius * maxf(pose.x.length(), pose.y.length())}
	if shape is ConvexPolygonShape2D:
		return of_polygon(shape.points, pose)
	if not (shape is RectangleShape2D or shape is CapsuleShape2D or shape is SegmentShape2D):
		return {}
	if shape is SegmentShape2D:
		var down := Vector2(shape.b - shape.a).orthogonal().normalized() * MIN_THICKNESS
		down *= -1.0 if down.y < 0.0 else 1.0
		return of_polygon([shape.a, shape.b, shape.b + down, shape.a + down], pose)
	var box := shape.get_rect()
	var end := box.end
	return of_polygon([box.position, Vector2(end.x, box.position.y), end, Vector2(box.position.x, end.y)], pose)


static func _of_shape_3d(shape: Shape3D, pose: Transform3D) -> Dictionary:
	if shape is BoxShape3D:
		return _of_box(shape.size, pose)
	if shape is ConvexPolygonShape3D:
		return _hull(pose * shape.points)
	if shape is ConcavePolygonShape3D:
		return _hull(pose * shape.get_faces())
	if not (shape is SphereShape3D or shape is CylinderShape3D or shape is CapsuleShape3D):
		return {}
	var height: float = 2.0 * shape.radius if shape is SphereShape3D else shape.height
	if shape is not SphereShape3D and absf(pose.basis.y.normalized().y) < UPRIGHT_COSINE:
		return _of_box(Vector3(2.0 * shape.radius, height, 2.0 * shape.radius), pose)
	return {
		"position": pose.origin + Vector3.DOWN * height * pose.basis.y.length() / 2.0,
		"radius": shape.radius * maxf(pose.basis.x.length(), pose.basis.z.length()),
	}


static func _of_box(size: Vector3, pose: Transform3D) -> Dictionary:
	var corners := PackedVector3Array()
	for i in 8:
		corners.append(AABB(-size / 2.0, size).get_endpoint(i))
	return _hull(pose * corners)


# The outline seen from above, at the height of the lowest point. A long outline is thinned to the limit.
static func _hull(corners: PackedVector3Array) -> Dictionary:
	var flat := PackedVector2Array()
	var foot: float = INF
	for corner in corners:
		flat.append(Vector2(corner.x, corner.z))
		foot = minf(foot, corner.y)
	var points: Array = []
	if flat.size() >= 3:
		# The hull's last point repeats its first.
		var hull := Geometry2D.convex_hull(flat).slice(0, -1)
		for i in range(0, hull.size(), maxi(1, ceili(hull.size() / float(ProwlCoreObstacles.MAX_POINTS)))):
			points.append(Vector3(hull[i].x, foot, hull[i].y))
	return {"points": points}
