class_name ProwlAgent
extends ProwlBody
## Makes its parent a monster, which Prowl moves. A Node in a signal is another body's parent, or null.

signal spotted(target: Node)
signal lost(target: Node)
signal skill_started(skill: String, target: Node)
## This agent has dealt damage.
signal struck(target: Node, amount: float)
## This agent has summoned another, whose parent that is.
signal summoned(body: Node)
## An `emit` node of its brain has run.
signal emitted(event_name: String, amount: float)
## A `perform` node has begun. The brain waits for finish_task.
signal task_started(task: String)
## It waits at this closed door, until the game opens it.
signal open_door_requested(door: String)
## It has begun a jump, a climb or another link. The id of a platformer's own move is "".
signal link_started(link_id: String, kind: String)
signal link_ended(link_id: String, kind: String)
signal animation_changed(animation: String)
signal died
signal respawned
signal despawned

# Smaller changes are 32-bit rounding, not a push or a turn. ROUNDING is relative to the distance from the origin.
const MIN_PUSH = 0.0001
const ROUNDING = 0.000001
const MIN_TURN = 0.001

## A monster's id in the service.
@export var monster: String = "charger"
## A patrol path's id, in place of the monster's.
@export var patrol_path: String = ""
## Turn this off to move a CharacterBody yourself, by `velocity`.
@export var move_parent: bool = true
## Turns a Node3D parent so that its -Z is the agent's facing.
@export var turn_in_3d: bool = true
## Turns a Node2D parent so that its +X is the agent's facing. That suits a view from above.
@export var turn_in_2d: bool = false
## In 3D, Prowl sets the parent's height, whatever gravity or your own code does. Turn this on for a flyer.
@export var keep_height: bool = false
@export var free_on_despawn: bool = true

## A target that the brain cannot drop or change: a ProwlAgent or ProwlTarget, its parent, an id, or null.
var forced_target: Variant = null
## The agent's velocity in this physics frame: a Vector2 in pixels a second, or a Vector3.
var velocity: Variant:
	get = get_velocity, set = _refuse_velocity

var _velocity: Vector3 = Vector3.ZERO
var _expected_position: Vector3 = Vector3.ZERO
var _expected_facing: Vector3 = Vector3.ZERO
var _shown_facing: Vector3 = Vector3.ZERO
var _animation: String = ""
var _was_on_link: bool = false


func get_velocity() -> Variant:
	return _to_parent_vector(Vector3.ZERO) if registry == null else space.to_game(_velocity)


## A unit Vector2 or Vector3.
func get_facing() -> Variant:
	return _to_parent_vector(get_core().get_facing())


## The turret's direction as a unit Vector2 or Vector3, or zero if the agent has no turret.
func get_aim() -> Variant:
	return _to_parent_vector(get_core().get_aim())


## The decision for the current step, with the fields of ProwlShapes.DECISION: action, state, animation and so on.
func get_decision() -> Dictionary:
	var decision := get_core().get_decision()
	if get_parent() is Node2D:
		decision["skill_position"] = Vector2.ZERO if space == null else space.to_game(decision.skill_position)
	return decision


## The link that the agent is crossing, as {id, kind, progress}; or {}. Meanwhile Prowl alone moves the parent.
func get_link() -> Dictionary:
	return get_core().get_link()


## Moves the parent to a global position. Setting the parent's position instead is a push, and the agent walks on.
func teleport(to: Variant) -> bool:
	var used: ProwlSpace = _space_for_teleport()
	if used == null or not get_core().teleport(used.to_prowl(to)):
		return false
	_move_parent(used)
	return true


## Sets a variable that the agent's brain reads as var.NAME.
func set_variable(variable: String, value: float) -> bool:
	return get_core().set_variable(variable, value)


## Ends the running `perform`. Does nothing if the brain has already left that node.
func finish_task(succeeded: bool = true) -> void:
	get_core().finish_task(succeeded)


# Only the world calls the functions below.


func get_core() -> ProwlCoreAgent:
	return super()


## Called when the agent joins a world.
func copy_position_to_core() -> void:
	_expected_position = space.position_of(get_parent())
	_expected_facing = Vector3.ZERO
	_velocity = Vector3.ZERO
	_animation = ""
	get_core().teleport(_expected_position)
	detect_push()


## Moves and turns the parent to match the core, after a respawn or a restore.
func copy_position_from_core() -> void:
	_move_parent(space)
	if _turns():
		_turn(get_core().get_facing())


## Called before the agent joins in place of a summoned one. The node keeps its other settings.
func take_place_of(summons: ProwlCoreBody) -> void:
	monster = summons.get_setting("monster", "")
	team = summons.get_setting("team", "")
	patrol_path = ""
	space.move(get_parent(), summons.get_position())
	get_parent().reset_physics_interpolation()


