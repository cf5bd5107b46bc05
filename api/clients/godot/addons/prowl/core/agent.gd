class_name ProwlCoreAgent
extends ProwlCoreBody
## A body that Prowl decides for.

var interpolator := ProwlInterpolator.new()
## Set by the world. Given the ids of a victim and an attacker, it returns where the attack came from, or null.
var find_origin: Callable
## Set by the world. The link whose start the game has been told of, but not its end; or {}.
var started_link: Dictionary = {}

var _decision: Dictionary = {}
var _memory: String = ""
var _task: String = ""
var _hits := ProwlOutbox.new(ProwlOutbox.Coalesce.SUM_BY_SOURCE)
var _variables := ProwlOutbox.new(ProwlOutbox.Coalesce.LAST_BY_NAME)
var _task_result := ProwlOutbox.new(ProwlOutbox.Coalesce.LAST)
var _outboxes: Array[ProwlOutbox] = [_hits, _variables, _task_result]
# False while all three outboxes are empty, as on most ticks, so that they can be skipped.
var _has_queued_items: bool = false


## Takes any of the fields of "agent_settings" in ProwlShapes.FIELDS.
func configure(settings: Dictionary) -> bool:
	return _configure_as("agent_settings", settings)


## The decision for the step that the agent is walking, with the fields of ProwlShapes.DECISION.
func get_decision() -> Dictionary:
	return ProwlVectors.for_game(_decision, ProwlShapes.DECISION)


## The agent's own max HP, or else its monster's as of the last reply, or else 0.
func get_max_hp() -> float:
	return _settings.get("max_hp", _decision.get("max_hp", 0.0))


func get_animation() -> String:
	return _decision.get("animation", "idle")


func get_position() -> Vector3:
	return interpolator.position


## The link that the agent is crossing, as {id, kind, progress} on this frame; or {}.
func get_link() -> Dictionary:
	return interpolator.get_link()


## Call this when physics has moved the agent. The current step shifts with it, or is dropped after a long jump. On a
## link it does nothing.
func set_position(to: Vector3) -> bool:
	if not _accepts(to, "position"):
		return false
	interpolator.push(to)
	return true


## Moves the agent, which then stands until a tick posted from the new position is answered.
func teleport(to: Vector3) -> bool:
	if not _accepts(to, "position"):
		return false
	interpolator.teleport(ProwlVectors.to_wire(to))
	return true


func get_facing() -> Vector3:
	return interpolator.get_facing()


## A zero direction is ignored.
func set_facing(direction: Vector3) -> bool:
	if not _accepts(direction, "facing"):
		return false
	interpolator.face(ProwlVectors.to_wire(direction.normalized()))
	return true


## The turret's direction, or zero if the agent has no turret.
func get_aim() -> Vector3:
	return interpolator.get_aim()


## The agent's velocity in the last frame, for a game that moves the body itself.
func get_velocity() -> Vector3:
	return interpolator.velocity


func hurt_exactly(amount: float, source: String = "", origin: Variant = null) -> bool:
	var position: Variant = find_origin.call(id, source) if origin == null and find_origin.is_valid() else origin
	var hit: Variant = _checked({"source": source, "position": position}, "hit", 'damage to "%s"' % id)
	if hit == null or not _subtract_hp(amount):
		return false
	hit["amount"] = amount
	_enqueue(_hits, hit)
	return true


## Sets a variable that the agent's brain reads as var.NAME.
func set_variable(variable: String, value: float) -> bool:
	var subject := 'the variable "%s" of "%s"' % [variable, id]
	var item: Variant = _checked({"name": variable, "value": value}, "variable", subject)
	if item != null:
		_enqueue(_variables, item)
	return item != null


## Ends the running `perform`. Does nothing if the brain has already left that node.
func finish_task(succeeded: bool = true) -> void:
	if _task != "":
		_enqueue(_task_result, "success" if succeeded else "failure")


# Only the world calls the functions below.


func restore(saved: Dictionary) -> void:
	_restore_as("agent_settings", saved)
	interpolator = ProwlInterpolator.new()
	interpolator.teleport(saved.position)
	if saved.has("facing"):
		interpolator.face(saved.facing)
	_decision = {}
	_memory = saved.get("memory", "")
	_task = ""
	for outbox in _outboxes:
		outbox.clear()
	for hit: Dictionary in saved.get("hits", []):
		_enqueue(_hits, hit)
	for variable: Dictionary in saved.get("variables", []):
		_enqueue(_variables, variable)
	if saved.has("task_result"):
		_enqueue(_task_result, saved.task_result)


func mark_posted() -> void:
	interpolator.mark_posted()
	if _has_queued_items:
		for outbox in _outboxes:
			outbox.mark_posted()


func to_wire() -> Dictionary:
	var posted: Dictionary = _wire_at(interpolator.destination)
	if _memory != "":
		posted["memory"] = _memory
	if not interpolator.posted_facing.is_empty():
		posted["facing"] = interpolator.posted_facing
	if _has_queued_items:
		posted["hits"] = _hits.items()
		posted["variables"] = _variables.items()
		for result: String in _task_result.items():
			posted["task_result"] = result
	return posted


func drop(refused: Dictionary) -> bool:
	return _hits.drop(refused) or _variables.drop(refused)


## Returns the task that the decision starts, or "".
func apply_decision(decision: Dictionary) -> String:
	if _hp == INF and decision.has("max_hp"):
		_initialize_hp(decision.max_hp)
	var task: String = decision.get("task", "")
	var is_other_task: bool = task != _task
	if _has_queued_items:
		# Once a result has been delivered, a task with the same name is a new task.
		is_other_task = is_other_task or _task_result.was_posted()
		if is_other_task:
			_task_result.clear()
		_mark_delivered()
	_task = task
	_memory = decision.memory
	_decision = decision
	interpolator.begin(decision)
	return task if is_other_task else ""


func _enqueue(outbox: ProwlOutbox, item: Variant) -> void:
	outbox.add(item)
	_has_queued_items = true


func _mark_delivered() -> void:
	_has_queued_items = false
	for outbox in _outboxes:
		outbox.mark_delivered()
		_has_queued_items = _has_queued_items or not outbox.items().is_empty()


func _initialize_hp(max_hp: float) -> void:
	_hp = max_hp
	for hit: Dictionary in _hits.items():
		_subtract_hp(hit.amount)
