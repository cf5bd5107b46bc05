class_name ProwlAffectedBodies
extends RefCounted
## A world's bodies that have effects, so that the others cost nothing.

var _by_id: Dictionary[String, ProwlCoreBody] = {}
var _has_unreported: bool = false


## Called whenever a body's effects change.
func add(body: ProwlCoreBody) -> void:
	_by_id[body.id] = body
	_has_unreported = true


## For a body that has left the world. The end of its effects is not reported.
func remove(id: String) -> void:
	_by_id.erase(id)


func add_to(snapshot: Dictionary) -> void:
	var effects: Array[Dictionary] = []
	for id in _by_id:
		for effect: Dictionary in _by_id[id].effects.by_name.values():
			effects.append(effect.merged({"target": id}, true))
	if not effects.is_empty():
		snapshot["effects"] = effects


func mark_posted() -> void:
	for body: ProwlCoreBody in _by_id.values():
		body.effects.mark_posted()


## Takes the effects of a reply. `find_body` gives the body that the reply means by an id, or null.
func carry_over(effects: Array, find_body: Callable) -> void:
	var by_target: Dictionary[String, Array] = {}
	for effect: Dictionary in effects:
		by_target.get_or_add(effect.target, []).append(effect)
	for id in _by_id:
		by_target.get_or_add(id, [])
	for id in by_target:
		var body: ProwlCoreBody = find_body.call(id)
		if body != null:
			body.change_effects().carry_over(by_target[id])


## Removes an effect that the service refused. Returns whether it was found.
func drop(refused: Dictionary) -> bool:
	var body: ProwlCoreBody = _by_id.get(refused.target)
	if body == null or body.effects.by_name.get(refused["name"], {}).merged({"target": body.id}) != refused:
		return false
	return body.dispel(refused["name"])


func report(queue: ProwlEventQueue, started: Signal, ended: Signal) -> void:
	if not _has_unreported:
		return
	_has_unreported = false
	for body: ProwlCoreBody in _by_id.values():
		body.effects.report(body.id, queue, started, ended)
		if body.effects.is_idle():
			remove(body.id)
