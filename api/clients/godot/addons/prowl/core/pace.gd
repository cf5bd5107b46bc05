@tool
class_name ProwlPace
extends RefCounted
## Chooses each tick's dt, so that a step lasts until the next reply has come; and when to try again.

const LONGEST_STEP = 0.5
const LONGEST_WAIT = 2.0
const LONGEST_RETRY_AFTER = 10.0

# Their median is used, so that a long frame or two changes nothing.
var _trips: Array[float] = [0.0, 0.0, 0.0, 0.0, 0.0]
# Its own, so that a game's seeded sequence is left alone.
var _chance := RandomNumberGenerator.new()


static func real_seconds() -> float:
	return Time.get_ticks_usec() / 1000000.0


## `age` is the game time from a post to the end of the `frame` that found its reply.
func note(age: float, frame: float) -> void:
	_trips.pop_front()
	_trips.append(age + (age - frame) / 2.0)


func next_dt(interval: float) -> float:
	var sorted: Array[float] = _trips.duplicate()
	sorted.sort()
	return maxf(minf(sorted[2], LONGEST_STEP), interval)


## Real seconds to wait after that many failures in a row. Chance keeps many games from coming back at once.
func retry_delay(failures: int, retry_after: float) -> float:
	var backoff: float = 0.0
	if failures > 1:
		backoff = minf(0.05 * pow(2.0, failures), LONGEST_WAIT) * _chance.randf_range(0.5, 1.0)
	return maxf(backoff, minf(retry_after, LONGEST_RETRY_AFTER))
