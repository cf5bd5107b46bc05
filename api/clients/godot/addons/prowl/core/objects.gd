class_name ProwlCoreObjects
extends RefCounted
## A world's objects, as wire objects.

const MAX_OBJECTS = 10000

var by_id: Dictionary[String, Dictionary] = {}


## Takes an object that ProwlReader has read, and replaces any of that id. Returns why it is refused, or "".
func put(object: Dictionary) -> String:
	if not ProwlValidated.is_id(object.id):
		return ProwlValidated.ID_RULE % object.id
	if by_id.size() >= MAX_OBJECTS and not by_id.has(object.id):
		return "a world has at most %d objects" % MAX_OBJECTS
	var fault := ProwlLabels.fault_of(object, object.id)
	if fault == "":
		by_id[object.id] = object
	return fault


## Adds a snapshot's objects. Returns the first fault, or "".
func add_saved(saved: Array) -> String:
	for object: Dictionary in saved:
		var fault := 'the id "%s" must be used once' % object.id if by_id.has(object.id) else put(object)
		if fault != "":
			return fault
	return ""


## {id, position, facing, tags, variables}, or {}.
func for_game(id: String) -> Dictionary:
	if not by_id.has(id):
		return {}
	var object := ProwlVectors.for_game(by_id[id], {"id": "", "position": Vector3.ZERO, "facing": Vector3.ZERO})
	object["tags"] = by_id[id].get("tags", []).duplicate()
	object["variables"] = ProwlLabels.variables_from_wire(by_id[id].get("variables", []))
	return object


func add_to(snapshot: Dictionary) -> void:
	if not by_id.is_empty():
		snapshot["objects"] = by_id.values()
