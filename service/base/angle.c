#include "service/base/angle.h"

// For a slope in [0, 1]. Halving the angle twice lets a short series reach full precision.
static double arc_tangent(double slope) {
    for (int i = 0; i < 2; i++)
        slope /= 1 + sqrt(1 + slope * slope);
    static const double SERIES[] = {1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11,
                                    1.0 / 9,  1.0 / 7,  1.0 / 5,  1.0 / 3,  1};
    double sum = 0;
    for (int i = 0; i < COUNT_OF(SERIES); i++)
        sum = SERIES[i] - slope * slope * sum;
    return 4 * slope * sum * DEGREES_PER_RADIAN;
}

double angle_between(Vec2 from, Vec2 to) {
    double ahead = vec2_dot(from, to), left = vec2_cross(from, to);
    if (left == 0)
        return ahead < 0 ? 180 : 0;
    double angle =
        fabs(left) <= fabs(ahead) ? arc_tangent(fabs(left / ahead)) : 90 - arc_tangent(fabs(ahead / left));
    if (ahead < 0)
        angle = 180 - angle;
    return left < 0 ? -angle : angle;
}

Vec2 angle_rotate(Vec2 v, double degrees) {
    double quarters = rint(degrees / 90);
    double rest = (degrees - 90 * quarters) / DEGREES_PER_RADIAN;
    double sine = 1, cosine = 1;
    for (int n = 18; n > 0; n -= 2) {
        sine = 1 - sine * rest * rest / (n * (n + 1));
        cosine = 1 - cosine * rest * rest / (n * (n - 1));
    }
    Vec2 turned = vec2_along(vec2_scale(v, cosine), vec2_left(v), sine * rest);
    for (int64_t left = (int64_t)quarters & 3; left > 0; left--)
        turned = vec2_left(turned);
    return turned;
}

double angle_decay(double amount) {
    static const double LOG_OF_TWO = 0.69314718055994530942;
    if (amount > 700)
        return 0;
    double halvings = rint(amount / LOG_OF_TWO), rest = amount - halvings * LOG_OF_TWO, sum = 1;
    for (int n = 14; n > 0; n--)
        sum = 1 - sum * rest / n;
    return ldexp(sum, -(int)halvings);
}
