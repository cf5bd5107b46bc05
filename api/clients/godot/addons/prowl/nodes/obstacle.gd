class_name ProwlObstacle
extends Node
## Makes its parent, a Node2D or a Node3D, a wall that agents walk round. The shape is the `radius`, or else the
## `polygon`, or else the parent's first collision shape or collision polygon, which may be the parent itself.

## The group of obstacles that have not joined a world yet.
const WAITING = &"prowl_waiting_obstacles"
const COLLISION_CLASSES = ["CollisionShape2D", "CollisionPolygon2D", "CollisionShape3D", "CollisionPolygon3D"]

## If off, it blocks nothing. Neither does it while its collision shape or its processing is disabled.
@export var enabled: bool = true:
	set(value):
		enabled = value
		forget_state()
## A circle about the parent's origin, in Prowl's units.
@export_range(0.0, 10.0, 0.01, "or_greater") var radius: float = 0.0:
	set(value):
		radius = value
		forget_state()
## An outline in the parent's own coordinates: pixels in 2D, and x and z in 3D.
@export var polygon: PackedVector2Array:
	set(value):
		polygon = value
		forget_state()
## It stops feet, but not sight or shots.
@export var see_through: bool = false:
	set(value):
		see_through = value
		forget_state()
## It blocks nothing, but a platformer stands on its top. A 2D shape with one-way collision is always so.
@export var one_way: bool = false:
	set(value):
		one_way = value
		forget_state()

# The world sets this.
var registry: ProwlObstacleRegistry = null

# The collision node that gives the shape, or else the parent. It may have been freed, so it cannot be typed.
var _source: Variant = null
var _is_from_collision: bool = false
var _state: Array = []
var _is_disabled: bool = false


# Unlike _enter_tree, _notification still runs when a subclass defines its own.
func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		add_to_group(WAITING)
	elif what == NOTIFICATION_EXIT_TREE and registry != null:
		registry.release(self)
	elif what == NOTIFICATION_DISABLED or what == NOTIFICATION_ENABLED:
		_is_disabled = what == NOTIFICATION_DISABLED
		forget_state()


# Only the world calls the functions below.


func forget_state() -> void:
	_state = []


## This runs for every obstacle on every tick, so it does little.
func has_changed() -> bool:
	return not is_instance_valid(_source) or not _source.is_inside_tree() or _state != _read_state()


## Returns the obstacle's fields in Prowl's units, or {} if it blocks nothing.
func read_fields(space: ProwlSpace) -> Dictionary:
	var found := _find_collision() if radius == 0.0 and polygon.is_empty() else null
	_is_from_collision = found != null
	_source = found if _is_from_collision else get_parent()
	_state = _read_state()
	if not enabled or _is_disabled or (_is_from_collision and found.disabled):
		return {}
	var fields := _read_footprint(space)
	if fields.is_empty():
		push_error("Prowl: %s has no shape: give it a radius, a polygon, or a bounded collision shape" % get_path())
		return {}
	fields = space.fields_to_prowl(fields)
	# A shape that covers no ground, as at a scale of 0, is no error.
	if fields.get("radius") == 0.0 or (fields.has("points") and not _has_area(fields.points)):
		return {}
	fields["see_through"] = see_through
	fields["one_way"] = one_way or (_is_from_collision and found.get("one_way_collision") == true)
	return fields


func _read_state() -> Array:
	if not _is_from_collision:
		return [_source.global_transform]
	return [
		_source.global_transform, _source.disabled, _source.get("shape"), _source.get("polygon"),
		_source.get("one_way_collision"),
	]


func _read_footprint(space: ProwlSpace) -> Dictionary:
	if radius != 0.0:
		return {"position": _source.global_position, "radius": radius}
	if not polygon.is_empty():
		return ProwlFootprint.of_polygon(polygon, _source.global_transform)
	if not _is_from_collision:
		return {}
	var shape: Resource = _source.get("shape")
	if shape != null and not shape.changed.is_connected(forget_state):
		shape.changed.connect(forget_state)
	var fields := ProwlFootprint.of_node(_source)
	if fields.has("radius") and _source is Node2D:
		fields["radius"] /= space.pixels_per_unit
	return fields


func _find_collision() -> Node:
	for node: Node in [get_parent()] + get_parent().get_children():
		if node.get_class() in COLLISION_CLASSES:
			return node
	return null


func _has_area(points: Array) -> bool:
	return ProwlCoreObstacles.has_area(points.map(ProwlVectors.to_wire))
