class_name ProwlCoreWorld
extends ProwlValidated
## One match, with no nodes in it. Call `update` on each frame, which also emits the signals. The loop is pipelined:
## while the agents walk one reply's step, the next tick's request is in flight.

## The agents have moved to this frame's positions. This comes before the frame's other signals.
signal moved
## A reply has been applied: {dt}.
signal stepped(step: Dictionary)
## The event has the fields of ProwlShapes.EVENT. Fields that do not apply are "" or 0.
signal happened(event: Dictionary)
## A `perform` node has begun: {agent, name}.
signal task_started(task: Dictionary)
## An agent has stepped onto a link: {agent, id, kind}.
signal link_started(link: Dictionary)
## An agent's first step after a link has begun: {agent, id, kind}.
signal link_ended(link: Dictionary)
## A body has gained an effect, which has the fields of ProwlShapes.EFFECT. One that is renewed does not start again.
signal effect_started(effect: Dictionary)
signal effect_ended(effect: Dictionary)
## {agent, pointer, code, detail}
signal problem_found(problem: Dictionary)
## {code, status, message, body, faults}. The world retries by itself.
signal tick_failed(error: Dictionary)
## Emitted just before a snapshot is taken, as the last chance to change it.
signal posting

const MAX_SECONDS = {"interval": 10, "timeout": 3600}
const TICK_PATH = "/v1/tick"

## While true, `update` moves nothing and posts nothing.
var paused: bool = false

var _settings: Dictionary = {
	"url": ProwlAddress.DEFAULT_URL, "token": "", "map": "", "seed": 0, "interval": 0.05, "timeout": 2.0,
	"apply_damage": true, "fly_projectiles": true, "explain": false,
}
var _address := ProwlAddress.new(ProwlAddress.DEFAULT_URL, "")
var _connection := ProwlConnection.new()
var _event_queue := ProwlEventQueue.new()
var _scheduler := ProwlTickScheduler.new()
var _shared := ProwlSharedLists.new()
var _step := ProwlStep.new()
var _wrapper: WeakRef = weakref(self)
var _agents: Dictionary[String, ProwlCoreAgent] = {}
var _targets: Dictionary[String, ProwlCoreTarget] = {}
# The ids of bodies added since the post. The pending reply may describe earlier bodies that had those ids.
var _added_since_post: Dictionary[String, bool] = {}
var _closed_doors: Dictionary[String, bool] = {}
var _locked_doors: Dictionary[String, bool] = {}
var _obstacles := ProwlCoreObstacles.new()
var _objects := ProwlCoreObjects.new()
var _relations := ProwlRelations.new()
var _affected := ProwlAffectedBodies.new()
# The pending tick: {url, snapshot, agents, age}. It gains a "reply", which waits for the current step to end.
var _pending: Dictionary = {}
var _failures: int = 0
var _retry_at: float = 0.0
var _seconds_since_post: float = 0.0
var _may_post: bool = false
var _is_updating: bool = false
var _is_closed: bool = false


## Any of url, token, map, seed, interval, timeout, apply_damage, fly_projectiles and explain, at any time.
func configure(settings: Dictionary) -> bool:
	var checked: Variant = _checked(settings, "settings", "a world's settings")
	if checked == null:
		return false
	var next: Dictionary = _settings.duplicate()
	next.merge(checked, true)
	for span: String in MAX_SECONDS:
		if next[span] <= 0 or next[span] > MAX_SECONDS[span]:
			return _refuse("%s must be over 0 and at most %d seconds" % [span, MAX_SECONDS[span]])
	if next.url != _settings.url or next.token != _settings.token:
		var address := ProwlAddress.new(next.url, next.token)
		if address.fault != "":
			return _refuse(address.fault)
		_address = address
	_settings = next
	return true


func get_setting(field: String) -> Variant:
	return _settings.get(field)


## For a node that re-emits tick_failed and problem_found. They are then logged unless that node has a handler.
func set_wrapper(wrapper: Object) -> void:
	_wrapper = weakref(wrapper)


## For a wrapper that delivers an event later. Inside `deliver`, `hurt` defaults to the event's origin, as it does in a
## handler of `happened`.
func redeliver(event: Dictionary, deliver: Callable) -> void:
	_event_queue.current = event
	deliver.call(event)
	_event_queue.current = {}


