// Godot's 3D transforms.
#pragma once

#include "service/base/vec.h"

enum { TRANSFORM_NUMBERS = 12 };

// In Godot's order: the three rows of the basis, then the origin.
typedef struct {
    double parts[TRANSFORM_NUMBERS];
} Transform3D;

// `w` is 1 for a point, and 0 for a direction.
static inline Vec3 transform_apply(const Transform3D *transform, Vec3 v, double w) {
    const double *m = transform->parts;
    return (Vec3){m[0] * v.x + m[1] * v.y + m[2] * v.z + m[9] * w,
                  m[3] * v.x + m[4] * v.y + m[5] * v.z + m[10] * w,
                  m[6] * v.x + m[7] * v.y + m[8] * v.z + m[11] * w};
}

static inline Transform3D transform_compose(const Transform3D *parent, const Transform3D *child) {
    const double *m = child->parts;
    Vec3 x = transform_apply(parent, (Vec3){m[0], m[3], m[6]}, 0),
         y = transform_apply(parent, (Vec3){m[1], m[4], m[7]}, 0),
         z = transform_apply(parent, (Vec3){m[2], m[5], m[8]}, 0),
         at = transform_apply(parent, (Vec3){m[9], m[10], m[11]}, 1);
    return (Transform3D){{x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z, at.x, at.y, at.z}};
}
