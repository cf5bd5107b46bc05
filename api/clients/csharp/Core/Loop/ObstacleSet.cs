#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Prowl
{
    /// <summary>A world's obstacles. Their list for a snapshot is kept until one of them changes.</summary>
    internal sealed class ObstacleSet
    {
        private const int MaxObstacles = 10_000;

        private readonly Dictionary<string, Obstacle> byId = new();
        private ObstacleState[]? list;

        public IReadOnlyDictionary<string, Obstacle> ById => byId;

        /// <summary>The obstacles of a snapshot. Those with no id get "obstacle-1" and so on.</summary>
        public static ObstacleSet FromWire(ObstacleState[] saved)
        {
            var ids = new HashSet<string>(saved.Select(item => item.Id));
            var set = new ObstacleSet();
            int number = 0;
            foreach (ObstacleState item in saved)
            {
                string id = item.Id;
                while (id.Length == 0 || (item.Id.Length == 0 && ids.Contains(id)))
                {
                    id = FormattableString.Invariant($"obstacle-{++number}");
                }
                set.Add(Obstacle.FromWire(id, item));
            }
            return set;
        }

        public void Add(Obstacle obstacle)
        {
            if (obstacle.Owner != null || byId.ContainsKey(obstacle.Id))
            {
                throw new ArgumentException($"the obstacle \"{obstacle.Id}\" is already in a world");
            }
            if (byId.Count >= MaxObstacles)
            {
                throw new ArgumentException($"a world has at most {MaxObstacles} obstacles");
            }
            byId.Add(obstacle.Id, obstacle);
            obstacle.Owner = this;
            MarkChanged();
        }

        public bool Remove(string id)
        {
            if (!byId.Remove(id, out Obstacle obstacle)) return false;
            obstacle.Owner = null;
            MarkChanged();
            return true;
        }

        /// <summary>Obstacles that both sets have keep their objects. The other set is used up.</summary>
        public void Restore(ObstacleSet saved)
        {
            foreach (string id in byId.Keys.Where(id => !saved.byId.ContainsKey(id)).ToArray()) Remove(id);
            foreach (Obstacle obstacle in saved.byId.Values)
            {
                obstacle.Owner = null;
                if (byId.TryGetValue(obstacle.Id, out Obstacle kept)) kept.Restore(obstacle);
                else Add(obstacle);
            }
        }

        /// <summary>Stops posting an obstacle until it has a new shape. Returns whether it was found.</summary>
        public bool Drop(object? refused)
        {
            if (refused is not ObstacleState state || !byId.TryGetValue(state.Id, out Obstacle obstacle)) return false;
            obstacle.IsRefused = true;
            MarkChanged();
            return true;
        }

        public void MarkChanged() => list = null;

        public ObstacleState[] ToWire() =>
            list ??= byId.Values.Where(obstacle => !obstacle.IsRefused).Select(obstacle => obstacle.ToWire()).ToArray();
    }
}
