@abstract
class_name ProwlValidated
extends RefCounted
## The base of classes that validate calls. GDScript has no exceptions, so a refused call changes nothing, pushes an
## error, and returns false.

const MAX_ID_BYTES = 128
const ID_RULE = 'the id "%s" must be text of 1 to 128 bytes'

## Why the last refused call was refused.
var last_refusal: String = ""


static func is_id(id: String) -> bool:
	return id != "" and id.to_utf8_buffer().size() <= MAX_ID_BYTES


func _refuse(message: String) -> bool:
	last_refusal = message
	push_error("Prowl: " + message)
	return false


## Returns a validated copy of the fields, or refuses the call and returns null.
func _checked(fields: Dictionary, shape: String, subject: String) -> Variant:
	var reader := ProwlReader.new()
	reader.is_strict = true
	var result: Dictionary = reader.read(fields, shape)
	if reader.fault == "":
		return result
	_refuse("%s: %s" % [subject, reader.fault.trim_prefix("/")])
	return null
