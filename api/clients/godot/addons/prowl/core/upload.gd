@tool
class_name ProwlCoreUpload
extends RefCounted
## Uploads one map. Call `poll` on each frame until it returns a result.

const ID_PATTERN = "\\A[A-Za-z0-9][A-Za-z0-9_.-]{0,63}\\z"
const TIMEOUT = 300.0

var _connection := ProwlConnection.new()
var _address: ProwlAddress = null
var _map: String = ""
var _document: Dictionary = {}
var _refusal: String = ""
var _replaces: bool = false
var _is_reading: bool = false


static func failure(message: String) -> Dictionary:
	return {"ok": false, "exists": false, "message": message, "summary": {}}


## Unless `replace` is true, an existing map with that id is left as it is.
func start(url: String, token: String, map: String, document: Dictionary, replace: bool) -> void:
	_address = ProwlAddress.new(url, token)
	_refusal = _address.fault
	if RegEx.create_from_string(ID_PATTERN).search(map) == null:
		_refusal = 'the map id "%s" must be a letter or digit, then up to 63 of those or of "_.-"' % map
	if _refusal != "":
		return
	_map = map
	_document = document
	_replaces = replace
	_is_reading = replace
	if _is_reading:
		_send(HTTPClient.METHOD_GET, [], "")
	else:
		_put("If-None-Match: *")


## Returns {} until the upload ends, and then {ok, exists, message, summary}. `exists` means that `replace` is needed.
func poll() -> Dictionary:
	if _refusal != "":
		return failure(_refusal)
	var outcome := _connection.poll()
	if outcome.is_empty():
		return {}
	var status: int = outcome.get("status", 0)
	if _is_reading and status in [HTTPClient.RESPONSE_OK, HTTPClient.RESPONSE_NOT_FOUND]:
		_is_reading = false
		_put_over(outcome)
		return {}
	_connection.close()
	return _result_of(outcome, status)


func _send(method: HTTPClient.Method, headers: PackedStringArray, text: String) -> void:
	var request := {"method": method, "path": "/v1/maps/" + _map, "headers": headers, "text": text, "timeout": TIMEOUT}
	_connection.send(_address, request)


func _put(condition: String) -> void:
	_send(HTTPClient.METHOD_PUT, [condition], ProwlJson.write(_document))


# A new bake keeps what designers have added to the last, such as doors. Links and areas are the scene's alone, and
# so are markers if the scene has any.
func _put_over(stored: Dictionary) -> void:
	if stored.status == HTTPClient.RESPONSE_NOT_FOUND:
		_put("If-None-Match: *")
		return
	var old: Variant = ProwlJson.read(stored.text).get("value")
	if old is Dictionary and old.has("navmesh") and old.get("plane") == _document.plane:
		old.erase("links")
		old.erase("areas")
		_document = _document.merged(old)
	_put("If-Match: " + stored.etag)


func _result_of(outcome: Dictionary, status: int) -> Dictionary:
	var url := _address.url + "/v1/maps/" + _map
	if status == HTTPClient.RESPONSE_PRECONDITION_FAILED:
		var why := 'The map "%s" was edited during the upload.' if _replaces else 'There is already a map "%s".'
		return {"ok": false, "exists": true, "message": why % _map, "summary": {}}
	if status not in [HTTPClient.RESPONSE_OK, HTTPClient.RESPONSE_CREATED]:
		return failure(ProwlResponses.error_of(url, outcome, {}).message)
	var stored: Variant = ProwlJson.read(outcome.text).get("value")
	if not (stored is Dictionary and stored.get("summary") is Dictionary):
		return failure(ProwlResponses.bad_reply(url, "it gave no summary", status).message)
	var summary: Dictionary = stored.summary
	var figures: Array = [_map, summary.get("walkable_area", 0.0), summary.get("islands", 0)]
	var message := 'Stored "%s". Walkable area: %.1f. Islands: %d.' % figures
	return {"ok": true, "exists": false, "message": message, "summary": summary}
