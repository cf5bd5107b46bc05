@tool
class_name ProwlUpload
extends Node
## Stores a scene's navigation regions and links as a map, in the editor or a game. Nothing here is saved with a scene.

## {ok, exists, message, summary, warnings}. `exists` means that the map was already there, and was left as it is.
## `warnings` lists what the map lacks of the scene.
signal finished(result: Dictionary)

## If empty, it is the URL that the scene's ProwlWorld would use.
var url: String = ""
## If empty, it is PROWL_ADMIN_TOKEN.
var admin_token: String = ""

var _upload: ProwlCoreUpload = null
var _refusal: String = ""
var _warnings: Array = []


## The first ProwlWorld in or under a node, or null.
static func find_world(node: Node) -> ProwlWorld:
	if node is ProwlWorld:
		return node
	for child in node.get_children():
		var world := find_world(child)
		if world != null:
			return world
	return null


static func default_url(root: Node) -> String:
	if OS.get_environment("PROWL_URL") != "":
		return OS.get_environment("PROWL_URL")
	var world := find_world(root)
	return ProwlAddress.DEFAULT_URL if world == null else world.url


func _process(_delta: float) -> void:
	if not is_busy():
		return
	var result: Dictionary = ProwlCoreUpload.failure(_refusal) if _upload == null else _upload.poll()
	if not result.is_empty():
		_upload = null
		_refusal = ""
		result["warnings"] = _warnings
		if result.ok:
			for warning: String in _warnings:
				push_warning("Prowl: " + warning)
		finished.emit(result)


func is_busy() -> bool:
	return _upload != null or _refusal != ""


## Uploads every enabled region in or under `root`. Whatever happens, `finished` is emitted in a later frame.
func start(root: Node, map: String, replace: bool = false) -> void:
	_upload = null
	var made: Dictionary = _map_of(root)
	_refusal = made.get("fault", "")
	_warnings = made.get("warnings", [])
	var token := (OS.get_environment("PROWL_ADMIN_TOKEN") if admin_token == "" else admin_token).strip_edges()
	var world := find_world(root)
	if token != "" and world != null and world.game_token.strip_edges() == token:
		_refusal = "the admin token is also the ProwlWorld's game_token, which players can read: take it out of the scene"
	if _refusal == "":
		_upload = ProwlCoreUpload.new()
		_upload.start(default_url(root) if url == "" else url, token, map, made.value, replace)


func _map_of(root: Node) -> Dictionary:
	if not root.is_inside_tree():
		return {"fault": '"%s" must be in the tree, where its regions have global positions' % str(root.name)}
	var world := find_world(root)
	var made: Dictionary = ProwlNavmesh.map_of(root, 1.0 if world == null else world.pixels_per_unit)
	if world == null and made.has("value") and made.value.plane == "xy":
		return {"fault": 'a 2D map takes its pixels_per_unit from a ProwlWorld: add one to "%s"' % str(root.name)}
	return made
