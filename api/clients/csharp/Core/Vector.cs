#nullable enable

using System;

namespace Prowl
{
    /// <summary>A position or a direction, in the game's own units and axes.</summary>
    public readonly struct Vector : IEquatable<Vector>
    {
        public readonly double X, Y, Z;

        public Vector(double x, double y, double z = 0)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public double Length => Math.Sqrt(X * X + Y * Y + Z * Z);

        public static Vector operator +(in Vector a, in Vector b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vector operator -(in Vector a, in Vector b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vector operator *(in Vector a, double by) => new(a.X * by, a.Y * by, a.Z * by);
        public static bool operator ==(in Vector a, in Vector b) => a.Equals(b);
        public static bool operator !=(in Vector a, in Vector b) => !a.Equals(b);

        public bool Equals(Vector other) => X == other.X && Y == other.Y && Z == other.Z;
        public override bool Equals(object? obj) => obj is Vector other && Equals(other);
        public override int GetHashCode() => (X + 0.0, Y + 0.0, Z + 0.0).GetHashCode(); // -0 equals 0
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");

        internal static double Dot(in Vector a, in Vector b) => a.X * b.X + a.Y * b.Y + a.Z * b.Z;

        internal static Vector Cross(in Vector a, in Vector b) =>
            new(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);

        internal static Vector Lerp(in Vector from, in Vector to, double t) => t >= 1
            ? to
            : new(from.X + (to.X - from.X) * t, from.Y + (to.Y - from.Y) * t, from.Z + (to.Z - from.Z) * t);

        /// <summary>Normalized linear interpolation of unit vectors. Opposite vectors flip at the midpoint.</summary>
        internal static Vector Nlerp(in Vector from, in Vector to, double t)
        {
            if (t >= 1 || from == to) return to;
            Vector blend = Lerp(from, to, t);
            double length = blend.Length;
            return length < 1e-6 ? to : blend * (1 / length);
        }
    }
}
