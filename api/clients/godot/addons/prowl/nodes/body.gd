@abstract
class_name ProwlBody
extends Node
## The base of ProwlAgent and ProwlTarget. Each represents its parent, which is a Node2D or a Node3D.

## `source` is the parent of the attacker, or null.
signal damaged(amount: float, source: Node)
signal healed(amount: float, source: Node)
## The effect has the fields of ProwlShapes.EFFECT. One that is renewed does not start again.
signal effect_started(effect: Dictionary)
signal effect_ended(effect: Dictionary)

## The groups of bodies that have not joined a world yet, and of agents that despawned but were not freed.
const WAITING = &"prowl_waiting"
const DESPAWNED = &"prowl_despawned"

## Unique in the world, and read when the body joins. If empty, it is the path from the world's parent to this node's.
@export var id: String = ""
## Other teams are enemies, unless the world has a relation for them.
## If empty, it is "monsters" for an agent, and "players" for a target.
@export var team: String = ""
## With 0, an agent has its monster's HP, and a target cannot die.
@export_range(0.0, 1000.0, 0.01, "or_greater") var max_hp: float = 0.0
## A hidden body cannot be seen, but can be heard and hit.
@export var hidden: bool = false
## 0 is silent, and 1 is footsteps.
@export_range(0.0, 10.0, 0.01, "or_greater") var noise: float = 0.0
## In Prowl's units. With 0, an agent has its monster's height, and a target's is 2, or its width if that is more.
@export_range(0.0, 10.0, 0.01, "or_greater") var height: float = 0.0
## Words that a brain tests for with tagged(). An agent also has its monster's.
@export var tags: PackedStringArray:
	set(value):
		# The instances of a scene would otherwise share one list.
		tags = value.duplicate()
## Multiplies the distance at which the body is seen, for crouching and darkness.
@export_range(0.0, 2.0, 0.01, "or_greater") var visibility: float = 1.0

## INF while it is not known. 0 or less is dead.
var hp: float:
	get = get_hp, set = set_hp

# The world sets these three.
var core: ProwlCoreBody = null
var registry: ProwlRegistry = null
var space: ProwlSpace = null

var _copied_values: Array = []


# Unlike _enter_tree, _notification still runs when a subclass defines its own.
func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		add_to_group(WAITING)
		if registry != null:
			registry.on_reenter_tree(self)
	elif what == NOTIFICATION_EXIT_TREE and registry != null:
		registry.on_exit_tree(self)


## The body's id in its world, or "" if it has not joined a world yet.
func get_id() -> String:
	return get_core().id


func get_hp() -> float:
	copy_settings_to_core()
	return core.get_hp()


## The same as `max_hp`, but an agent whose `max_hp` is 0 has its monster's after the first reply.
func get_max_hp() -> float:
	copy_settings_to_core()
	return core.get_max_hp()


func set_hp(value: float) -> void:
	get_core().set_hp(value)


## Subtracts HP, down to 0. `source` is the attacker's ProwlAgent or ProwlTarget, its parent, or its id. `origin` is the
## global position that the attack came from. By default it is the origin of the `damage` event that is being handled,
## or else the attacker's position unless the attacker is hidden.
## The amount is scaled by the body's damage_taken and the attacker's damage_dealt, unless that event's already is.
func hurt(amount: float, source: Variant = null, origin: Variant = null) -> bool:
	return _hurt_with(get_core().hurt, amount, source, origin)


## As `hurt`, for an amount that effects have already scaled.
func hurt_exactly(amount: float, source: Variant = null, origin: Variant = null) -> bool:
	return _hurt_with(get_core().hurt_exactly, amount, source, origin)


## Adds HP to a living body, up to its maximum.
func heal(amount: float) -> bool:
	copy_settings_to_core()
	return core.heal(amount)


## Takes an effect's fields as in a snapshot, without its target and source. It replaces any effect of that name.
func add_effect(effect: Dictionary, source: Variant = null) -> bool:
	return get_core().add_effect(effect, _id_of(source))


