@tool
class_name ProwlVectors
extends RefCounted
## A vector on the wire is {x, y, z} in doubles. A Vector3 has only 32 bits to a part.


static func to_wire(vector: Vector3) -> Dictionary:
	return {"x": vector.x, "y": vector.y, "z": vector.z}


static func from_wire(point: Dictionary) -> Vector3:
	return Vector3(point.x, point.y, point.z)


## It subtracts first, so a short step is exact however far it is from the origin.
static func between(from: Dictionary, to: Dictionary) -> Vector3:
	return Vector3(to.x - from.x, to.y - from.y, to.z - from.z)


static func shifted(point: Dictionary, by: Vector3) -> Dictionary:
	return {"x": point.x + by.x, "y": point.y + by.y, "z": point.z + by.z}


## A unit vector that is part of the way round. A half turn has no side, so it flips in the middle.
static func turned(from: Vector3, to: Vector3, share: float) -> Vector3:
	var blend: Vector3 = from.lerp(to, share)
	return to if share >= 1.0 or blend.length() < 0.000001 else blend.normalized()
