class_name ProwlTarget
extends ProwlBody
## Shows Prowl its parent, which the game moves: a player, say.

## In Prowl's units.
@export_range(0.01, 10.0, 0.01, "or_greater") var radius: float = 0.5


## For its world.
func tell_position() -> void:
	core.set_position(space.position_of(get_parent()))


func _new_core() -> ProwlCoreBody:
	return ProwlCoreTarget.new()


func _own_settings() -> Dictionary:
	return {"radius": radius}


func _take_own_settings() -> void:
	radius = core.get_setting("radius", 0.5)
