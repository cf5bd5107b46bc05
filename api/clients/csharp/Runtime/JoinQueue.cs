#nullable enable

using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Prowl
{
    /// <summary>
    /// The queue of enabled bodies that are waiting for a world. A body joins on its world's next frame, or when it is
    /// first used, so that code may add components in any order and set their fields afterwards.
    /// </summary>
    internal static class JoinQueue
    {
        private static readonly List<ProwlWorld> Worlds = new();
        private static readonly List<ProwlBody> Waiting = new();
        private static bool hasWarned;

        /// <summary>The enabled obstacles that are in no world. A world takes its own just before it posts.</summary>
        public static HashSet<ProwlObstacle> Obstacles { get; } = new();

        /// <summary>The same for objects.</summary>
        public static HashSet<ProwlObject> Objects { get; } = new();

        public static void Add(ProwlWorld world)
        {
            if (!Worlds.Contains(world)) Worlds.Add(world);
        }

        public static void Remove(ProwlWorld world) => Worlds.Remove(world);

        public static void Add(ProwlBody body) => Waiting.Add(body);

        public static void Remove(ProwlBody body) => Waiting.Remove(body);

        /// <summary>Joins each waiting body to its world, if that world is running.</summary>
        public static void JoinAll()
        {
            if (Waiting.Count == 0 || !IsAnyWorldRunning()) return;
            List<ProwlBody>? ready = null;
            foreach (ProwlBody body in Waiting)
            {
                ProwlWorld? world = WorldOf(body);
                if (world != null && world.isActiveAndEnabled) (ready ??= new List<ProwlBody>()).Add(body);
            }
            if (ready == null) return;
            // Unity enables objects in no fixed order, yet objects with the same name need the same ids on each load.
            foreach (ProwlBody body in ready.OrderBy(b => string.IsNullOrEmpty(b.Id)).ThenBy(PositionOf).ToArray())
            {
                Match? match = WorldOf(body)?.Match;
                if (match != null && Waiting.Remove(body)) body.Join(match);
            }
        }

        /// <summary>
        /// Warns once if a body has no world. A disabled world counts, since network clients have one.
        /// </summary>
        public static void WarnIfNoWorld(ProwlBody body)
        {
            if (hasWarned || WorldOf(body) != null) return;
            hasWarned = true;
            string cause = Worlds.Count == 0 ? "there is no ProwlWorld" : "there are several worlds; set its World";
            Debug.LogWarning($"Prowl: \"{body.name}\" does nothing, since {cause}.", body);
        }

        /// <summary>
        /// The member's own World, or else the nearest ancestor's, the scene's only world, or the only world.
        /// </summary>
        public static ProwlWorld? WorldOf(Component member, ProwlWorld? own)
        {
            if (own != null) return own;
            if (Worlds.Count == 1) return Worlds[0];
            ProwlWorld? found = member.GetComponentInParent<ProwlWorld>();
            if (found != null) return found;
            int count = 0;
            foreach (ProwlWorld world in Worlds)
            {
                if (world.gameObject.scene != member.gameObject.scene) continue;
                found = world;
                count++;
            }
            return count == 1 ? found : null;
        }

        public static (float, float, float) PositionOf(Component member)
        {
            Vector3 position = member.transform.position;
            return (position.x, position.y, position.z);
        }

        /// <summary>With domain reload off, statics outlive play mode.</summary>
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void ResetStatics()
        {
            Worlds.Clear();
            Waiting.Clear();
            Obstacles.Clear();
            Objects.Clear();
            hasWarned = false;
        }

        private static bool IsAnyWorldRunning()
        {
            foreach (ProwlWorld world in Worlds)
            {
                if (world.isActiveAndEnabled) return true;
            }
            return false;
        }

        private static ProwlWorld? WorldOf(ProwlBody body) => WorldOf(body, body.World);
    }
}
