@tool
extends EditorPlugin
## Uses the addon's menu item and dialog in the editor, as a designer would, and prints what they show.

const MENU_ITEM = "Upload Navmesh to Prowl..."

var _shown: Array = []


func _ready() -> void:
	while EditorInterface.get_edited_scene_root() == null:
		await get_tree().process_frame
	var settings := EditorInterface.get_editor_settings()
	settings.set_setting("network/http_proxy/host", "127.0.0.1")
	settings.set_setting("network/http_proxy/port", OS.get_environment("EDITORS_PROXY_PORT").to_int())
	_choose_menu_item()
	var dialog: Node = null
	for node in EditorInterface.get_base_control().get_children():
		if node.has_method("open_for"):
			dialog = node
	_shown.append([dialog.visible, dialog._map_field.text, dialog._url_field.text])
	for attempt in 4:
		dialog._token_field.text = OS.get_environment("TYPED_TOKEN") if attempt > 0 else "wrong"
		dialog.get_ok_button().pressed.emit()
		await dialog._upload.finished
		_shown.append([dialog._status.text, dialog.get_ok_button().text])
	var kept: Array = []
	var scene: Node = EditorInterface.get_edited_scene_root()
	var world: Node = ProwlUpload.find_world(scene)
	var upload := ProwlUpload.new()
	upload.admin_token = dialog._token_field.text
	scene.add_child(upload)
	upload.owner = scene
	EditorInterface.save_scene_as(scene.scene_file_path, false)
	for url in [world.url, world.url + "/other"]:
		dialog.hide()
		world.url = url
		_choose_menu_item()
		kept.append(dialog._token_field.text != "")
	print("NOTES ", JSON.stringify({"shown": _shown, "token_kept": kept}))
	dialog.hide()
	get_tree().quit()


func _choose_menu_item() -> void:
	for menu in get_tree().root.find_children("*", "PopupMenu", true, false):
		for i in menu.item_count:
			if menu.get_item_text(i) == MENU_ITEM:
				menu.index_pressed.emit(i)
