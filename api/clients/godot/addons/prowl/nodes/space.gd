@tool
class_name ProwlSpace
extends RefCounted
## Converts between the game's coordinates, which are 3D or in pixels, and Prowl's.

var is_2d: bool = false
var pixels_per_unit: float = 1.0


## Takes a Vector2 in pixels, or a Vector3. Anything else becomes infinite, which the core refuses by name.
func to_prowl(vector: Variant) -> Vector3:
	if vector is Vector2:
		return Vector3(vector.x, vector.y, 0.0) / pixels_per_unit
	return vector if vector is Vector3 else Vector3.INF


func to_game(vector: Vector3) -> Variant:
	if is_2d:
		return Vector2(vector.x, vector.y) * pixels_per_unit
	return vector


## Returns a copy of an event, a shot or an alarm, with its vectors converted.
func fields_to_game(fields: Dictionary) -> Dictionary:
	var result: Dictionary = fields.duplicate()
	for field: String in fields:
		if fields[field] is Vector3:
			result[field] = to_game(fields[field])
	return result


func fields_to_prowl(fields: Dictionary) -> Dictionary:
	# A duplicate of a Dictionary[String, Vector2] would refuse a Vector3.
	var result: Dictionary = {}
	for key: Variant in fields:
		var value: Variant = fields[key]
		if str(key) == "points" and (value is Array or value is PackedVector2Array or value is PackedVector3Array):
			value = ([] + Array(value)).map(to_prowl)
		result[str(key)] = to_prowl(value) if value is Vector2 else value
	return result


func position_of(node: Node) -> Vector3:
	if is_2d:
		var pixels: Vector2 = node.global_position
		return Vector3(pixels.x, pixels.y, 0.0) / pixels_per_unit
	return node.global_position


func move(node: Node, to: Vector3) -> void:
	if is_2d:
		node.global_position = Vector2(to.x, to.y) * pixels_per_unit
	else:
		node.global_position = to


## A 2D node faces its +X, and a 3D node its -Z.
func facing_of(node: Node) -> Vector3:
	if is_2d:
		return Vector3(cos(node.global_rotation), sin(node.global_rotation), 0.0)
	var back: Vector3 = node.global_basis.z
	return Vector3(-back.x, 0.0, -back.z).normalized()


## A 3D node turns only about the vertical axis, and keeps its scale and tilt.
func turn(node: Node, facing: Vector3) -> void:
	if is_2d:
		node.global_rotation = atan2(facing.y, facing.x)
	elif facing.x != 0.0 or facing.z != 0.0:
		var back: Vector3 = node.global_basis.z
		var change: float = atan2(-facing.x, -facing.z) - atan2(back.x, back.z)
		node.rotation.y = wrapf(node.rotation.y + change, -PI, PI)
