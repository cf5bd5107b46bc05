class_name ProwlWorld
extends Node
## One match. It runs the agents, targets, objects and obstacles that are nearest to it in the tree.
##
## A position or a velocity is global: a Vector2 in pixels, or a Vector3. Other lengths are in Prowl's units.

## Every event, with the fields of ProwlShapes.EVENT: type, source, target, amount, position and so on.
signal happened(event: Dictionary)
## An agent has begun a jump, a climb or another link: {agent, id, kind}.
signal link_started(link: Dictionary)
signal link_ended(link: Dictionary)
## The effect has the fields of ProwlShapes.EFFECT. One that is renewed does not start again.
signal effect_started(effect: Dictionary)
signal effect_ended(effect: Dictionary)
## {code, status, message, body, faults}. The world retries by itself.
signal tick_failed(error: Dictionary)
## {agent, pointer, code, detail}
signal problem_found(problem: Dictionary)
## A summoned or saved agent has no node, and no scene in `monster_scenes`. Add a ProwlAgent with that id, or the agent
## is left out.
signal spawn_requested(id: String, monster: String)

## The physics priority. The world runs before the game's nodes, so that they read this frame's velocity.
const PHYSICS_PRIORITY = -100

## A map's id. If empty, it is the open ground: "open-xy" in 2D, and "open-xz" in 3D.
@export var map: String = ""
## For 2D. The presets take a unit for a metre.
@export_range(1.0, 256.0, 0.01, "or_greater") var pixels_per_unit: float = 32.0
@export var random_seed: int = 0
## If off, `damage` and `heal` events change no HP until the game calls `hurt` or `heal`.
@export var apply_damage: bool = true
## If off, Prowl forgets each shot after the tick that fires it, and the game flies it.
@export var fly_projectiles: bool = true
@export var paused: bool = false
## By a monster's id, the scene to make for an agent that is summoned, or that a save has and the level lacks.
@export var monster_scenes: Dictionary[String, PackedScene] = {}
## Where those scenes go. If empty, it is this node's parent.
@export var spawn_parent: Node = null

@export_group("Service")
## The environment variable PROWL_URL overrides this.
@export var url: String = "http://127.0.0.1:8740"
## A player can read this out of the game. The environment variable PROWL_GAME_TOKEN overrides it.
@export var game_token: String = ""
## Game seconds between ticks.
@export_range(0.01, 10.0, 0.001) var interval: float = 0.05
## Real seconds to wait for a reply.
@export_range(0.1, 60.0, 0.1, "or_greater") var timeout: float = 2.0
## Gives each decision a trace. If the service has tokens, this needs the read token.
@export var explain: bool = false

var _core := ProwlCoreWorld.new()
# Set up here, since Godot would not call this class's _init if a subclass had its own.
var _registry: ProwlRegistry = _set_up_core()
var _obstacles := ProwlObstacleRegistry.new(_core, _registry)
var _objects := ProwlObjectRegistry.new(_core, _registry)
var _copied_values: Array = []
var _undelivered: Array[Callable] = []
var _is_configured: bool = false
var _awaits_spawns: bool = false


# Unlike _physics_process, _notification still runs when a subclass defines its own.
func _notification(what: int) -> void:
	if what == NOTIFICATION_PHYSICS_PROCESS:
		_run(get_physics_process_delta_time())
	elif what == NOTIFICATION_PAUSED:
		_clear_velocities()
	elif what == NOTIFICATION_EXIT_TREE:
		# A body that outlasts the level, as a player may, goes on to the next level's world.
		for body in _registry.members():
			body.add_to_group(ProwlBody.WAITING)
		_obstacles.release_all()
		_objects.release_all()
		_clear_velocities()
	elif what == NOTIFICATION_PREDELETE:
		_core.close()


## The parent of the agent or target with that id, or null.
func find_body(id: String) -> Node:
	var body := _registry.find(id)
	return null if body == null else body.get_parent()