## Returns whether the body had that effect.
func dispel(effect: String) -> bool:
	return get_core().dispel(effect)


func has_effect(effect: String) -> bool:
	return get_core().has_effect(effect)


## Each effect has the fields of ProwlShapes.EFFECT.
func get_effects() -> Array[Dictionary]:
	return get_core().get_effects()


func is_stunned() -> bool:
	return get_core().is_stunned()


## The product of the effects' speed, or 0 while the body is stunned. Multiply a player's speed by it.
func get_speed_factor() -> float:
	return get_core().get_speed_factor()


# Only the world calls the functions below.


func get_core() -> ProwlCoreBody:
	if core == null:
		core = _new_core()
		_copied_values = []
	return core


## Copies the properties to the core if they have changed. They are plain variables, so this runs before each tick.
func copy_settings_to_core() -> void:
	var body := get_core()
	var settings: Dictionary = _own_settings()
	var values: Array = settings.values() + [team, max_hp, hidden, noise, height, visibility, tags]
	if values == _copied_values:
		return
	# The game may change the list of tags in place.
	values[-1] = tags.duplicate()
	_copied_values = values
	settings["tags"] = tags
	settings["visibility"] = visibility
	settings["team"] = team
	settings["hidden"] = hidden
	settings["noise"] = noise
	settings["height"] = height
	if max_hp != 0.0:
		settings["max_hp"] = max_hp
	if body.configure(settings) and max_hp > 0.0 and body.get_hp() == INF:
		body.set_hp(max_hp)


## Copies the parent's position to the core.
@abstract func copy_position_to_core() -> void


func emit_damage(amount: float, source: Node) -> void:
	damaged.emit(amount, source)


func emit_heal(amount: float, source: Node) -> void:
	healed.emit(amount, source)


func emit_effect(effect: Dictionary, has_started: bool) -> void:
	if has_started:
		effect_started.emit(effect)
	else:
		effect_ended.emit(effect)


## Copies the core's settings to the properties, after a restore.
func copy_settings_from_core() -> void:
	team = core.get_setting("team", "")
	max_hp = core.get_setting("max_hp", 0.0)
	hidden = core.get_setting("hidden", false)
	noise = core.get_setting("noise", 0.0)
	height = core.get_setting("height", 0.0)
	tags = core.get_setting("tags", [])
	visibility = core.get_setting("visibility", 1.0)
	_copied_values = []
	_copy_own_settings_from_core()


func _hurt_with(hurt_core: Callable, amount: float, source: Variant, origin: Variant) -> bool:
	copy_settings_to_core()
	var source_id: String = _id_of(source)
	if registry == null:
		# Until the body joins a world, there is no scale for converting pixels.
		return hurt_core.call(amount, source_id, null if origin is Vector2 else origin)
	if origin != null:
		return hurt_core.call(amount, source_id, space.to_prowl(origin))
	# The game may have hidden or moved the attacker since the last tick.
	var attacker := registry.find(source_id)
	if attacker != null:
		attacker.copy_settings_to_core()
	if attacker is ProwlTarget:
		attacker.copy_position_to_core()
	return hurt_core.call(amount, source_id)


# Returns null, and pushes an error, if the body cannot teleport yet.
func _space_for_teleport() -> ProwlSpace:
	if not is_inside_tree():
		push_error("Prowl: a body must be in the tree to teleport. Until it is, set its parent's position.")
		return null
	if registry != null:
		return space
	var unscaled := ProwlSpace.new()
	unscaled.is_2d = get_parent() is Node2D
	return unscaled


func _id_of(body: Variant) -> String:
	if typeof(body) != TYPE_OBJECT:
		return "" if body == null else str(body)
	if is_instance_valid(body) and body is Node:
		for node: Node in [body] + body.get_children():
			if node is ProwlBody:
				return (node as ProwlBody).get_id()
	return ""


@abstract func _new_core() -> ProwlCoreBody


@abstract func _own_settings() -> Dictionary


@abstract func _copy_own_settings_from_core() -> void
