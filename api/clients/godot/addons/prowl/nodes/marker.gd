class_name ProwlMarker
extends ProwlPickable
## Makes its parent one of the map's markers, such as a guard post. An upload stores it, and no tick posts it.
