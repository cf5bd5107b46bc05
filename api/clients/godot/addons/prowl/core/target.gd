class_name ProwlCoreTarget
extends ProwlCoreBody
## One that the game moves, such as a player.

var _place: Dictionary = {"x": 0.0, "y": 0.0, "z": 0.0}


## Any of radius, max_hp, team, hidden and noise.
func configure(settings: Dictionary) -> bool:
	return _configure_as("target_settings", settings)


func get_max_hp() -> float:
	return _settings.get("max_hp", 0.0)


func get_position() -> Vector3:
	return ProwlVectors.from_wire(_place)


func set_position(to: Vector3) -> bool:
	if not _accepts(to, "position"):
		return false
	_place = ProwlVectors.to_wire(to)
	return true


## Takes HP, down to 0.
func hurt(amount: float, _source: String = "") -> bool:
	return _take_hp(amount)


# The rest is for its world.


func restore(saved: Dictionary) -> void:
	_restore_as("target_settings", saved)
	_place = saved.position


func as_posted() -> Dictionary:
	return _posted_at(_place)