## Adds an agent or a target, whose id must already be set.
func add(body: ProwlCoreBody) -> bool:
	if not is_id(body.id):
		return _refuse(ID_RULE % body.id)
	if get_body(body.id) != null:
		return _refuse('the id "%s" is already in this world' % body.id)
	if body is ProwlCoreTarget:
		_targets[body.id] = body
	elif body.get_setting("monster", "") == "":
		return _refuse('the agent "%s" must have a monster' % body.id)
	else:
		(body as ProwlCoreAgent).interpolator.halt()
		_agents[body.id] = body
	_attach(body)
	_added_since_post[body.id] = true
	return true


## Removes the body with that id. Returns whether there was such a body.
func remove(id: String) -> bool:
	_detach(get_body(id))
	return _agents.erase(id) or _targets.erase(id)


## An agent, a target, or null.
func get_body(id: String) -> ProwlCoreBody:
	return _agents.get(id, _targets.get(id))


func get_agents() -> Array[ProwlCoreAgent]:
	return _agents.values()


func get_targets() -> Array[ProwlCoreTarget]:
	return _targets.values()


## The shots in the air, where they are on this frame: {id, source, team, position, velocity}. A lob also has
## lands_at, splash, and the seconds until it lands.
func get_projectiles() -> Array[Dictionary]:
	return _step.get_projectiles()


## True from a post until its reply has come, retries included.
func is_waiting() -> bool:
	return not _pending.has("reply") if not _pending.is_empty() else _failures > 0


## Makes a noise that is heard on one tick. A loudness of 1 is footsteps.
func make_noise(position: Vector3, loudness: float = 1.0) -> bool:
	return _add_shared("noises", _checked({"position": position, "loudness": loudness}, "noise", "a noise"))


## Takes an alarm's fields as in a snapshot. Only position is required.
func raise_alarm(alarm: Dictionary) -> bool:
	return _add_shared("alarms", _checked(alarm, "alarm", "an alarm"))


func clear_alarms() -> void:
	_shared.clear_alarms()


## Each alarm has the fields of ProwlShapes.ALARM.
func get_alarms() -> Array[Dictionary]:
	var alarms: Array[Dictionary] = []
	for alarm: Dictionary in _shared.current("alarms"):
		alarms.append(ProwlVectors.for_game(alarm, ProwlShapes.ALARM))
	return alarms


## Fires a shot of the game's own, for Prowl to fly. Takes a projectile's fields as in a snapshot.
func fire(shot: Dictionary) -> bool:
	return _add_shared("projectiles", _checked(shot, "projectile", "a shot"))


## Gets the variable that brains read as global.NAME.
func get_variable(variable: String) -> float:
	for item: Dictionary in _shared.current("variables"):
		if item["name"] == variable:
			return item.value
	return 0.0


func set_variable(variable: String, value: float) -> bool:
	var subject: String = 'the variable "%s"' % variable
	return _add_shared("variables", _checked({"name": variable, "value": value}, "variable", subject))


func set_door_closed(door: String, is_closed: bool) -> void:
	_set_member(_closed_doors, door, is_closed)


func is_door_closed(door: String) -> bool:
	return _closed_doors.has(door)


## No monster may open a door that is closed and locked.
func set_door_locked(door: String, is_locked: bool) -> void:
	_set_member(_locked_doors, door, is_locked)


func is_door_locked(door: String) -> bool:
	return _locked_doors.has(door)


## Takes an obstacle's fields as in a snapshot: an id, and either points, or a position and a radius.
func add_obstacle(obstacle: Dictionary) -> bool:
	var checked: Variant = _checked(obstacle, "obstacle", 'the obstacle "%s"' % str(obstacle.get("id", "")))
	if checked == null:
		return false
	var fault := _obstacles.add(checked)
	return fault == "" or _refuse(fault)


## Moves a circle's centre, or the mean of a polygon's points.
func move_obstacle(id: String, to: Vector3) -> bool:
	if not _obstacles.has(id):
		return _refuse('there is no obstacle "%s"' % id)
	var checked: Variant = _checked({"position": to}, "obstacle", 'the obstacle "%s"' % id)
	if checked != null:
		_obstacles.move(id, checked.position)
	return checked != null


