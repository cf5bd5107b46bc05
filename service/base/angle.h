// Trigonometry in degrees, from + - * / and sqrt alone: the C library's differs between processors.
#pragma once

#include "service/base/vec.h"

// The counter-clockwise turn from `from` to `to`, in (-180, 180]; 0 if either is zero.
double angle_between(Vec2 from, Vec2 to);

// `v` turned counter-clockwise.
Vec2 angle_rotate(Vec2 v, double degrees);
