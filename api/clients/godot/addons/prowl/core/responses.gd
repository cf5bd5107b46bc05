@tool
class_name ProwlResponses
extends RefCounted
## Turns the result of an HTTP request into a reply or an error.

const REQUIRED_IN_DECISION = ["id", "memory", "position", "facing"]


## Returns {"reply": ...} or {"error": ...}.
static func read_tick(url: String, outcome: Dictionary, snapshot: Dictionary) -> Dictionary:
	if outcome.get("status", 0) != 200:
		return {"error": error_of(url, outcome, snapshot)}
	var parsed: Dictionary = ProwlJson.read(outcome.text)
	if parsed.has("fault"):
		return {"error": bad_reply(url, "it is not JSON", 200)}
	var reader := ProwlReader.new()
	var reply: Dictionary = reader.read(parsed.value, "reply")
	if reader.fault != "":
		return {"error": bad_reply(url, reader.fault, 200)}
	reply["agents"] = parsed.value.get("agents")
	if not _matches_agents(reply.agents, snapshot.agents):
		return {"error": bad_reply(url, "its agents are not those that were posted", 200)}
	return {"reply": reply}


## The error for a request that got no response, or an error response. `sent` is the request's body.
static func error_of(url: String, outcome: Dictionary, sent: Dictionary) -> Dictionary:
	if not outcome.has("status"):
		return _error(outcome.code, 0, "%s %s" % [url, outcome.reason])
	var error: Dictionary = _error("http", outcome.status, "%s answered %d" % [url, outcome.status])
	var reader := ProwlReader.new()
	var refusal: Dictionary = reader.read(ProwlJson.read(outcome.text).get("value"), "refusal")
	# A proxy's error page has no faults.
	if reader.fault != "" or refusal.errors.is_empty():
		return error
	var first: Dictionary = refusal.errors[0]
	var location: String = first.pointer
	if ["/agents/", "/targets/", "/obstacles/", "/objects/"].any(location.begins_with):
		error["body"] = item_at(sent, location, 1).get("id", "")
		location = '"%s" at %s' % [error.body, location]
	error["message"] += ": " + ("" if location == "" else location + ": ") + first.detail
	error["code"] = first.code
	error["faults"] = refusal.errors
	return error


static func bad_reply(url: String, why: String, status: int) -> Dictionary:
	return _error("bad_reply", status, "%s did not answer as Prowl does: %s" % [url, why])


## Returns the list item that a JSON pointer names, or {}. The pointer's segment number `part` is the list's name in
## `holder`, and the next segment is the index.
static func item_at(holder: Dictionary, pointer: String, part: int) -> Dictionary:
	var parts: PackedStringArray = pointer.split("/")
	if parts.size() < part + 2:
		return {}
	var list: Variant = holder.get(parts[part])
	var index: int = parts[part + 1].to_int()
	if list is Array and index >= 0 and index < list.size() and list[index] is Dictionary:
		return list[index]
	return {}


static func _error(code: String, status: int, message: String) -> Dictionary:
	return {"code": code, "status": status, "message": message, "body": "", "faults": []}


# Decisions are most of a reply, so for speed only their ids and required fields are checked.
static func _matches_agents(decisions: Variant, agents: Array) -> bool:
	if decisions is not Array or decisions.size() != agents.size():
		return false
	for i in agents.size():
		var decision: Variant = decisions[i]
		if not (decision is Dictionary and decision.has_all(REQUIRED_IN_DECISION) and str(decision.id) == agents[i].id):
			return false
	return true
