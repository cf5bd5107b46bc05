extends SceneTree
## Loads every script and scene. An import alone passes over a script that nothing uses.


func _init():
	_load_folder("res://")
	quit()


func _load_folder(folder):
	for entry in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			_load_folder(folder + entry)
		else:
			load(folder + entry)
