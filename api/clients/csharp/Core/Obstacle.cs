#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Prowl
{
    /// <summary>A wall that the game adds: a polygon or a circle. It may be changed at any time.</summary>
    public sealed class Obstacle
    {
        /// <summary>The most points that a polygon may have.</summary>
        public const int MostPoints = 256;

        // A polygon's corners, or a circle's centre. Moves add up in `shift`, so that rounding cannot bend the shape.
        private Vector[] corners = Array.Empty<Vector>();
        private Vector shift;
        private bool seeThrough, oneWay;
        private ObstacleState? state;

        /// <summary>A polygon, in either winding.</summary>
        public Obstacle(string id, IEnumerable<Vector> points)
        {
            Id = Validate.Id(id);
            SetPolygon(points);
        }

        /// <summary>A circle.</summary>
        public Obstacle(string id, Vector position, double radius)
        {
            Id = Validate.Id(id);
            SetCircle(position, radius);
        }

        /// <summary>Unique among a world's obstacles.</summary>
        public string Id { get; }

        /// <summary>A copy of a polygon's points. A circle has none.</summary>
        public IReadOnlyList<Vector> Points => ShiftedPoints();

        /// <summary>A circle's radius, or 0 for a polygon.</summary>
        public double Radius { get; private set; }

        /// <summary>A circle's centre, or the mean of a polygon's points. Setting it moves the whole shape.</summary>
        public Vector Position
        {
            get => Centre() + shift;
            set => Change(ref shift, Validate.Finite(value, "the position", Id) - Centre());
        }

        /// <summary>If true, it stops feet, but not sight or shots.</summary>
        public bool SeeThrough { get => seeThrough; set => Change(ref seeThrough, value); }

        /// <summary>If true, it blocks nothing, but a platformer stands on its top.</summary>
        public bool OneWay { get => oneWay; set => Change(ref oneWay, value); }

        /// <summary>The set of the world that this is in.</summary>
        internal ObstacleSet? Owner { get; set; }

        /// <summary>The service has refused this shape, so it is not posted.</summary>
        internal bool IsRefused { get; set; }

        /// <summary>Whether the points enclose an area, as a polygon's must.</summary>
        public static bool HasArea(IReadOnlyList<Vector> points)
        {
            for (int i = 2; i < points.Count; i++)
            {
                if (Vector.Cross(points[i - 1] - points[0], points[i] - points[0]).Length > 0) return true;
            }
            return false;
        }

        public void SetPolygon(IEnumerable<Vector> points)
        {
            Vector[] copy = points.Select(point => Validate.Finite(point, "each of the points", Id)).ToArray();
            if (!HasArea(copy)) throw new ArgumentException($"the points of \"{Id}\" must enclose an area");
            if (copy.Length > MostPoints)
            {
                throw new ArgumentException($"the points of \"{Id}\" must be at most {MostPoints}");
            }
            Reshape(copy, 0);
        }

        public void SetCircle(Vector position, double radius)
        {
            if (Validate.Finite(radius, "the radius", Id) <= 0)
            {
                throw new ArgumentException($"the radius of \"{Id}\" must be over 0");
            }
            Reshape(new[] { Validate.Finite(position, "the position", Id) }, radius);
        }

        internal static Obstacle FromWire(string id, ObstacleState saved)
        {
            Obstacle obstacle = saved.Points.Length > 0 || saved.Position is not Vector position
                ? new Obstacle(id, saved.Points)
                : new Obstacle(id, position, saved.Radius);
            (obstacle.SeeThrough, obstacle.OneWay) = (saved.SeeThrough, saved.OneWay);
            return obstacle;
        }

        internal void Restore(Obstacle saved)
        {
            (seeThrough, oneWay) = (saved.seeThrough, saved.oneWay);
            Reshape(saved.corners, saved.Radius);
        }

        /// <summary>Another thread encodes the result, so a change makes a new one.</summary>
        internal ObstacleState ToWire() => state ??= new ObstacleState
        {
            Id = Id,
            Points = ShiftedPoints(),
            Position = Radius > 0 ? Position : null,
            Radius = Radius,
            SeeThrough = seeThrough,
            OneWay = oneWay,
        };

        private Vector[] ShiftedPoints() =>
            Radius > 0 ? Array.Empty<Vector>() : Array.ConvertAll(corners, corner => corner + shift);

        private Vector Centre()
        {
            Vector sum = default;
            foreach (Vector corner in corners) sum += corner;
            return sum * (1.0 / corners.Length);
        }

        private void Reshape(Vector[] newCorners, double radius)
        {
            (corners, Radius, shift, IsRefused) = (newCorners, radius, default, false);
            MarkChanged();
        }

        private void Change<T>(ref T field, T value) where T : IEquatable<T>
        {
            if (field.Equals(value)) return;
            field = value;
            MarkChanged();
        }

        private void MarkChanged()
        {
            state = null;
            Owner?.MarkChanged();
        }
    }
}
