@abstract
class_name ProwlBody
extends Node
## What ProwlAgent and ProwlTarget share. Each stands for its parent, which is a Node2D or a Node3D.

## `source` is the parent of the one that dealt it, or null.
signal damaged(amount: float, source: Node)

## Bodies that no world has taken yet; and agents that have despawned, but were not freed.
const WAITING = &"prowl_waiting"
const DESPAWNED = &"prowl_despawned"

## Unique in its world, and read when it joins. If empty, it is the path from the world's parent to this one's.
@export var id: String = ""
## Those on different teams are enemies. If empty, it is "monsters" for an agent, and "players" for a target.
@export var team: String = ""
## With 0, an agent has its monster's, and a target cannot die.
@export_range(0.0, 1000.0, 0.01, "or_greater") var max_hp: float = 0.0
## No one sees it, though it can be heard.
@export var hidden: bool = false
## 0 is silent, and 1 is footsteps.
@export_range(0.0, 10.0, 0.01, "or_greater") var noise: float = 0.0
## In Prowl's units. With 0, an agent has its monster's; else it is 2, or its width if that is more.
@export_range(0.0, 10.0, 0.01, "or_greater") var height: float = 0.0

## INF while it is not known. 0 or less is dead.
var hp: float:
	get = get_hp, set = set_hp

# These three are its world's to set.
var core: ProwlCoreBody = null
var roster: ProwlRoster = null
var space: ProwlSpace = null

var _told: Array = []


# Unlike _enter_tree, this still runs in a script that extends this one and has its own.
func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		add_to_group(WAITING)
		if roster != null:
			roster.note_return(self)
	elif what == NOTIFICATION_EXIT_TREE and roster != null:
		roster.note_exit(self)


## Its id in its world, or "" if it has not joined one yet.
func get_id() -> String:
	return get_core().id


func get_hp() -> float:
	tell_settings()
	return core.get_hp()


## As `max_hp`, but for an agent that leaves that at 0 it is its monster's, once a reply has told it.
func get_max_hp() -> float:
	tell_settings()
	return core.get_max_hp()


func set_hp(value: float) -> void:
	get_core().set_hp(value)


## Takes HP, down to 0. `source` is the attacker's ProwlAgent or ProwlTarget, the parent of that, or its id.
## `origin` is the global position that the blow came from. By default it is that of the `damage` event that is being
## handled, or else where the source is, unless the source is hidden.
func hurt(amount: float, source: Variant = null, origin: Variant = null) -> bool:
	tell_settings()
	var source_id: String = _id_of(source)
	if roster == null:
		# Until it joins there is no scale to turn pixels by.
		return core.hurt(amount, source_id, null if origin is Vector2 else origin)
	if origin != null:
		return core.hurt(amount, source_id, space.to_prowl(origin))
	# The game may have hidden or moved the attacker since the last tick.
	var attacker := roster.find(source_id)
	if attacker != null:
		attacker.tell_settings()
	if attacker is ProwlTarget:
		attacker.tell_position()
	return core.hurt(amount, source_id)


# The rest is for its world.


func get_core() -> ProwlCoreBody:
	if core == null:
		core = _new_core()
		_told = []
	return core


## Properties are plain variables, so the core hears of them here: before each tick, and only if they have changed.
func tell_settings() -> void:
	var body := get_core()
	var settings: Dictionary = _own_settings()
	var values: Array = settings.values() + [team, max_hp, hidden, noise, height]
	if values == _told:
		return
	_told = values
	settings["team"] = team
	settings["hidden"] = hidden
	settings["noise"] = noise
	settings["height"] = height
	if max_hp != 0.0:
		settings["max_hp"] = max_hp
	if body.configure(settings) and max_hp > 0.0 and body.get_hp() == INF:
		body.set_hp(max_hp)


## Tells the core where the parent is.
@abstract func tell_position() -> void


func tell_damage(amount: float, source: Node) -> void:
	damaged.emit(amount, source)


## After a restore.
func take_settings() -> void:
	team = core.get_setting("team", "")
	max_hp = core.get_setting("max_hp", 0.0)
	hidden = core.get_setting("hidden", false)
	noise = core.get_setting("noise", 0.0)
	height = core.get_setting("height", 0.0)
	_told = []
	_take_own_settings()


# Null, with an error, if it cannot teleport yet.
func _space_for_teleport() -> ProwlSpace:
	if not is_inside_tree():
		push_error("Prowl: a body must be in the tree to teleport. Until it is, set its parent's position.")
		return null
	if roster != null:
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


@abstract func _take_own_settings() -> void