## Makes a noise that is heard on one tick. A loudness of 1 is footsteps.
func make_noise(position: Variant, loudness: float = 1.0) -> bool:
	_copy_settings_to_core()
	return _core.make_noise(_registry.space.to_prowl(position), loudness)


## Takes an alarm's fields as in a snapshot. Only position is required.
func raise_alarm(alarm: Dictionary) -> bool:
	_copy_settings_to_core()
	return _core.raise_alarm(_registry.space.fields_to_prowl(alarm))


func clear_alarms() -> void:
	_core.clear_alarms()


func get_alarms() -> Array[Dictionary]:
	return _in_game_space(_core.get_alarms())


## Fires a shot of the game's own, for Prowl to fly. Takes a projectile's fields as in a snapshot.
func fire(shot: Dictionary) -> bool:
	_copy_settings_to_core()
	return _core.fire(_registry.space.fields_to_prowl(shot))


## The shots in the air, where they are on this frame: {id, source, team, position, velocity}. A lob also has
## lands_at, splash, and the seconds until it lands.
func get_projectiles() -> Array[Dictionary]:
	return _in_game_space(_core.get_projectiles())


## Gets the variable that brains read as global.NAME.
func get_variable(variable: String) -> float:
	return _core.get_variable(variable)


func set_variable(variable: String, value: float) -> bool:
	return _core.set_variable(variable, value)


func set_door_closed(door: String, is_closed: bool) -> void:
	_core.set_door_closed(door, is_closed)


func is_door_closed(door: String) -> bool:
	return _core.is_door_closed(door)


## No monster may open a door that is closed and locked.
func set_door_locked(door: String, is_locked: bool) -> void:
	_core.set_door_locked(door, is_locked)


func is_door_locked(door: String) -> bool:
	return _core.is_door_locked(door)


## Adds an obstacle that has no node. Takes its fields as in a snapshot: an id, and points or a position and a radius.
func add_obstacle(obstacle: Dictionary) -> bool:
	_copy_settings_to_core()
	return _core.add_obstacle(_registry.space.fields_to_prowl(obstacle))


## Moves a circle's centre, or the mean of a polygon's points.
func move_obstacle(id: String, position: Variant) -> bool:
	return _core.move_obstacle(id, _registry.space.to_prowl(position))


## Returns whether there was such an obstacle.
func remove_obstacle(id: String) -> bool:
	return _core.remove_obstacle(id)


func get_obstacle_ids() -> Array[String]:
	return _core.get_obstacle_ids()


## Adds an object that has no node, or replaces the one of that id. Takes its fields as in a snapshot, but variables as
## {name: value}.
func set_object(object: Dictionary) -> bool:
	_copy_settings_to_core()
	return _core.set_object(_registry.space.fields_to_prowl(object))


## {id, position, facing, tags, variables}, or {}.
func get_object(id: String) -> Dictionary:
	var object := _registry.space.fields_to_game(_core.get_object(id))
	if not object.is_empty():
		object["facing"] = object.facing.normalized()
	return object


## Returns whether there was such an object.
func remove_object(id: String) -> bool:
	return _core.remove_object(id)


func get_object_ids() -> Array[String]:
	return _core.get_object_ids()


## The stance is "ally", "neutral" or "enemy", and holds both ways.
func set_relation(team: String, other: String, stance: String) -> bool:
	return _core.set_relation(team, other, stance)


func get_relation(team: String, other: String) -> String:
	return _core.get_relation(team, other)


## Returns all of the AI's state, as JSON.
func save() -> String:
	if is_inside_tree():
		_refresh()
	for agent: ProwlAgent in _registry.agents.values():
		# An agent that the game moves may not have been moved yet in this frame.
		if agent.move_parent:
			agent.detect_push()
	_copy_nodes_to_core()
	return _core.save()


