class_name ProwlSaves
extends RefCounted
## Parses a saved world: a snapshot as JSON, which every client and the service itself can read.


## Returns {"value": a snapshot that has every list} with its "obstacles", "objects" and "relations"; or {"fault": why}.
static func read(text: String) -> Dictionary:
	var parsed: Dictionary = ProwlJson.read(text)
	if parsed.has("fault"):
		return {"fault": "it is not JSON (%s)" % parsed.fault}
	var reader := ProwlReader.new()
	var snapshot: Dictionary = reader.read(parsed.value, "save")
	if reader.fault != "":
		return {"fault": reader.fault}
	var ids: Dictionary[String, bool] = {}
	for body: Dictionary in snapshot.agents + snapshot.targets:
		if ids.has(body.id):
			return {"fault": 'the id "%s" must be used once' % body.id}
		ids[body.id] = true
	var parts: Dictionary = {
		"obstacles": ProwlCoreObstacles.new(), "objects": ProwlCoreObjects.new(), "relations": ProwlRelations.new(),
	}
	for list: String in parts:
		var fault: String = parts[list].add_saved(snapshot[list])
		if fault != "":
			return {"fault": fault}
	return parts.merged({"value": snapshot})
