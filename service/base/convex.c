#include "service/base/convex.h"

static void add(Convex *convex, Vec2 point) {
    // Only rounding can make more points than there is room for, and those are as good as repeats.
    if (convex->count < MAX_CONVEX_POINTS)
        convex->points[convex->count++] = point;
}

void convex_clip(Convex *convex, HalfPlane half) {
    double depths[MAX_CONVEX_POINTS];
    int count = convex->count, inside = 0;
    for (int i = 0; i < count; i++) {
        depths[i] = half_plane_depth(half, convex->points[i]);
        inside += depths[i] >= 0;
    }
    if (inside == count)
        return;
    Convex whole = *convex;
    convex->count = 0;
    for (int i = 0; i < count; i++) {
        int next = i + 1 < count ? i + 1 : 0;
        if (depths[i] >= 0)
            add(convex, whole.points[i]);
        if (depths[i] * depths[next] < 0)
            add(convex, vec2_along(whole.points[i], vec2_sub(whole.points[next], whole.points[i]),
                                   depths[i] / (depths[i] - depths[next])));
    }
}

Vec2 convex_middle(const Convex *convex) {
    Vec2 sum = {0, 0};
    for (int i = 0; i < convex->count; i++)
        sum = vec2_add(sum, convex->points[i]);
    return vec2_scale(sum, 1.0 / convex->count);
}
