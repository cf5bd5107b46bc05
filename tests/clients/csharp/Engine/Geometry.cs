using System;
using Numerics = System.Numerics;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator *(Vector3 a, float by) => new(a.x * by, a.y * by, a.z * by);

        public override readonly string ToString() => FormattableString.Invariant($"({x}, {y}, {z})");
    }

    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static implicit operator Vector3(Vector2 flat) => new(flat.x, flat.y, 0);
    }

    public struct Bounds
    {
        public Vector3 center, size;
    }

    /// <summary>Only good for telling whether a transform has changed.</summary>
    public struct Matrix4x4
    {
        internal (Vector3, Quaternion, Vector3) Parts;
    }

    public struct Quaternion
    {
        private const float Radians = (float)(Math.PI / 180);

        private Numerics.Quaternion turn;

        public static Quaternion Euler(float x, float y, float z) =>
            new() { turn = Numerics.Quaternion.CreateFromYawPitchRoll(y * Radians, x * Radians, z * Radians) };

        public static Vector3 operator *(Quaternion rotation, Vector3 point)
        {
            var turned = Numerics.Vector3.Transform(new Numerics.Vector3(point.x, point.y, point.z), rotation.turn);
            return new Vector3(turned.X, turned.Y, turned.Z);
        }
    }

    /// <summary>Stores a local position, so a world position is rounded on the way in and out, as in Unity.</summary>
    public sealed class Transform : Component
    {
        public Transform parent { get; set; }
        public Vector3 localPosition { get; set; }
        public Quaternion rotation { get; set; } = Quaternion.Euler(0, 0, 0);
        public Vector3 localScale { get; set; } = new(1, 1, 1);
        public Vector3 lossyScale => localScale;
        public Matrix4x4 localToWorldMatrix => new() { Parts = (position, rotation, localScale) };
        public Vector3 forward => rotation * new Vector3(0, 0, 1);
        public Vector3 right => rotation * new Vector3(1, 0, 0);

        public Vector3 position
        {
            get => Checked(localPosition) + (parent?.position ?? default);
            set => localPosition = Checked(value) - (parent?.position ?? default);
        }

        public Vector3 TransformPoint(Vector3 point) =>
            position + rotation * new Vector3(point.x * localScale.x, point.y * localScale.y, point.z * localScale.z);
    }
}
