class_name ProwlRelations
extends RefCounted
## The stances between a world's teams.

const STANCES = ["ally", "neutral", "enemy"]

var _by_pair: Dictionary[Array, Dictionary] = {}


func get_stance(team: String, other: String) -> String:
	return _by_pair.get(_pair_of(team, other), {}).get("stance", "ally" if team == other else "enemy")


## Returns why the relation is refused, or "".
func set_stance(teams: Array, stance: String) -> String:
	if teams.size() != 2 or teams[0] == teams[1] or not teams.all(ProwlValidated.is_id):
		return "a relation is between two teams, each of 1 to 128 bytes, not " + str(teams)
	if stance not in STANCES:
		return '"%s" is no stance; there are %s' % [stance, ", ".join(STANCES)]
	if stance == "enemy":
		_by_pair.erase(_pair_of(teams[0], teams[1]))
	else:
		_by_pair[_pair_of(teams[0], teams[1])] = {"teams": teams, "stance": stance}
	return ""


## Adds a snapshot's relations. Returns the first fault, or "".
func add_saved(saved: Array) -> String:
	for relation: Dictionary in saved:
		var fault := set_stance(relation.teams, relation.stance)
		if fault != "":
			return fault
	return ""


func add_to(snapshot: Dictionary) -> void:
	if not _by_pair.is_empty():
		snapshot["relations"] = _by_pair.values()


func _pair_of(team: String, other: String) -> Array:
	return [team, other] if team < other else [other, team]