## Passes to the core any movement or turn of the parent by other code.
func detect_push() -> void:
	var parent: Node = get_parent()
	var here: Vector3 = space.position_of(parent)
	if keep_height and not space.is_2d:
		here.y = core.get_position().y
		_expected_position.y = here.y
	if here != _expected_position and here.distance_to(_expected_position) > MIN_PUSH + ROUNDING * here.length():
		core.set_position(here)
		_expected_position = here
	if _turns():
		var facing: Vector3 = space.facing_of(parent)
		if facing.distance_to(_expected_facing) > MIN_TURN:
			get_core().set_facing(facing)
			_expected_facing = facing
			_shown_facing = facing


func follow_core(seconds: float) -> void:
	var agent := get_core()
	var goal := agent.get_position()
	_velocity = agent.get_velocity()
	# A body is carried until the frame in which it leaves a link, so that it always reaches the link's end.
	if _was_on_link or agent.interpolator.link:
		_was_on_link = not agent.interpolator.link.is_empty()
		_carry(true)
		_carry.call_deferred(true)
	elif _velocity != Vector3.ZERO and seconds > 0.0:
		var parent: Node = get_parent()
		if move_parent:
			space.move(parent, goal)
			_expected_position = space.position_of(parent)
		else:
			# From where the parent really is, so that rounding does not add up to a push.
			_velocity = (goal - space.position_of(parent)) / seconds
			_expected_position = goal
	if keep_height and not space.is_2d:
		_carry.call_deferred(false)
	if _turns():
		var facing := agent.get_facing()
		if facing != _shown_facing:
			_turn(facing)


func clear_velocity() -> void:
	_velocity = Vector3.ZERO


func emit_animation() -> void:
	var animation: String = get_core().get_animation()
	if animation != _animation:
		_animation = animation
		animation_changed.emit(animation)


## Emits the signal for an event whose source is this agent. `target` is the parent of the event's target.
func emit_event(event: Dictionary, target: Node) -> void:
	match event.type:
		"spotted":
			spotted.emit(target)
		"lost":
			lost.emit(target)
		"skill":
			skill_started.emit(event["name"], target)
		"damage":
			struck.emit(target, event.amount)
		"spawn":
			summoned.emit(target)
		"custom":
			emitted.emit(event["name"], event.amount)
		"open_door":
			open_door_requested.emit(event["name"])
		"died":
			died.emit()
		"respawn":
			respawned.emit()


func emit_link(link: Dictionary, has_started: bool) -> void:
	if has_started:
		link_started.emit(link.id, link.kind)
	else:
		link_ended.emit(link.id, link.kind)


func emit_task(task: String) -> void:
	task_started.emit(task)


func despawn() -> void:
	add_to_group(DESPAWNED)
	if free_on_despawn and get_parent() != null:
		get_parent().queue_free()
	despawned.emit()


# Puts the parent back on its link, or only at its height. A deferred call comes after the game's own scripts have moved
# it. A physics body's velocity is set too, or gravity would build up in it.
func _carry(is_on_link: bool) -> void:
	if registry == null or not is_inside_tree():
		return
	var parent: Node = get_parent()
	var goal := core.get_position()
	var kept := Vector3.ZERO if is_on_link else Vector3(1.0, 0.0, 1.0)
	space.move(parent, space.position_of(parent) * kept + goal * (Vector3.ONE - kept))
	var property := "velocity" if parent is CharacterBody2D or parent is CharacterBody3D else "linear_velocity"
	if (parent is PhysicsBody2D or parent is PhysicsBody3D) and property in parent:
		var own := space.to_prowl(parent.get(property))
		parent.set(property, space.to_game(own * kept + _velocity * (Vector3.ONE - kept)))
	if is_on_link:
		_expected_position = space.position_of(parent)
	if get_core().interpolator.is_teleport:
		parent.reset_physics_interpolation()


func _turns() -> bool:
	return turn_in_2d if space.is_2d else turn_in_3d


func _turn(facing: Vector3) -> void:
	space.turn(get_parent(), facing)
	_shown_facing = facing
	_expected_facing = space.facing_of(get_parent())


func _move_parent(used: ProwlSpace) -> void:
	var parent: Node = get_parent()
	used.move(parent, core.get_position())
	_expected_position = used.position_of(parent)
	_velocity = Vector3.ZERO
	parent.reset_physics_interpolation()


func _to_parent_vector(vector: Vector3) -> Variant:
	if get_parent() is Node2D:
		return Vector2(vector.x, vector.y)
	return vector


func _refuse_velocity(_value: Variant) -> void:
	push_error("Prowl: an agent's velocity cannot be set. To push it, move its parent.")


func _new_core() -> ProwlCoreBody:
	return ProwlCoreAgent.new()


func _own_settings() -> Dictionary:
	return {"monster": monster, "path": patrol_path, "target": _id_of(forced_target)}


func _copy_own_settings_from_core() -> void:
	monster = core.get_setting("monster", "")
	patrol_path = core.get_setting("path", "")
	forced_target = core.get_setting("target", null)