## Restores a save. Agents that the save lacks despawn, and saved agents with no node get one as summoned ones do.
func restore(saved: String) -> bool:
	if not is_inside_tree():
		push_error("Prowl: a world must be in the tree to restore a save")
		return false
	_refresh()
	if not _core.restore(saved):
		return false
	map = _core.get_setting("map")
	random_seed = _core.get_setting("seed")
	_awaits_spawns = true
	_undelivered.clear()
	_obstacles.after_restore()
	_objects.after_restore(self)
	for agent in _registry.match_save():
		if is_instance_valid(agent):
			agent.despawn()
	for agent in _registry.unclaimed_agents():
		_give_node(agent.id, agent.get_setting("monster", ""))
	return true


func _give_node(id: String, monster: String) -> void:
	if monster_scenes.get(monster) == null:
		spawn_requested.emit(id, monster)
		return
	var parent: Node = spawn_parent if is_instance_valid(spawn_parent) else get_parent()
	_registry.admit_now(ProwlSpawner.spawn(monster_scenes[monster], id, parent))


func _set_up_core() -> ProwlRegistry:
	_core.set_wrapper(self)
	_core.moved.connect(_on_moved)
	_core.stepped.connect(_on_stepped)
	_core.happened.connect(_on_event)
	_core.task_started.connect(_on_task)
	_core.link_started.connect(_on_link.bind(true))
	_core.link_ended.connect(_on_link.bind(false))
	_core.effect_started.connect(_on_effect.bind(true))
	_core.effect_ended.connect(_on_effect.bind(false))
	_core.tick_failed.connect(_on_error)
	_core.problem_found.connect(_on_problem)
	_core.posting.connect(_copy_nodes_to_core)
	add_to_group(ProwlRegistry.WORLDS)
	# A scene sets the priority before it sets the script, so a priority that is not 0 is kept.
	if process_physics_priority == 0:
		process_physics_priority = PHYSICS_PRIORITY
	set_physics_process(true)
	return ProwlRegistry.new(self, _core)


func _run(seconds: float) -> void:
	if not _has_authority():
		_clear_velocities()
		return
	_refresh()
	if _awaits_spawns:
		# A node that was added by call_deferred may take until the next frame.
		_awaits_spawns = false
		return
	_registry.drop_unclaimed()
	if not (_is_configured and _registry.has_space):
		_clear_velocities()
		return
	for agent: ProwlAgent in _registry.agents.values():
		agent.detect_push()
	_core.paused = paused
	_core.update(seconds)


func _has_authority() -> bool:
	var peer: MultiplayerPeer = multiplayer.multiplayer_peer
	if peer == null:
		return true
	return peer.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED and is_multiplayer_authority()


func _refresh() -> void:
	# Settings are copied first because joining nodes need the scale, and again because the default map depends on them.
	_copy_settings_to_core()
	_registry.refresh()
	_copy_settings_to_core()


func _copy_settings_to_core() -> void:
	var open_ground: String = "open-xy" if _registry.space.is_2d else "open-xz"
	var settings: Dictionary = {
		"map": open_ground if map == "" else map, "seed": random_seed, "url": url, "token": game_token,
		"interval": interval, "timeout": timeout, "apply_damage": apply_damage, "fly_projectiles": fly_projectiles,
		"explain": explain,
	}
	var values: Array = settings.values() + [pixels_per_unit]
	if values == _copied_values:
		return
	_copied_values = values
	if OS.get_environment("PROWL_URL") != "":
		settings["url"] = OS.get_environment("PROWL_URL")
	if OS.get_environment("PROWL_GAME_TOKEN") != "":
		settings["token"] = OS.get_environment("PROWL_GAME_TOKEN")
	_is_configured = _core.configure(settings) and pixels_per_unit > 0.0
	if pixels_per_unit > 0.0:
		_registry.space.pixels_per_unit = pixels_per_unit
	else:
		push_error("Prowl: pixels_per_unit must be over 0")


func _copy_nodes_to_core() -> void:
	for agent: ProwlAgent in _registry.agents.values():
		agent.copy_settings_to_core()
	for target: ProwlTarget in _registry.targets.values():
		target.copy_settings_to_core()
		target.copy_position_to_core()
	if is_inside_tree():
		_obstacles.copy_to_core(get_tree())
		_objects.copy_to_core(self)


