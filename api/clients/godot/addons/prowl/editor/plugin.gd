@tool
extends EditorPlugin
## Adds the upload to Project > Tools. The nodes work without it.

const UploadDialog = preload("upload_dialog.gd")

const MENU_ITEM = "Upload Navmesh to Prowl..."

var _dialog: UploadDialog = null


func _enter_tree() -> void:
	_dialog = UploadDialog.new()
	EditorInterface.get_base_control().add_child(_dialog)
	add_tool_menu_item(MENU_ITEM, _on_menu_item)


func _exit_tree() -> void:
	remove_tool_menu_item(MENU_ITEM)
	_dialog.queue_free()


func _on_menu_item() -> void:
	_dialog.open_for(EditorInterface.get_edited_scene_root())
