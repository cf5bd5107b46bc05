#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Prowl
{
    /// <summary>
    /// Merges triangles into simple polygons, by growing one at a time. Each is nearly flat, so that its points tell
    /// which floor it is on. Ground with a hole in it becomes several polygons.
    /// </summary>
    internal static class Outlines
    {
        /// <summary>How far a polygon's point may be from the plane of its first triangle.</summary>
        private const double Flatness = 0.1;

        /// <summary>The triangles must have areas, and one winding.</summary>
        public static IEnumerable<Vector[]> Of(IReadOnlyList<Triangle> triangles)
        {
            // For each side of a triangle, the triangle's third corner.
            var thirds = new Dictionary<(Vector, Vector), Vector>();
            foreach (Triangle each in triangles)
            {
                thirds[(each.A, each.B)] = each.C;
                thirds[(each.B, each.C)] = each.A;
                thirds[(each.C, each.A)] = each.B;
            }
            var taken = new HashSet<(Vector, Vector, Vector)>();
            foreach (Triangle seed in triangles)
            {
                if (Take(taken, seed.A, seed.B, seed.C)) yield return Grow(seed, thirds, taken);
            }
        }

        private static bool Take(HashSet<(Vector, Vector, Vector)> taken, Vector a, Vector b, Vector c) =>
            taken.Add((a, b, c)) && taken.Add((b, c, a)) && taken.Add((c, a, b));

        private static Vector[] Grow(
            Triangle seed, Dictionary<(Vector, Vector), Vector> thirds, HashSet<(Vector, Vector, Vector)> taken)
        {
            Vector normal = seed.Normal * (1 / seed.Normal.Length);
            var next = new Dictionary<Vector, Vector> { [seed.A] = seed.B, [seed.B] = seed.C, [seed.C] = seed.A };
            var sides = new Queue<(Vector, Vector)>(next.Select(side => (side.Key, side.Value)));
            while (sides.Count > 0)
            {
                (Vector from, Vector to) = sides.Dequeue();
                if (!next.TryGetValue(from, out Vector end) || end != to) continue;
                if (!thirds.TryGetValue((to, from), out Vector third)) continue;
                bool isNew = !next.TryGetValue(third, out Vector afterThird);
                // Any other corner that is already on the outline would make the outline touch itself.
                bool fits = isNew
                    ? Math.Abs(Vector.Dot(third - seed.A, normal)) <= Flatness
                    : next[to] == third || afterThird == from;
                if (!fits || (next.Count == 3 && !isNew) || !Take(taken, to, from, third)) continue;
                if (isNew || next[to] == third) Join(from, third);
                if (isNew || afterThird == from) Join(third, to);
                if (!isNew) next.Remove(afterThird == from ? from : to);
            }
            var outline = new Vector[next.Count];
            outline[0] = next.Keys.First();
            for (int i = 1; i < outline.Length; i++) outline[i] = next[outline[i - 1]];
            return outline;

            void Join(Vector from, Vector to)
            {
                next[from] = to;
                sides.Enqueue((from, to));
            }
        }
    }
}
