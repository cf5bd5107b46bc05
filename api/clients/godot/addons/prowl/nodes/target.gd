class_name ProwlTarget
extends ProwlBody
## Makes its parent a target: a body that the game moves, such as a player.

## In Prowl's units.
@export_range(0.01, 10.0, 0.01, "or_greater") var radius: float = 0.5
## Posts the parent's -Z, or in 2D its +X, as the target's facing. A companion needs it to keep its place.
@export var faces_with_parent: bool = false

## A Vector2 or a Vector3 to post as the facing instead, or null.
var facing: Variant = null
## A Vector2 in pixels a second, or a Vector3, to post. With null, it is estimated from how the parent moves.
var velocity: Variant = null


## Moves the parent to a global position, without affecting the estimated velocity.
func teleport(to: Variant) -> bool:
	var used: ProwlSpace = _space_for_teleport()
	if used == null or not (get_core() as ProwlCoreTarget).teleport(used.to_prowl(to)):
		return false
	used.move(get_parent(), core.get_position())
	get_parent().reset_physics_interpolation()
	return true


## Sets a variable that brains read as target.var.NAME.
func set_variable(variable: String, value: float) -> bool:
	return (get_core() as ProwlCoreTarget).set_variable(variable, value)


func get_variable(variable: String) -> float:
	return (get_core() as ProwlCoreTarget).get_variable(variable)


## Only the world calls this.
func copy_position_to_core() -> void:
	core.set_position(space.position_of(get_parent()))
	if facing != null:
		(core as ProwlCoreTarget).set_facing(space.to_prowl(facing).normalized())
	else:
		(core as ProwlCoreTarget).set_facing(space.facing_of(get_parent()) if faces_with_parent else Vector3.ZERO)
	if velocity == null:
		(core as ProwlCoreTarget).set_velocity(null)
	else:
		(core as ProwlCoreTarget).set_velocity(space.to_prowl(velocity))


func _new_core() -> ProwlCoreBody:
	return ProwlCoreTarget.new()


func _own_settings() -> Dictionary:
	return {"radius": radius}


func _copy_own_settings_from_core() -> void:
	radius = core.get_setting("radius", 0.5)
