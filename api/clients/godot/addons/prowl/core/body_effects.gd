class_name ProwlBodyEffects
extends RefCounted
## The effects on one body, as wire objects. All are posted on every tick, so a failed tick loses none.

var by_name: Dictionary[String, Dictionary] = {}

# The names of which the pending reply is out of date.
var _changed_since_post: Dictionary[String, bool] = {}
# The effects whose start the game has been told of, but not their end.
var _reported: Dictionary[String, Dictionary] = {}


## The effect with the fields of ProwlShapes.EFFECT.
static func for_game(effect: Dictionary, target: String) -> Dictionary:
	return ProwlVectors.for_game(effect, ProwlShapes.EFFECT).merged({"target": target}, true)


## The product of "speed", "damage_dealt" or "damage_taken" over the effects.
func factor(field: String) -> float:
	var product: float = 1.0
	for effect: Dictionary in by_name.values():
		product *= effect[field]
	return product


func add(effect: Dictionary) -> void:
	by_name[effect["name"]] = effect
	_changed_since_post[effect["name"]] = true


func dispel(effect: String) -> bool:
	if by_name.has(effect):
		_changed_since_post[effect] = true
	return by_name.erase(effect)


func mark_posted() -> void:
	_changed_since_post.clear()


## Takes a reply's effects, except where the game has added or dispelled one since the post.
func carry_over(effects: Array) -> void:
	for effect: String in by_name.keys():
		if not _changed_since_post.has(effect):
			by_name.erase(effect)
	for effect: Dictionary in effects:
		if not _changed_since_post.has(effect["name"]):
			by_name[effect["name"]] = effect


## Queues a signal for each effect that has ended or started since the last call.
func report(target: String, queue: ProwlEventQueue, started: Signal, ended: Signal) -> void:
	for effect in _reported:
		if not by_name.has(effect):
			queue.add(ended, for_game(_reported[effect], target).merged({"seconds": 0.0}, true))
	for effect in by_name:
		if not _reported.has(effect):
			queue.add(started, for_game(by_name[effect], target))
	_reported = by_name.duplicate()


func is_idle() -> bool:
	return by_name.is_empty() and _changed_since_post.is_empty() and _reported.is_empty()
