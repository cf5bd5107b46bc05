class_name ProwlRegistry
extends RefCounted
## Maps a world's body ids to nodes. Nodes join and leave at the start of a frame, so the order in which a game adds
## them, places them and moves them between parents does not matter.

const WORLDS = &"prowl_worlds"

var space := ProwlSpace.new()
## True once a body has joined, which decides between 2D and 3D.
var has_space: bool = false
## The nodes by id. These hold only nodes that are in the tree, and so no freed node.
var agents: Dictionary[String, ProwlAgent] = {}
var targets: Dictionary[String, ProwlTarget] = {}

var _core: ProwlCoreWorld = null
var _world: Node = null
# These nodes may have been freed, so the values cannot be typed.
var _leaving: Dictionary[String, Variant] = {}
# Bodies of a save, and summoned agents, that have no node yet.
var _unclaimed: Dictionary[String, bool] = {}
var _summoned: Dictionary[String, bool] = {}
var _warned_monsters: Dictionary[String, bool] = {}


func _init(world: Node, core: ProwlCoreWorld) -> void:
	_world = world
	_core = core


## The ProwlAgent or ProwlTarget, or null.
func find(id: String) -> ProwlBody:
	return agents.get(id, targets.get(id))


## Also finds an agent that a handler has just taken out of the tree. Returns null if there is none.
func find_agent(id: String) -> ProwlAgent:
	if _leaving.has(id) and is_instance_valid(_leaving[id]) and _leaving[id] is ProwlAgent:
		return _leaving[id]
	return agents.get(id)


func members() -> Array[ProwlBody]:
	var all: Array[ProwlBody] = []
	all.append_array(agents.values())
	all.append_array(targets.values())
	return all


func on_exit_tree(node: ProwlBody) -> void:
	_table_for(node).erase(node.get_id())
	_leaving[node.get_id()] = node


func on_reenter_tree(node: ProwlBody) -> void:
	_leaving.erase(node.get_id())
	_table_for(node)[node.get_id()] = node


## Releases the nodes that have left the tree, and admits the nodes that are waiting for this world.
func refresh() -> void:
	for id: String in _leaving.keys():
		if is_instance_valid(_leaving[id]):
			release(_leaving[id])
		else:
			_core.remove(id)
	_leaving.clear()
	for node: ProwlBody in _world.get_tree().get_nodes_in_group(ProwlBody.WAITING):
		if is_nearest_to(node) and not _is_being_freed(node):
			node.remove_from_group(ProwlBody.WAITING)
			if node.registry != self:
				_admit(node)


## Removes the node from the world. If it joins again, an agent starts afresh, and a target keeps its HP.
func release(node: ProwlBody) -> void:
	var id: String = node.get_id()
	_table_for(node).erase(id)
	_leaving.erase(id)
	if _core.get_body(id) == node.core:
		_core.remove(id)
	node.registry = null
	if node is ProwlAgent:
		node.core = null
		node.get_core().id = id


## Binds nodes to bodies after the core has restored a save. Returns the agent nodes that the save lacks.
func match_save() -> Array[ProwlAgent]:
	var missing: Array[ProwlAgent] = []
	_unclaimed = {}
	_summoned = {}
	for agent in _core.get_agents():
		_unclaimed[agent.id] = true
	for target in _core.get_targets():
		_unclaimed[target.id] = true
	for node in members():
		var id: String = node.get_id()
		if _is_being_freed(node):
			node.core = null
			node.registry = null
			_table_for(node).erase(id)
		elif not _claim(node, id):
			release(node)
			if node is ProwlAgent:
				missing.append(node)
			else:
				node.add_to_group(ProwlBody.WAITING)
	for node: ProwlBody in _world.get_tree().get_nodes_in_group(ProwlBody.DESPAWNED):
		if is_nearest_to(node) and not _is_being_freed(node):
			_claim(node, node.get_id())
	return missing


## Keeps a summoned agent for the node that has its id, until `drop_unclaimed`.
func expect_summoned(id: String) -> void:
	_unclaimed[id] = true
	_summoned[id] = true


## Admits a node now, so that the handlers of the event that made it can find it.
func admit_now(node: ProwlBody) -> void:
	if node.is_inside_tree() and node.registry == null:
		node.remove_from_group(ProwlBody.WAITING)
		_admit(node)


