#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEngine.AI;

namespace Prowl
{
    /// <summary>The project's area types, as Prowl's kinds and costs.</summary>
    internal static class NavMeshAreas
    {
        public const int Walkable = 0, NotWalkable = 1;

        public static NavmeshArea[] Of(NavMeshTriangulation mesh) => (mesh.areas ?? Array.Empty<int>())
            .Select((area, triangle) => (area, triangle))
            .GroupBy(each => each.area, each => each.triangle)
            .Where(triangles => triangles.Key != Walkable || CostOf(Walkable) > 1)
            .Select(triangles => new NavmeshArea(KindOf(triangles.Key), CostOf(triangles.Key), triangles))
            .ToArray();

        /// <summary>Unity too warns of a cost under 1, with which its own search misses the best route.</summary>
        public static double CostOf(int area) => Math.Max(1, NavMesh.GetAreaCost(area));

        /// <summary>"Deep Water" is "deep_water".</summary>
        public static string KindOf(int area)
        {
            string? name = Names().FirstOrDefault(each => NavMesh.GetAreaFromName(each) == area);
            return Regex.Replace((name ?? $"area {area}").Trim().ToLowerInvariant(), @"\s+", "_");
        }

        /// <summary>Newer editors have moved this method, and mark the old one obsolete.</summary>
        private static IEnumerable<string> Names()
        {
            MethodInfo? method = typeof(NavMesh).GetMethod("GetAreaNames", Type.EmptyTypes) ??
                typeof(GameObjectUtility).GetMethod("GetNavMeshAreaNames", Type.EmptyTypes);
            return method?.Invoke(null, null) as string[] ?? Array.Empty<string>();
        }
    }
}
