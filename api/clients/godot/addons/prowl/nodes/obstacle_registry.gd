class_name ProwlObstacleRegistry
extends RefCounted
## Keeps a core obstacle for each of a world's ProwlObstacle nodes. They are read once a tick, not on each frame.

## Marks the ids of obstacles that belong to a scene. The Unity package uses the same mark.
const PREFIX = "scene:"
## So many characters fit in an id, with the prefix and a number.
const MAX_NAME_LENGTH = 24

var _core: ProwlCoreWorld = null
var _bodies: ProwlRegistry = null
var _ids: Dictionary[ProwlObstacle, String] = {}
var _last_number: int = 0


func _init(core: ProwlCoreWorld, bodies: ProwlRegistry) -> void:
	_core = core
	_bodies = bodies


func copy_to_core(tree: SceneTree) -> void:
	for node: ProwlObstacle in tree.get_nodes_in_group(ProwlObstacle.WAITING):
		if _bodies.is_nearest_to(node):
			_admit(node)
	for node in _ids:
		if node.has_changed():
			_core.remove_obstacle(_ids[node])
			var fields := node.read_fields(_bodies.space)
			if not fields.is_empty():
				fields["id"] = _ids[node]
				_core.add_obstacle(fields)


func release(node: ProwlObstacle) -> void:
	_core.remove_obstacle(_ids[node])
	_ids.erase(node)
	node.registry = null


## An obstacle that outlasts its level goes on to the next level's world.
func release_all() -> void:
	for node: ProwlObstacle in _ids.keys():
		release(node)
		node.add_to_group(ProwlObstacle.WAITING)


## The scene says which of its obstacles stand, and where, so a save's copies of them are dropped.
func after_restore() -> void:
	for id in _core.get_obstacle_ids():
		if id.begins_with(PREFIX):
			_core.remove_obstacle(id)
	for node in _ids:
		node.forget_state()


func _admit(node: ProwlObstacle) -> void:
	node.remove_from_group(ProwlObstacle.WAITING)
	var parent: Node = node.get_parent()
	if not (parent is Node2D or parent is Node3D):
		push_error("Prowl: %s must be the child of a 2D or 3D node" % str(node.get_path()))
		return
	_last_number += 1
	_ids[node] = "%s%s#%d" % [PREFIX, str(parent.name).left(MAX_NAME_LENGTH), _last_number]
	node.registry = self
	node.forget_state()