## Returns whether there was such an obstacle.
func remove_obstacle(id: String) -> bool:
	return _obstacles.remove(id)


func get_obstacle_ids() -> Array[String]:
	return _obstacles.get_ids()


## Adds an object, or replaces the one of that id. Takes its fields as in a snapshot, but variables as {name: value}.
func set_object(object: Dictionary) -> bool:
	var fields: Dictionary = {}
	fields.merge(object)
	if fields.get("variables") is Dictionary:
		fields["variables"] = ProwlLabels.variables_to_wire(object.variables)
	var checked: Variant = _checked(fields, "worldobject", 'the object "%s"' % str(object.get("id", "")))
	if checked == null:
		return false
	var fault := _objects.put(checked)
	return fault == "" or _refuse(fault)


## {id, position, facing, tags, variables}, or {}.
func get_object(id: String) -> Dictionary:
	return _objects.for_game(id)


## Returns whether there was such an object.
func remove_object(id: String) -> bool:
	return _objects.by_id.erase(id)


func get_object_ids() -> Array[String]:
	return _objects.by_id.keys()


## The stance is "ally", "neutral" or "enemy", and holds both ways.
func set_relation(team: String, other: String, stance: String) -> bool:
	var fault := _relations.set_stance([team, other], stance)
	return fault == "" or _refuse(fault)


func get_relation(team: String, other: String) -> String:
	return _relations.get_stance(team, other)


## Advances by that much game time. Never waits for the network.
func update(seconds: float) -> bool:
	if not is_finite(seconds) or seconds < 0.0:
		return _refuse("a frame's seconds must be a finite number, and not negative")
	if _is_updating:
		return _refuse("a handler must not call update")
	_is_updating = true
	_may_post = not paused and not _is_closed
	if _may_post:
		_play(seconds)
	if seconds > 0.0:
		var fraction: float = _step.get_fraction()
		for agent in get_agents():
			agent.interpolator.advance(fraction, seconds)
	_affected.report(_event_queue, effect_started, effect_ended)
	moved.emit()
	_event_queue.emit_all(_wrapper.get_ref())
	if _may_post and _pending.is_empty() and ProwlTickScheduler.real_seconds() >= _retry_at:
		_post()
	_is_updating = false
	return true


## All of the AI's state: the next snapshot, as JSON.
func save() -> String:
	return _obstacles.write_with(_snapshot(_settings.interval))


## Restores a save. Bodies that are in both the world and the save keep their objects.
func restore(text: String) -> bool:
	var read: Dictionary = ProwlSaves.read(text)
	if read.has("fault"):
		return _refuse("this is not a saved world: " + read.fault)
	var saved: Dictionary = read.value
	_cancel_tick()
	for body: ProwlCoreBody in _agents.values() + _targets.values():
		_detach(body)
	_agents.assign(_restored(saved.agents, _agents, ProwlCoreAgent))
	_targets.assign(_restored(saved.targets, _targets, ProwlCoreTarget))
	for body: ProwlCoreBody in _agents.values() + _targets.values():
		_attach(body)
	_affected.mark_posted()
	_affected.carry_over(saved.effects, get_body)
	_closed_doors = {}
	for door: String in saved.closed_doors:
		_closed_doors[door] = true
	_locked_doors = {}
	for door: String in saved.locked_doors:
		_locked_doors[door] = true
	_obstacles = read.obstacles
	_objects = read.objects
	_relations = read.relations
	_settings["map"] = saved["map"]
	_settings["seed"] = saved["seed"]
	_shared = ProwlSharedLists.new()
	_shared.carry_over(saved, true)
	return true


## Cancels the pending tick, and posts no more.
func close() -> void:
	_cancel_tick()
	_connection.close()
	_is_closed = true


func _attach(body: ProwlCoreBody) -> void:
	body.find_damage_factor = _damage_factor
	body.on_affected = _affected.add
	if body.effects != null:
		_affected.add(body)
	if body is ProwlCoreAgent:
		(body as ProwlCoreAgent).find_origin = _origin_of


func _detach(body: ProwlCoreBody) -> void:
	if body != null:
		body.on_affected = Callable()
		_affected.remove(body.id)


