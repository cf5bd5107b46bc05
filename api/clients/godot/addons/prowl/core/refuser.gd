@abstract
class_name ProwlRefuser
extends RefCounted
## GDScript has no exceptions. A refused call changes nothing, pushes an error, and returns false.

## Why the last refused call was refused.
var last_refusal: String = ""


func _refuse(message: String) -> bool:
	last_refusal = message
	push_error("Prowl: " + message)
	return false


## A copy that is fit to post, or null once it has been refused.
func _checked(fields: Dictionary, shape: String, subject: String) -> Variant:
	var reader := ProwlReader.new()
	reader.is_strict = true
	var result: Dictionary = reader.read(fields, shape)
	if reader.fault == "":
		return result
	_refuse("%s: %s" % [subject, reader.fault.trim_prefix("/")])
	return null
