@tool
class_name ProwlReader
extends RefCounted
## Validates a value against a shape of ProwlShapes, and copies the fields that the shape names.

const MAX_INTEGER = 9007199254740992
const SCALAR_KINDS = {
	"text": "text",
	"flag": "true or false",
	"number": "a finite number",
	"integer": "a whole number, within 2^53",
	"task_result": "success or failure",
}

## The first error, with its JSON pointer. While this is "", everything that was read is valid.
var fault: String = ""
## Set for the game's own calls, where an unknown field is an error, and "" is a value rather than "left out".
var is_strict: bool = false


func read(value: Variant, shape: String, pointer: String = "") -> Dictionary:
	if shape == "vector" and value is Vector3:
		value = ProwlVectors.to_wire(value)
	if value is not Dictionary:
		_fail(pointer, "must be a Vector3" if is_strict and shape == "vector" else "must be an object")
		return {}
	var fields: Dictionary = ProwlShapes.FIELDS[shape]
	var result: Dictionary = ProwlShapes.DEFAULTS.get(shape, {}).duplicate(true)
	for key: Variant in value:
		var field: String = str(key)
		var given: Variant = value[key]
		if not fields.has(field):
			if is_strict:
				_fail(pointer + "/" + field, "is not one of " + str(fields.keys()))
		elif typeof(given) != TYPE_NIL and (is_strict or not (given is String and given == "")):
			result[field] = _read_field(given, fields[field], pointer + "/" + field)
	for required: String in ProwlShapes.REQUIRED.get(shape, []):
		if not result.has(required):
			_fail(pointer + "/" + required, "must be given")
	return result


func _read_field(value: Variant, kind: Variant, pointer: String) -> Variant:
	if kind is Array:
		return _read_list(value, kind[0], pointer)
	if not SCALAR_KINDS.has(kind):
		return read(value, kind, pointer)
	if not _is_of(value, kind):
		_fail(pointer, "must be " + SCALAR_KINDS[kind])
		return null
	if kind == "integer":
		return int(value)
	return str(value) if kind == "text" else value


func _read_list(value: Variant, kind: String, pointer: String) -> Array:
	var items: Array = []
	if value is Array or value is PackedStringArray:
		for item: Variant in value:
			items.append(_read_field(item, kind, "%s/%d" % [pointer, items.size()]))
	elif not (value is Dictionary and value.is_empty()):
		_fail(pointer, "must be a list")
	return items


func _is_of(value: Variant, kind: String) -> bool:
	if kind == "number":
		return value is int or (value is float and is_finite(value))
	if kind == "text":
		return value is String or value is StringName
	if kind == "flag":
		return value is bool
	if kind == "integer":
		return _is_of(value, "number") and abs(value) <= MAX_INTEGER and int(value) == value
	return _is_of(value, "text") and (value == "success" or value == "failure")


func _fail(pointer: String, what: String) -> void:
	if fault == "":
		fault = "%s %s" % ["it" if pointer == "" else pointer, what]
