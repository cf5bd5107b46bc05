class_name ProwlObjectRegistry
extends RefCounted
## Keeps a core object for each of a world's ProwlObject nodes. They are read once a tick, not on each frame.

const PREFIX = ProwlObstacleRegistry.PREFIX

var _core: ProwlCoreWorld = null
var _bodies: ProwlRegistry = null
var _ids: Dictionary[ProwlObject, String] = {}
# By id, the fields that the core was last given.
var _copied: Dictionary[String, Dictionary] = {}


func _init(core: ProwlCoreWorld, bodies: ProwlRegistry) -> void:
	_core = core
	_bodies = bodies


func copy_to_core(world: Node) -> void:
	_admit_waiting(world)
	for node in _ids:
		var fields: Dictionary = {
			"id": _ids[node], "position": _bodies.space.position_of(node.get_parent()), "tags": node.tags,
			"variables": node.variables,
		}
		if node.has_facing:
			fields["facing"] = _bodies.space.facing_of(node.get_parent())
		if fields != _copied[fields.id]:
			_copied[fields.id] = fields.duplicate(true)
			_core.set_object(fields)


func release(node: ProwlObject) -> void:
	_core.remove_object(_ids[node])
	_copied.erase(_ids[node])
	_ids.erase(node)
	node.registry = null


## An object that outlasts its level goes on to the next level's world.
func release_all() -> void:
	for node: ProwlObject in _ids.keys():
		release(node)
		node.add_to_group(ProwlObject.WAITING)


## Nodes get their saved tags and variables. The scene says which of its objects there are, and where.
func after_restore(world: Node) -> void:
	_admit_waiting(world)
	for node in _ids:
		var saved := _core.get_object(_ids[node])
		if not saved.is_empty():
			node.tags = saved.tags
			node.variables = saved.variables
		_copied[_ids[node]] = {}
	for id in _core.get_object_ids():
		if id.begins_with(PREFIX):
			_core.remove_object(id)


func _admit_waiting(world: Node) -> void:
	for node: ProwlObject in world.get_tree().get_nodes_in_group(ProwlObject.WAITING):
		if _bodies.is_nearest_to(node):
			node.remove_from_group(ProwlObject.WAITING)
			if _bodies.fit_space_to(node):
				_admit(node, node.id if node.id != "" else ProwlNodeIds.path_id(world.get_parent(), node.get_parent()))


func _admit(node: ProwlObject, wanted_id: String) -> void:
	var base: String = PREFIX + ProwlNodeIds.shortened(wanted_id, PREFIX.length())
	var id: String = base
	var number: int = 1
	while _copied.has(id):
		number += 1
		id = "%s#%d" % [base, number]
	_ids[node] = id
	_copied[id] = {}
	node.registry = self
