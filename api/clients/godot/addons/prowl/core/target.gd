class_name ProwlCoreTarget
extends ProwlCoreBody
## A body that the game moves, such as a player.

var _position: Dictionary = {"x": 0.0, "y": 0.0, "z": 0.0}
var _given_velocity: Dictionary = {}
var _estimator := ProwlVelocityEstimator.new()


## Takes any of the fields of "target_settings" in ProwlShapes.FIELDS.
func configure(settings: Dictionary) -> bool:
	return _configure_as("target_settings", settings)


func get_max_hp() -> float:
	return _settings.get("max_hp", 0.0)


func get_position() -> Vector3:
	return ProwlVectors.from_wire(_position)


func set_position(to: Vector3) -> bool:
	if not _accepts(to, "position"):
		return false
	_position = ProwlVectors.to_wire(to)
	return true


## Moves the target without affecting its estimated velocity.
func teleport(to: Vector3) -> bool:
	if not set_position(to):
		return false
	_estimator = ProwlVelocityEstimator.new()
	return true


## Takes a Vector3 to post. With null, the velocity is estimated from how the target moves.
func set_velocity(velocity: Variant) -> bool:
	var checked: Variant = {} if velocity == null else _checked({"velocity": velocity}, "motion", '"%s"' % id)
	if checked != null:
		_given_velocity = checked.get("velocity", {})
	return checked != null


## Zero until the game gives the target a facing.
func get_facing() -> Vector3:
	return ProwlVectors.from_wire(_settings.facing) if _settings.has("facing") else Vector3.ZERO


## With zero, no facing is posted.
func set_facing(direction: Vector3) -> bool:
	if not _accepts(direction, "facing"):
		return false
	if direction == Vector3.ZERO:
		_settings.erase("facing")
	else:
		_settings["facing"] = ProwlVectors.to_wire(direction)
	return true


func get_variable(variable: String) -> float:
	return ProwlLabels.variables_from_wire(_settings.get("variables", [])).get(variable, 0.0)


## Sets a variable that brains read as target.var.NAME.
func set_variable(variable: String, value: float) -> bool:
	var subject := 'the variable "%s" of "%s"' % [variable, id]
	var item: Variant = _checked({"name": variable, "value": value}, "variable", subject)
	if item == null:
		return false
	var variables := ProwlOutbox.last_by_name(_settings.get("variables", []) + [item])
	if not _accepts_labels({"variables": variables}):
		return false
	_settings["variables"] = variables
	return true


func hurt_exactly(amount: float, _source: String = "", _origin: Variant = null) -> bool:
	return _subtract_hp(amount)


# Only the world calls the functions below.


func restore(saved: Dictionary) -> void:
	_restore_as("target_settings", saved)
	for field: String in ["facing", "variables"]:
		if saved.has(field):
			_settings[field] = saved[field]
	_position = saved.position
	_given_velocity = {}
	_estimator = ProwlVelocityEstimator.new(saved.get("velocity", {}))


func mark_posted(seconds_since_post: float) -> void:
	_estimator.mark_posted(_position, seconds_since_post, 2.0 * _settings.get("radius", 0.5))


func to_wire() -> Dictionary:
	var posted: Dictionary = _wire_at(_position)
	var velocity: Dictionary = _estimator.velocity if _given_velocity.is_empty() else _given_velocity
	if not velocity.is_empty():
		posted["velocity"] = velocity
	return posted
