#nullable enable

using System;

namespace Prowl
{
    internal readonly struct Triangle
    {
        public readonly Vector A, B, C;

        public Triangle(in Vector a, in Vector b, in Vector c) => (A, B, C) = (a, b, c);

        /// <summary>Its length is twice the area.</summary>
        public Vector Normal => Vector.Cross(B - A, C - A);

        public Vector Centre => (A + B + C) * (1.0 / 3);

        /// <summary>A quick test. If it fails, the point is farther than that from the triangle.</summary>
        public bool MayBeWithin(in Vector point, double reach) =>
            Spans(A.X, B.X, C.X, point.X, reach) && Spans(A.Z, B.Z, C.Z, point.Z, reach) &&
            Spans(A.Y, B.Y, C.Y, point.Y, reach);

        /// <summary>The triangle must have an area.</summary>
        public Vector Nearest(in Vector point)
        {
            Vector normal = Normal;
            if (IsInside(A, B, point, normal) && IsInside(B, C, point, normal) && IsInside(C, A, point, normal))
            {
                return point - normal * (Vector.Dot(point - A, normal) / Vector.Dot(normal, normal));
            }
            return Nearer(point, OnSide(A, B, point), Nearer(point, OnSide(B, C, point), OnSide(C, A, point)));
        }

        private static bool Spans(double a, double b, double c, double at, double reach) =>
            at + reach >= Math.Min(a, Math.Min(b, c)) && at - reach <= Math.Max(a, Math.Max(b, c));

        private static bool IsInside(in Vector from, in Vector to, in Vector point, in Vector normal) =>
            Vector.Dot(Vector.Cross(to - from, point - from), normal) >= 0;

        private static Vector OnSide(in Vector from, in Vector to, in Vector point) => Vector.Lerp(
            from, to, Math.Max(0, Vector.Dot(point - from, to - from) / Vector.Dot(to - from, to - from)));

        private static Vector Nearer(in Vector point, in Vector one, in Vector other) =>
            (one - point).Length <= (other - point).Length ? one : other;
    }
}