# The body that the pending reply means by that id, if the world still has it.
func _posted_body(id: String) -> ProwlCoreBody:
	return null if _added_since_post.has(id) else get_body(id)


# The `damage` event that is being handled has had its factors.
func _damage_factor(victim: String, source: String) -> float:
	var event: Dictionary = _event_queue.current
	var is_handling: bool = event.get("type") == "damage"
	var has_dealt: bool = is_handling and source == event.source
	var has_taken: bool = is_handling and victim == event.target and (has_dealt or source == "")
	var dealt: float = 1.0 if has_dealt else _factor(source, "damage_dealt")
	return dealt if has_taken else dealt * _factor(victim, "damage_taken")


func _factor(id: String, field: String) -> float:
	var body := get_body(id)
	return 1.0 if body == null else body.get_factor(field)


func _origin_of(victim: String, source: String) -> Variant:
	var event: Dictionary = _event_queue.current
	if event.get("type") == "damage" and (source == event.source if source != "" else victim == event.target):
		return event.origin
	var attacker := get_body(source)
	if attacker == null or attacker.get_setting("hidden", false):
		return null
	return attacker.get_position()


func _set_member(members: Dictionary[String, bool], id: String, is_member: bool) -> void:
	if is_member:
		members[id] = true
	else:
		members.erase(id)


func _add_shared(list: String, item: Variant) -> bool:
	if item != null:
		_shared.add(list, item)
	return item != null


func _restored(saved_bodies: Array, old_bodies: Dictionary, kind: GDScript) -> Dictionary:
	var bodies: Dictionary = {}
	for saved: Dictionary in saved_bodies:
		bodies[saved.id] = old_bodies[saved.id] if old_bodies.has(saved.id) else kind.new()
		bodies[saved.id].restore(saved)
	return bodies


func _cancel_tick() -> void:
	_pending = {}
	_step = ProwlStep.new()
	_failures = 0
	_retry_at = 0.0
	# If a handler has restored a save, the game has until the next frame to add and remove bodies.
	_may_post = false
	_event_queue.clear()


func _snapshot(dt: float) -> Dictionary:
	var snapshot: Dictionary = {
		"map": _settings["map"], "dt": dt, "seed": _settings["seed"], "closed_doors": _closed_doors.keys(),
		"agents": _to_wire(_agents), "targets": _to_wire(_targets),
	}
	if not _locked_doors.is_empty():
		snapshot["locked_doors"] = _locked_doors.keys()
	_shared.add_to(snapshot)
	_objects.add_to(snapshot)
	_relations.add_to(snapshot)
	_affected.add_to(snapshot)
	return snapshot


func _to_wire(bodies: Dictionary) -> Array[Dictionary]:
	var posted: Array[Dictionary] = []
	for body: ProwlCoreBody in bodies.values():
		posted.append(body.to_wire())
	return posted


func _post() -> void:
	posting.emit()
	if _is_closed:
		return
	var agents := get_agents()
	for agent in agents:
		agent.mark_posted()
	for target in get_targets():
		target.mark_posted(_seconds_since_post)
	_seconds_since_post = 0.0
	_shared.mark_posted()
	_affected.mark_posted()
	_added_since_post.clear()
	var snapshot: Dictionary = _snapshot(_scheduler.next_dt(_settings.interval))
	snapshot["explain"] = _settings.explain
	_pending = {"url": _address.url + TICK_PATH, "snapshot": snapshot, "agents": agents, "age": 0.0}
	_connection.send(_address, {
		"method": HTTPClient.METHOD_POST, "path": TICK_PATH, "headers": [], "text": _obstacles.write_with(snapshot),
		"timeout": _settings.timeout,
	})


func _play(seconds: float) -> void:
	_seconds_since_post += seconds
	if not _pending.is_empty() and not _pending.has("reply"):
		_poll_pending(seconds)
	var left: float = _step.advance(seconds)
	if _pending.has("reply") and _step.is_over():
		_apply(_pending)
		_step.advance(left)


