#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Prowl
{
    /// <summary>Walkable triangles, already shrunk by an agent's radius, as an engine bakes them.</summary>
    public sealed class Navmesh
    {
        /// <summary>How far a link's end keeps from the mesh's edge, where rounding would decide.</summary>
        private const double Inset = 0.002;

        private readonly Vector[] vertices;
        private readonly int[] indices;
        private double? maxStep;

        /// <summary>Copies both lists. There are three indices to a triangle.</summary>
        public Navmesh(GroundPlane plane, IEnumerable<Vector> vertices, IEnumerable<int> indices)
        {
            Plane = plane;
            this.vertices = vertices.Select(vertex => Validate.Finite(vertex, "a navmesh's vertex")).ToArray();
            this.indices = indices.ToArray();
        }

        public GroundPlane Plane { get; }

        /// <summary>The largest height difference at which two edges are joined. With null, it is 0.5.</summary>
        public double? MaxStep { get => maxStep; set => maxStep = Validate.Finite(value, "a navmesh's max step"); }

        /// <summary>These replace the links of the last bake. With null, those are kept.</summary>
        public IReadOnlyList<NavmeshLink>? Links { get; set; }

        /// <summary>These replace the areas of the last bake. With null, those are kept.</summary>
        public IReadOnlyList<NavmeshArea>? Areas { get; set; }

        /// <summary>These replace the markers of the last bake. With null, those are kept.</summary>
        public IReadOnlyList<WorldObject>? Markers { get; set; }

        /// <summary>The nearest point of the mesh, for a link's end; or null if there is none within reach.</summary>
        public Vector? NearestPoint(Vector point, double reach)
        {
            Vector? best = null;
            for (int i = 0; i < indices.Length / 3; i++)
            {
                if (TriangleAt(i) is not Triangle triangle || !triangle.MayBeWithin(point, reach)) continue;
                Vector nearest = triangle.Nearest(point), inward = triangle.Centre - nearest;
                if (!((nearest - point).Length <= reach) || Winding(triangle) == 0) continue;
                reach = (nearest - point).Length;
                best = nearest + inward * (Inset / Math.Max(Inset, inward.Length));
            }
            return best;
        }

        internal byte[] ToMap(bool isPatch) => JsonWriter.Write(this, (map, mesh) =>
        {
            map.Text("plane", mesh.Plane == GroundPlane.XY ? "xy" : "xz");
            map.Object("navmesh", mesh, WriteTriangles);
            WriteList(map, "links", Links, isPatch, (json, link) => link.Write(json));
            WriteList(map, "areas", Areas?.SelectMany(OutlinesOf), isPatch, WriteOutline);
            WriteList(map, "markers", Markers, isPatch, (json, marker) => marker.ToWire().Write(json));
        });

        private static void WriteList<T>(
            JsonWriter map, string name, IEnumerable<T>? items, bool isPatch, Action<JsonWriter, T> writeFields)
        {
            if (items?.ToArray() is not T[] all) return;
            if (all.Length == 0 && isPatch) map.Null(name);
            map.List(name, all, (list, item) => list.Object(JsonWriter.Item, item, writeFields));
        }

        private static void WriteOutline(JsonWriter json, (NavmeshArea Area, Vector[] Points) outline)
        {
            json.Text("kind", outline.Area.Kind);
            json.Number("cost", outline.Area.Cost);
            json.List("points", outline.Points, (list, point) => list.Vector(JsonWriter.Item, point));
        }

        private static void WriteTriangles(JsonWriter json, Navmesh mesh)
        {
            json.List("vertices", mesh.vertices, (list, vertex) => list.Vector(JsonWriter.Item, vertex));
            json.List("indices", mesh.indices, (list, index) => list.Integer(JsonWriter.Item, index));
            json.Number("max_step", mesh.maxStep);
        }

        private IEnumerable<(NavmeshArea, Vector[])> OutlinesOf(NavmeshArea area)
        {
            Triangle[] triangles = area.Triangles.Select(TriangleAt).OfType<Triangle>()
                .Where(each => Winding(each) != 0)
                .Select(each => Winding(each) > 0 ? each : new Triangle(each.A, each.C, each.B)).ToArray();
            return Outlines.Of(triangles).Select(points => (area, points));
        }

        /// <summary>Returns null for an index that is out of range, which the service then reports.</summary>
        private Triangle? TriangleAt(int number)
        {
            if (number < 0 || number >= indices.Length / 3) return null;
            (int a, int b, int c) = (indices[3 * number], indices[3 * number + 1], indices[3 * number + 2]);
            if (Math.Min(a, Math.Min(b, c)) < 0 || Math.Max(a, Math.Max(b, c)) >= vertices.Length) return null;
            return new Triangle(vertices[a], vertices[b], vertices[c]);
        }

        /// <summary>1 or -1 as seen from above, and 0 for a sliver that covers no ground.</summary>
        private int Winding(in Triangle triangle)
        {
            double twiceArea = Plane == GroundPlane.XY ? triangle.Normal.Z : triangle.Normal.Y;
            return Math.Abs(twiceArea) < Inset * Inset ? 0 : Math.Sign(twiceArea);
        }
    }
}
