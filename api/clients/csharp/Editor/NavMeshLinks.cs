#nullable enable

using System;
using System.Collections.Generic;
using UnityEngine;

namespace Prowl
{
    /// <summary>
    /// Reads OffMeshLink and NavMeshLink components, by reflection. The first is obsolete in newer editors, and the
    /// second is in a package that a project need not have.
    /// </summary>
    internal static class NavMeshLinks
    {
        /// <summary>How far an end may be moved to put it on the navmesh, which stops short of each ledge.</summary>
        private const double Reach = 1;

        /// <summary>Adds a line to <paramref name="warnings"/> for each link that is left out.</summary>
        public static List<NavmeshLink> Of(
            IEnumerable<Behaviour> components, Navmesh navmesh, ProwlWorld world, List<string> warnings)
        {
            var links = new List<NavmeshLink>();
            var ids = new HashSet<string>();
            foreach (Behaviour component in components)
            {
                if (!IsOpenLink(component)) continue;
                Vector? OnMesh(string side) => EndOf(component, side) is Vector3 end
                    ? navmesh.NearestPoint(world.ToProwl(end), Reach)
                    : null;
                (Vector? from, Vector? to) = (OnMesh("start"), OnMesh("end"));
                string id = HierarchyIds.Next(component.transform, ids.Contains);
                ids.Add(id);
                string? fault = from == null ? "its start is off the navmesh"
                    : to == null ? "its end is off the navmesh"
                    : (to.Value - from.Value).Length < 0.01 ? "its ends are in one place" : null;
                if (fault == null)
                {
                    links.Add(LinkOf(component, id, from!.Value, to!.Value));
                    continue;
                }
                warnings.Add($"The link \"{id}\" is left out, since {fault}.");
                Debug.LogWarning($"Prowl: {warnings[^1]}", component);
            }
            return links;
        }

        private static bool IsOpenLink(Behaviour component)
        {
            // A script that is missing from the project is a null component.
            if (component == null) return false;
            for (Type? type = component.GetType(); type != null; type = type.BaseType)
            {
                if (type.FullName is "UnityEngine.AI.OffMeshLink" or "UnityEngine.AI.NavMeshLink"
                    or "Unity.AI.Navigation.NavMeshLink")
                {
                    return component.enabled && Read(component, "activated") is not false &&
                        Read(component, "area") is not NavMeshAreas.NotWalkable;
                }
            }
            return false;
        }

        /// <summary>A NavMeshLink's points turn with its transform, but are not scaled.</summary>
        private static Vector3? EndOf(Behaviour link, string side)
        {
            if (Read(link, $"{side}Transform") is Transform end && end != null) return end.position;
            return Read(link, $"{side}Point") is Vector3 point
                ? link.transform.position + link.transform.rotation * point
                : null;
        }

        private static NavmeshLink LinkOf(Behaviour link, string id, Vector from, Vector to)
        {
            int area = Read(link, "area") as int? ?? NavMeshAreas.Walkable;
            double own = Convert.ToDouble(Read(link, "costModifier") ?? Read(link, "costOverride"), null);
            double cost = own > 0 ? own : NavMeshAreas.CostOf(area);
            return new NavmeshLink(id, from, to)
            {
                Kind = NavMeshAreas.KindOf(area),
                OneWay = (Read(link, "bidirectional") ?? Read(link, "biDirectional")) is false,
                Cost = cost == 1 ? null : cost * (to - from).Length,
            };
        }

        private static object? Read(Behaviour link, string property) =>
            link.GetType().GetProperty(property)?.GetValue(link);
    }
}