## Returns whether the node's parent fits this world, which the first such node makes 2D or 3D.
func fit_space_to(node: Node) -> bool:
	var parent: Node = node.get_parent()
	if not (parent is Node2D or parent is Node3D):
		push_error("Prowl: %s must be the child of a 2D or 3D node" % str(node.get_path()))
		return false
	if has_space and space.is_2d != (parent is Node2D):
		push_error("Prowl: %s is left out, since one world cannot be both 2D and 3D" % str(node.get_path()))
		return false
	has_space = true
	space.is_2d = parent is Node2D
	return true


func unclaimed_agents() -> Array[ProwlCoreAgent]:
	var found: Array[ProwlCoreAgent] = []
	for agent in _core.get_agents():
		if _unclaimed.has(agent.id):
			found.append(agent)
	return found


## Removes saved and summoned bodies that have no node, since an invisible agent could still attack.
func drop_unclaimed() -> void:
	if _unclaimed.is_empty():
		return
	for agent in unclaimed_agents():
		var monster: String = agent.get_setting("monster", "")
		var cause := 'since monster_scenes has no "%s", and spawn_requested gave it no node' % monster
		if not _summoned.has(agent.id):
			push_warning('Prowl: the saved agent "%s" is left out, %s' % [agent.id, cause])
		elif not _warned_monsters.has(monster):
			_warned_monsters[monster] = true
			push_warning('Prowl: the summoned agent "%s" is left out, %s' % [agent.id, cause])
	for id in _unclaimed:
		_core.remove(id)
	_unclaimed = {}
	_summoned = {}


## With several worlds, a node joins the world with which it shares the nearest ancestor.
func is_nearest_to(node: Node) -> bool:
	var worlds := _world.get_tree().get_nodes_in_group(WORLDS)
	var ancestor: Node = node.get_parent()
	while worlds.size() > 1 and ancestor != null:
		for world in worlds:
			if (ancestor == world or ancestor.is_ancestor_of(world)) and not _is_being_freed(world):
				return world == _world
		ancestor = ancestor.get_parent()
	return true


func _admit(node: ProwlBody) -> void:
	if node.registry != null:
		node.registry.release(node)
	if not fit_space_to(node):
		return
	var id: String = node.id if node.id != "" else _default_id(node.get_parent())
	node.space = space
	if node is ProwlAgent and _summoned.erase(id):
		# The node's own core joins instead, so that what the game has already told it is kept.
		(node as ProwlAgent).take_place_of(_core.get_body(id))
		_unclaimed.erase(id)
		_core.remove(id)
	elif _claim(node, id):
		return
	node.get_core().id = id
	node.copy_settings_to_core()
	node.copy_position_to_core()
	if _core.add(node.core):
		_register(node)


## Gives a node the body that a save has for it, if there is one.
func _claim(node: ProwlBody, id: String) -> bool:
	if not _unclaimed.has(id) or (node is ProwlAgent) != (_core.get_body(id) is ProwlCoreAgent):
		return false
	_unclaimed.erase(id)
	node.core = _core.get_body(id)
	node.space = space
	node.copy_settings_from_core()
	if node is ProwlAgent:
		(node as ProwlAgent).copy_position_from_core()
	_register(node)
	return true


func _register(node: ProwlBody) -> void:
	node.registry = self
	_table_for(node)[node.get_id()] = node
	if node.is_in_group(ProwlBody.DESPAWNED):
		node.remove_from_group(ProwlBody.DESPAWNED)


func _table_for(node: Node) -> Dictionary:
	if node is ProwlAgent:
		return agents
	return targets


func _default_id(parent: Node) -> String:
	var path := ProwlNodeIds.path_id(_world.get_parent(), parent)
	# A node that has moved to another parent keeps its id, so this path may be in use.
	var id: String = path
	var number: int = 1
	while _core.get_body(id) != null and (not _unclaimed.has(id) or _summoned.has(id)):
		number += 1
		id = "%s#%d" % [path, number]
	return id


func _is_being_freed(node: Node) -> bool:
	var ancestor: Node = node
	while ancestor != null and not ancestor.is_queued_for_deletion():
		ancestor = ancestor.get_parent()
	return ancestor != null
