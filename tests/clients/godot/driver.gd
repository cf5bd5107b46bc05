extends SceneTree
## Plays a script of tests/clients/scripts.py through the addon's core.

var _world: ProwlCoreWorld = ProwlCoreWorld.new()
var _file: FileAccess
var _errors: int = 0
var _whens: Array = []


func _initialize() -> void:
	var played: Dictionary = _with_nans(ProwlJson.read(FileAccess.get_file_as_string(OS.get_environment("DRIVER_SCRIPT"))).value)
	_file = FileAccess.open(OS.get_environment("DRIVER_LOG"), FileAccess.WRITE)
	_world.happened.connect(_on_event)
	_world.tick_failed.connect(_on_error)
	_world.problem_found.connect(_write.bind("problem"))
	_world.task_started.connect(_write.bind("task"))
	_world.link_started.connect(_on_link.bind("link_started"))
	_world.link_ended.connect(_on_link.bind("link_ended"))
	_world.effect_started.connect(_on_effect.bind("effect_started"))
	_world.effect_ended.connect(_on_effect.bind("effect_ended"))
	if _did(_world, _world.configure(played.world)):
		_take(played.steps)
	_world.close()
	_file.close()
	quit()


func _with_nans(value):
	if value is Dictionary or value is Array:
		for key in value.keys() if value is Dictionary else range(value.size()):
			value[key] = _with_nans(value[key])
	return NAN if value is String and value == "NaN" else value


func _plain(value):
	if value is Vector3:
		return ProwlVectors.to_wire(value)
	if value is Array:
		return value.map(_plain)
	if value is Dictionary:
		value = value.duplicate()
		for key in value:
			value[key] = _plain(value[key])
	return null if value is float and value == INF else value


func _vector(point: Dictionary) -> Vector3:
	return Vector3(point.get("x", 0), point.get("y", 0), point.get("z", 0))


func _vector_or_null(point):
	return _vector(point) if point != null else point


func _write(value, kind: String) -> void:
	_file.store_line(ProwlJson.write({kind: _plain(value)}))


func _did(asked, succeeded: bool) -> bool:
	if not succeeded:
		_write(asked.last_refusal, "refused")
	return succeeded


func _on_event(event: Dictionary) -> void:
	_write(event, "event")
	for waiting in _whens.duplicate():
		if waiting.type == event.type:
			_whens.erase(waiting)
			_take(waiting.steps)


func _on_link(link: Dictionary, type: String) -> void:
	_write(link.merged({"type": type}), "link")


func _only(fields: Dictionary, names: Array) -> Dictionary:
	var kept: Dictionary = {}
	for field in names:
		kept[field] = fields[field]
	return kept


func _on_effect(effect: Dictionary, type: String) -> void:
	_write(_only(effect, ["target", "name", "source", "seconds"]).merged({"type": type}), "effect")


func _on_error(error: Dictionary) -> void:
	_write({"code": error.code, "status": error.status, "body": error.body, "message": error.message}, "error")
	_errors += 1


func _take(steps: Array) -> void:
	for step in steps:
		var fields: Dictionary = step.duplicate()
		fields.erase("do")
		call("_do_" + step["do"], fields)


func _wait_a_frame() -> void:
	OS.delay_usec(500)
	_world.update(0.0)


func _change(body, fields: Dictionary) -> bool:
	var settings: Dictionary = fields.duplicate()
	for field in ["id", "position", "facing", "hp", "velocity"]:
		settings.erase(field)
	var is_done: bool = body.configure(settings)
	is_done = is_done and (not fields.has("position") or body.set_position(_vector(fields.position)))
	is_done = is_done and (not fields.has("facing") or body.set_facing(_vector(fields.facing)))
	if is_done and fields.has("velocity"):
		is_done = body.set_velocity(_vector_or_null(fields.velocity))
	return _did(body, is_done and (not fields.has("hp") or body.set_hp(fields.hp)))


func _add(body, fields: Dictionary) -> void:
	body.id = fields.id
	if _change(body, fields):
		_did(_world, _world.add(body))


func _do_add_agent(fields: Dictionary) -> void:
	_add(ProwlCoreAgent.new(), fields)


func _do_add_target(fields: Dictionary) -> void:
	_add(ProwlCoreTarget.new(), fields)


func _do_set(fields: Dictionary) -> void:
	_change(_world.get_body(fields.id), fields)


func _do_remove(fields: Dictionary) -> void:
	_world.remove(fields.id)


func _do_teleport(fields: Dictionary) -> void:
	var body = _world.get_body(fields.id)
	_did(body, body.teleport(_vector(fields.position)))


func _do_hurt(fields: Dictionary) -> void:
	var body = _world.get_body(fields.id)
	_did(body, body.hurt(fields.amount, fields.get("source", ""), _vector_or_null(fields.get("origin"))))