func _clear_velocities() -> void:
	for agent: ProwlAgent in _registry.agents.values():
		agent.clear_velocity()


func _in_game_space(items: Array[Dictionary]) -> Array[Dictionary]:
	var result: Array[Dictionary] = []
	for item in items:
		result.append(_registry.space.fields_to_game(item))
	return result


func _on_moved() -> void:
	var seconds: float = get_physics_process_delta_time()
	for agent: ProwlAgent in _registry.agents.values():
		agent.follow_core(seconds)
	_deliver_queued()


# Any handler may free any node, so each agent is looked up again.
func _on_stepped(_step: Dictionary) -> void:
	for id: String in _registry.agents.keys():
		if _registry.agents.has(id):
			_registry.agents[id].emit_animation()


func _on_event(event: Dictionary) -> void:
	for deliver: Callable in [_emit_on_world, _emit_on_target, _emit_on_source]:
		_undelivered.append(_core.redeliver.bind(event, deliver))
	_deliver_queued()


func _on_task(task: Dictionary) -> void:
	_undelivered.append(_emit_task.bind(task))
	_deliver_queued()


func _on_link(link: Dictionary, has_started: bool) -> void:
	_undelivered.append(_emit_link_on_world.bind(link, has_started))
	_undelivered.append(_emit_link_on_agent.bind(link, has_started))
	_deliver_queued()


func _on_effect(effect: Dictionary, has_started: bool) -> void:
	_undelivered.append((effect_started if has_started else effect_ended).emit.bind(effect))
	_undelivered.append(_emit_effect_on_body.bind(effect, has_started))
	_deliver_queued()


# A handler that changes scenes takes the level out of the tree at once. The remaining calls wait, in case it returns.
func _deliver_queued() -> void:
	while not _undelivered.is_empty() and is_inside_tree():
		var deliver: Callable = _undelivered.pop_front()
		deliver.call()


func _emit_on_world(event: Dictionary) -> void:
	if event.type == "respawn" and _registry.agents.has(event.source):
		_registry.agents[event.source].copy_position_from_core()
	elif event.type == "spawn" and _core.get_body(event.target) != null:
		_registry.expect_summoned(event.target)
		_give_node(event.target, event["name"])
	happened.emit(_registry.space.fields_to_game(event))


func _emit_on_target(event: Dictionary) -> void:
	if event.type == "damage" and _registry.find(event.target) != null:
		_registry.find(event.target).emit_damage(event.amount, find_body(event.source))
	elif event.type == "heal" and _registry.find(event.target) != null:
		_registry.find(event.target).emit_heal(event.amount, find_body(event.source))


func _emit_on_source(event: Dictionary) -> void:
	var agent := _registry.find_agent(event.source)
	if agent == null:
		return
	if event.type != "despawn":
		agent.emit_event(event, find_body(event.target))
	elif _core.get_body(event.source) == null:
		_registry.release(agent)
		agent.despawn()


func _emit_task(task: Dictionary) -> void:
	if _registry.agents.has(task.agent):
		_registry.agents[task.agent].emit_task(task["name"])


func _emit_link_on_world(link: Dictionary, has_started: bool) -> void:
	if has_started:
		link_started.emit(link)
	else:
		link_ended.emit(link)


func _emit_link_on_agent(link: Dictionary, has_started: bool) -> void:
	if _registry.agents.has(link.agent):
		_registry.agents[link.agent].emit_link(link, has_started)


func _emit_effect_on_body(effect: Dictionary, has_started: bool) -> void:
	if _registry.find(effect.target) != null:
		_registry.find(effect.target).emit_effect(effect, has_started)


func _on_error(error: Dictionary) -> void:
	tick_failed.emit(error)


func _on_problem(problem: Dictionary) -> void:
	problem_found.emit(problem)