func _poll_pending(seconds: float) -> void:
	_pending["age"] += seconds
	var outcome: Dictionary = _connection.poll()
	if outcome.is_empty():
		return
	var answer: Dictionary = ProwlResponses.read_tick(_pending.url, outcome, _pending.snapshot)
	if answer.has("error"):
		_fail(answer.error, outcome.get("retry_after", 0.0))
		return
	_pending["reply"] = answer.reply
	_failures = 0
	_scheduler.record_round_trip(_pending.age, seconds)


func _fail(error: Dictionary, retry_after: float) -> void:
	_failures += 1
	for fault: Dictionary in error.faults:
		# An item that the service refuses would otherwise fail every tick from now on.
		if _drop(fault.pointer):
			_failures = 1
	_pending = {}
	_retry_at = ProwlTickScheduler.real_seconds() + _scheduler.retry_delay(_failures, retry_after)
	_event_queue.add(tick_failed, error)


func _drop(pointer: String) -> bool:
	var item: Dictionary = ProwlResponses.item_at(_pending.snapshot, pointer, 1)
	if item.is_empty():
		return false
	var list: String = pointer.split("/")[1]
	if list == "obstacles":
		return _obstacles.drop(item.id)
	if list == "effects":
		return _affected.drop(item)
	if _shared.has_list(list):
		return _shared.drop(list, item)
	return list == "agents" and _agents.has(item.id) and _agents[item.id].drop(ProwlResponses.item_at(item, pointer, 3))


func _apply(pending: Dictionary) -> void:
	var reply: Dictionary = pending.reply
	_pending = {}
	_step.begin(reply, pending.snapshot.dt)
	_shared.carry_over(reply, _settings.fly_projectiles)
	_affected.carry_over(reply.effects, _posted_body)
	var decided: Dictionary[String, ProwlCoreAgent] = {}
	var tasks: Array[Dictionary] = []
	var agents: Array[ProwlCoreAgent] = pending.agents
	_event_queue.add(stepped, {"dt": pending.snapshot.dt})
	var decisions: Array = reply.agents
	for i in agents.size():
		var agent := agents[i]
		# The game may have removed this agent since the post, and given its id to another.
		if _agents.get(agent.id) == agent:
			decided[agent.id] = agent
			var task: String = agent.apply_decision(decisions[i])
			if task != "":
				tasks.append({"agent": agent.id, "name": task})
			if agent.interpolator.link or agent.started_link:
				_report_links(agent)
	_event_queue.add_problems(problem_found, reply.problems)
	for event: Dictionary in reply.events:
		_apply_event(event, decided.get(event.source))
	for begun in tasks:
		_event_queue.add(task_started, begun)


# Queues the end of the agent's last crossing, and the start of its next.
func _report_links(agent: ProwlCoreAgent) -> void:
	var link := agent.interpolator.link
	if link and not agent.interpolator.is_new_link:
		return
	if agent.started_link:
		_event_queue.add(link_ended, {"agent": agent.id, "id": agent.started_link.id, "kind": agent.started_link.kind})
	if link:
		_event_queue.add(link_started, {"agent": agent.id, "id": link.id, "kind": link.kind})
	agent.started_link = link


func _apply_event(event: Dictionary, source: ProwlCoreAgent) -> void:
	var type: String = event.type
	if source == null and (type == "died" or type == "despawn" or type == "respawn"):
		return
	if (type == "damage" or type == "heal") and _added_since_post.has(event.target):
		return
	if type == "spawn" and not _spawn(event, source):
		return
	if type == "damage" and _settings.apply_damage and get_body(event.target) != null:
		get_body(event.target).hurt_exactly(event.amount, event.source, event.origin)
	elif type == "heal" and _settings.apply_damage and get_body(event.target) != null:
		get_body(event.target).heal(event.amount)
	elif type == "despawn":
		remove(event.source)
	elif type == "respawn":
		source.set_hp(event.amount)
		source.interpolator.teleport(event.position)
	_event_queue.add(happened, ProwlVectors.for_game(event, ProwlShapes.EVENT))


# Returns whether the agent joins.
func _spawn(event: Dictionary, summoner: ProwlCoreAgent) -> bool:
	if summoner == null or get_body(event.target) != null:
		return false
	var agent := ProwlCoreAgent.new()
	agent.id = event.target
	agent.configure({"monster": event["name"], "team": summoner.get_setting("team", "")})
	agent.interpolator.teleport(event.position)
	return add(agent)
