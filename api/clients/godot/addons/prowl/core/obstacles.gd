class_name ProwlCoreObstacles
extends RefCounted
## A world's obstacles, as wire objects. Their JSON is kept, so a tick on which none has changed encodes none.

const MAX_OBSTACLES = 10000
const MAX_POINTS = 256

var _by_id: Dictionary[String, Dictionary] = {}
# The obstacles that are posted, and their JSON. One that the service has refused is in neither.
var _posted: Dictionary[String, Dictionary] = {}
var _texts: Dictionary[String, String] = {}
var _list: Array = []
var _list_text: String = "[]"
var _has_changed: bool = false


static func has_area(points: Array) -> bool:
	for i in range(2, points.size()):
		var side := ProwlVectors.between(points[0], points[i - 1])
		if side.cross(ProwlVectors.between(points[0], points[i])) != Vector3.ZERO:
			return true
	return false


## Takes an obstacle that ProwlReader has read. Returns why it is refused, or "".
func add(obstacle: Dictionary) -> String:
	var id: String = obstacle.get("id", "")
	var fault := _fault_of(obstacle, id)
	if fault == "":
		_put(obstacle)
	return fault


## Adds a snapshot's obstacles. Those with no id get "obstacle-1" and so on. Returns the first fault, or "".
func add_saved(saved: Array) -> String:
	var ids: Dictionary[String, bool] = {"": true}
	for obstacle: Dictionary in saved:
		ids[obstacle.get("id", "")] = true
	var number: int = 0
	for obstacle: Dictionary in saved:
		var id: String = obstacle.get("id", "")
		while not obstacle.has("id") and ids.has(id):
			number += 1
			id = "obstacle-%d" % number
		obstacle["id"] = id
		# The service reads a polygon's position and radius of zero as left out.
		for unused: String in ["points"] if obstacle.get("points", []).is_empty() else ["position", "radius"]:
			obstacle.erase(unused)
		var fault := add(obstacle)
		if fault != "":
			return fault
	return ""


func has(id: String) -> bool:
	return _by_id.has(id)


func get_ids() -> Array[String]:
	return _by_id.keys()


## Puts a circle's centre, or the mean of a polygon's points, at a wire vector.
func move(id: String, to: Dictionary) -> void:
	var moved: Dictionary = _by_id[id].duplicate(true)
	var points: Array = moved.points if moved.has("points") else [moved.position]
	for axis: String in ["x", "y", "z"]:
		var sum: float = 0.0
		for point: Dictionary in points:
			sum += point[axis]
		for point: Dictionary in points:
			point[axis] += to[axis] - sum / points.size()
	if _posted.has(id):
		_put(moved)
	else:
		_by_id[id] = moved


func remove(id: String) -> bool:
	drop(id)
	return _by_id.erase(id)


## Stops posting an obstacle that the service refused. Returns whether it was being posted.
func drop(id: String) -> bool:
	_has_changed = true
	_texts.erase(id)
	return _posted.erase(id)


## Adds the obstacles to a snapshot, and returns the whole snapshot as JSON.
func write_with(snapshot: Dictionary) -> String:
	var text := ProwlJson.write(snapshot)
	if _has_changed:
		_has_changed = false
		_list = _posted.values()
		_list_text = "[" + ",".join(_texts.values()) + "]"
	if _list.is_empty():
		return text
	snapshot["obstacles"] = _list
	return text.left(-1) + ',"obstacles":' + _list_text + "}"


func _put(obstacle: Dictionary) -> void:
	_by_id[obstacle.id] = obstacle
	_posted[obstacle.id] = obstacle
	_texts[obstacle.id] = ProwlJson.write(obstacle)
	_has_changed = true


func _fault_of(obstacle: Dictionary, id: String) -> String:
	if not ProwlValidated.is_id(id):
		return ProwlValidated.ID_RULE % id
	if _by_id.has(id):
		return 'the obstacle "%s" is already in this world' % id
	if _by_id.size() >= MAX_OBSTACLES:
		return "a world has at most %d obstacles" % MAX_OBSTACLES
	if obstacle.has("points") == obstacle.has("position") or obstacle.has("position") != obstacle.has("radius"):
		return 'the obstacle "%s" must have either points, or a position and a radius' % id
	if obstacle.has("radius"):
		return "" if obstacle.radius > 0 else 'the radius of "%s" must be over 0' % id
	if obstacle.points.size() > MAX_POINTS:
		return 'the points of "%s" must be at most %d' % [id, MAX_POINTS]
	return "" if has_area(obstacle.points) else 'the points of "%s" must enclose an area' % id
