@tool
extends ConfirmationDialog
## Asks where to upload a scene's navmesh, and shows the result. The admin token is kept in memory only.

const WIDTH = 480.0
const MAX_SHOWN_WARNINGS = 5
const REPLACE_QUESTION = (
		" Replace it? An earlier upload keeps its doors and obstacles, but takes this scene's links and areas."
		+ " Any other map is replaced whole."
)

var _rows := VBoxContainer.new()
var _map_field := LineEdit.new()
var _url_field := LineEdit.new()
var _token_field := LineEdit.new()
var _status := Label.new()
var _upload := ProwlUpload.new()
var _scene: Node = null
var _replaces: bool = false


func _init() -> void:
	title = "Upload Navmesh to Prowl"
	cancel_button_text = "Close"
	dialog_hide_on_ok = false
	_add_row("Map", _map_field)
	_add_row("Service", _url_field)
	_add_row("Admin token, if the service has one", _token_field)
	_token_field.secret = true
	_token_field.placeholder_text = "PROWL_ADMIN_TOKEN"
	_status.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_status.custom_minimum_size = Vector2(WIDTH * EditorInterface.get_editor_scale(), 0.0)
	_rows.add_child(_status)
	add_child(_rows)
	add_child(_upload)
	confirmed.connect(_on_confirmed)
	_upload.finished.connect(_on_finished)


## `scene` is null if none is open.
func open_for(scene: Node) -> void:
	if not _upload.is_busy():
		_scene = scene
		_offer("Open a scene that has a navigation region." if scene == null else "", false)
		if scene != null:
			var world := ProwlUpload.find_world(scene)
			var map: String = "" if world == null else world.map
			_map_field.text = str(scene.name).to_lower() if map == "" or map.begins_with("open-x") else map
			var url := ProwlUpload.default_url(scene)
			# A token that was typed for one service must not go to a different service that another scene names.
			if url != _url_field.text:
				_token_field.clear()
			_url_field.text = url
	popup_centered()


func _add_row(caption: String, field: LineEdit) -> void:
	var label := Label.new()
	label.text = caption
	_rows.add_child(label)
	_rows.add_child(field)
	field.text_changed.connect(_on_edited)


func _offer(message: String, replaces: bool) -> void:
	_replaces = replaces
	_status.text = message
	get_ok_button().text = "Replace" if replaces else "Upload"
	_lock(false)


func _lock(is_locked: bool) -> void:
	get_ok_button().disabled = is_locked or not is_instance_valid(_scene)
	for field: LineEdit in [_map_field, _url_field, _token_field]:
		field.editable = not is_locked


# After an edit, the offer to replace was about a different map or service.
func _on_edited(_text: String) -> void:
	if _replaces:
		_offer("", false)


func _on_confirmed() -> void:
	if not is_instance_valid(_scene):
		_offer("That scene has been closed.", false)
		return
	_status.text = "Uploading..."
	_lock(true)
	_upload.url = _url_field.text
	_upload.admin_token = _token_field.text
	_upload.start(_scene, _map_field.text.strip_edges(), _replaces)


func _on_finished(result: Dictionary) -> void:
	var message: String = result.message
	if result.exists:
		message += REPLACE_QUESTION
	elif result.ok:
		message += " To use it, give that id as the ProwlWorld's map."
		for warning: String in result.warnings.slice(0, MAX_SHOWN_WARNINGS):
			message += "\n" + warning
	_offer(message, result.exists)
	if not visible:
		print("Prowl: " + result.message)