func _do_hurt_exactly(fields: Dictionary) -> void:
	var body = _world.get_body(fields.id)
	_did(body, body.hurt_exactly(fields.amount, fields.get("source", "")))


func _do_heal(fields: Dictionary) -> void:
	var body = _world.get_body(fields.id)
	_did(body, body.heal(fields.amount))


func _do_add_effect(fields: Dictionary) -> void:
	var body = _world.get_body(fields.id)
	var source: String = fields.get("source", "")
	fields.erase("id")
	fields.erase("source")
	_did(body, body.add_effect(fields, source))


func _do_dispel(fields: Dictionary) -> void:
	_world.get_body(fields.id).dispel(fields.name)


func _do_add_object(fields: Dictionary) -> void:
	_did(_world, _world.set_object(fields))


func _do_move_object(fields: Dictionary) -> void:
	_did(_world, _world.set_object(_world.get_object(fields.id).merged(fields, true)))


func _do_remove_object(fields: Dictionary) -> void:
	_world.remove_object(fields.id)


func _do_relation(fields: Dictionary) -> void:
	_did(_world, _world.set_relation(fields.teams[0], fields.teams[1], fields.stance))


func _do_finish_task(fields: Dictionary) -> void:
	_world.get_body(fields.id).finish_task(fields.succeeded)


func _do_variable(fields: Dictionary) -> void:
	var holder = _world.get_body(fields.id) if fields.has("id") else _world
	_did(holder, holder.set_variable(fields.name, fields.value))


func _do_noise(fields: Dictionary) -> void:
	_did(_world, _world.make_noise(_vector(fields.position), fields.get("loudness", 1.0)))


func _do_alarm(fields: Dictionary) -> void:
	_did(_world, _world.raise_alarm(fields))


func _do_fire(fields: Dictionary) -> void:
	_did(_world, _world.fire(fields))


func _do_clear_alarms(_fields: Dictionary) -> void:
	_world.clear_alarms()


func _do_door(fields: Dictionary) -> void:
	_world.set_door_closed(fields.id, fields.closed)


func _do_lock(fields: Dictionary) -> void:
	_world.set_door_locked(fields.id, fields.locked)


func _do_add_obstacle(fields: Dictionary) -> void:
	_did(_world, _world.add_obstacle(fields))


func _do_move_obstacle(fields: Dictionary) -> void:
	_did(_world, _world.move_obstacle(fields.id, _vector(fields.position)))


func _do_remove_obstacle(fields: Dictionary) -> void:
	_world.remove_obstacle(fields.id)


func _do_pause(fields: Dictionary) -> void:
	_world.paused = fields.paused


func _do_update(fields: Dictionary) -> void:
	_did(_world, _world.update(fields.seconds))


func _do_sleep(fields: Dictionary) -> void:
	OS.delay_usec(int(fields.seconds * 1000000))


func _do_settle(_fields: Dictionary) -> void:
	while _world.is_waiting():
		_wait_a_frame()


func _do_await_error(_fields: Dictionary) -> void:
	var before: int = _errors
	while _errors == before:
		_wait_a_frame()


func _do_when(fields: Dictionary) -> void:
	_whens.append(fields)


func _look_at(body) -> Dictionary:
	return {
		"id": body.id, "hp": body.get_hp(), "effects": body.get_effects().map(_only.bind(["name", "seconds", "speed"])),
		"stunned": body.is_stunned(), "speed_factor": body.get_speed_factor(),
	}


func _do_look(_fields: Dictionary) -> void:
	var look: Dictionary = {"agents": [], "targets": [], "projectiles": _world.get_projectiles()}
	for shot in look.projectiles:
		shot["lob"] = null
		if shot.has("lands_at"):
			shot["lob"] = _only(shot, ["lands_at", "seconds", "splash"])
	for agent in _world.get_agents():
		var decision: Dictionary = agent.get_decision()
		look.agents.append({
			"position": agent.get_position(), "velocity": agent.get_velocity(),
			"facing": agent.get_facing(), "max_hp": agent.get_max_hp(),
			"action": decision.action, "state": decision.state, "task": decision.task, "link": null,
		})
		look.agents[-1].merge(_look_at(agent))
		look.agents[-1].merge(_only(decision, ["suspicion", "skill_position", "skill_radius"]))
		look.agents[-1].team = agent.get_setting("team", "")
		if agent.get_link():
			look.agents[-1].link = agent.get_link()
	for target in _world.get_targets():
		look.targets.append(_look_at(target))
	_write(look, "look")


func _do_save(_fields: Dictionary) -> void:
	_write(_world.save(), "saved")


func _do_restore(fields: Dictionary) -> void:
	_did(_world, _world.restore(fields.text))
