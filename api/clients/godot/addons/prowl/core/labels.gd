@tool
class_name ProwlLabels
extends RefCounted
## The tags and variables of bodies, objects and markers. The game gives variables as {name: value}.

const LIMITS = {"tags": 32, "variables": 256}


static func variables_to_wire(by_name: Dictionary) -> Array:
	var variables: Array = []
	for variable: Variant in by_name:
		variables.append({"name": variable, "value": by_name[variable]})
	return variables


static func variables_from_wire(variables: Array) -> Dictionary[String, float]:
	var by_name: Dictionary[String, float] = {}
	for variable: Dictionary in variables:
		by_name[variable["name"]] = variable.value
	return by_name


## Takes fields that ProwlReader has read. Returns why the service would refuse them on every tick, or "".
static func fault_of(fields: Dictionary, id: String) -> String:
	for list: String in LIMITS:
		if fields.get(list, []).size() > LIMITS[list]:
			return 'the %s of "%s" must be at most %d' % [list, id, LIMITS[list]]
		for item: Variant in fields.get(list, []):
			if not ProwlValidated.is_id(item if item is String else item["name"]):
				return 'the %s of "%s" must have names of 1 to 128 bytes' % [list, id]
	return ""
