#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Prowl
{
    /// <summary>An obstacle's shape in its transform's space: a circle, a box, or a polygon.</summary>
    internal readonly struct Footprint
    {
        private readonly Vector3 centre, size;
        private readonly float radius;
        private readonly Vector2[]? polygon;

        /// <summary>With a radius, it is an upright cylinder as high as the size, and otherwise a box.</summary>
        public Footprint(Vector3 centre, Vector3 size, float radius = 0, Vector2[]? polygon = null) =>
            (this.centre, this.size, this.radius, this.polygon) = (centre, size, radius, polygon);

        /// <summary>Returns the first of the object's colliders that has a footprint, or null.</summary>
        public static Component? FindCollider(GameObject owner) =>
            owner.GetComponents<Component>().FirstOrDefault(each => Of(each) != null);

        /// <summary>A disabled collider has an empty footprint. Returns null for any other component.</summary>
        public static Footprint? Of(Component collider) => collider switch
        {
#if PROWL_PHYSICS
            Collider { enabled: false } => default(Footprint),
            BoxCollider box => new Footprint(box.center, box.size),
            SphereCollider ball => new Footprint(ball.center, new Vector3(0, 2 * ball.radius, 0), ball.radius),
            CapsuleCollider capsule => Of(capsule),
            MeshCollider mesh when mesh.sharedMesh != null =>
                new Footprint(mesh.sharedMesh.bounds.center, mesh.sharedMesh.bounds.size),
#endif
#if PROWL_PHYSICS2D
            Collider2D { enabled: false } => default(Footprint),
            BoxCollider2D box => new Footprint(box.offset, box.size),
            CapsuleCollider2D capsule => new Footprint(capsule.offset, capsule.size),
            CircleCollider2D circle => new Footprint(circle.offset, default, circle.radius),
            PolygonCollider2D outline => new Footprint(outline.offset, default, 0, outline.points),
#endif
            _ => null,
        };

        public bool IsSameAs(in Footprint other) =>
            centre.Equals(other.centre) && size.Equals(other.size) && radius.Equals(other.radius) &&
            (polygon == other.polygon || (polygon != null && other.polygon?.SequenceEqual(polygon) == true));

        /// <summary>Returns null if the shape covers no ground, as at a scale of 0.</summary>
        public Obstacle? ToObstacle(string id, Transform transform, ProwlWorld world)
        {
            bool is2D = world.Plane == GroundPlane.XY;
            if (radius > 0 || float.IsNaN(radius))
            {
                Vector3 scale = transform.lossyScale;
                double scaled = radius * Math.Max(Math.Abs(scale.x), Math.Abs(is2D ? scale.y : scale.z));
                Vector foot = world.ToProwl(transform.TransformPoint(centre)) -
                    new Vector(0, is2D ? 0 : Math.Abs(size.y * scale.y) / 2);
                return scaled == 0 ? null : new Obstacle(id, foot, scaled);
            }
            Vector[] points = LocalPoints().Select(point => world.ToProwl(transform.TransformPoint(point))).ToArray();
            // The core refuses a point that is not finite, by name.
            if (points.Any(point => !double.IsFinite(point.Length))) return new Obstacle(id, points);
            if (polygon == null || !is2D) points = ConvexHull(points, is2D);
            return Obstacle.HasArea(points) ? new Obstacle(id, points) : null;
        }

#if PROWL_PHYSICS
        private static Footprint Of(CapsuleCollider capsule)
        {
            float width = 2 * capsule.radius, length = Math.Max(capsule.height, width);
            return capsule.direction switch
            {
                0 => new Footprint(capsule.center, new Vector3(length, width, width)),
                1 => new Footprint(capsule.center, new Vector3(0, length, 0), capsule.radius),
                _ => new Footprint(capsule.center, new Vector3(width, width, length)),
            };
        }
#endif

        /// <summary>The outline seen from above, at the height of the lowest point, by the monotone chain.</summary>
        private static Vector[] ConvexHull(Vector[] points, bool is2D)
        {
            double foot = points.Min(point => point.Y);
            Vector[] sorted = points.Select(point => new Vector(point.X, is2D ? point.Y : point.Z))
                .OrderBy(point => (point.X, point.Y)).ToArray();
            return Chain(sorted).Concat(Chain(Enumerable.Reverse(sorted)))
                .Select(point => is2D ? point : new Vector(point.X, foot, point.Y)).ToArray();
        }

        private static List<Vector> Chain(IEnumerable<Vector> sorted)
        {
            var chain = new List<Vector>();
            foreach (Vector point in sorted)
            {
                while (chain.Count > 1 && !TurnsLeft(chain[^1] - chain[^2], point - chain[^1]))
                {
                    chain.RemoveAt(chain.Count - 1);
                }
                chain.Add(point);
            }
            chain.RemoveAt(chain.Count - 1);
            return chain;
        }

        private static bool TurnsLeft(Vector first, Vector second) => first.X * second.Y > first.Y * second.X;

        private IEnumerable<Vector3> LocalPoints()
        {
            (Vector3 middle, Vector3 half) = (centre, size * 0.5f);
            return polygon?.Select(point => middle + (Vector3)point) ?? Enumerable.Range(0, 8).Select(i => middle +
                new Vector3((i & 1) > 0 ? half.x : -half.x, (i & 2) > 0 ? half.y : -half.y, i > 3 ? half.z : -half.z));
        }
    }
}
