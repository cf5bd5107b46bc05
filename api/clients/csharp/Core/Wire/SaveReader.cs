#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Prowl
{
    /// <summary>Parses and validates a saved world, so that restoring it cannot fail halfway.</summary>
    internal static class SaveReader
    {
        public static Snapshot Read(string saved, out ObstacleSet obstacles, out Relations relations)
        {
            try
            {
                Snapshot snapshot = JsonReader.Read(Encoding.UTF8.GetBytes(saved.TrimStart('\uFEFF')), Snapshot.Read);
                CheckIds(snapshot.Agents.Select(agent => agent.Id).Concat(snapshot.Targets.Select(each => each.Id)));
                CheckIds(snapshot.Objects.Select(each => each.Id));
                relations = Relations.FromWire(snapshot.Relations);
                obstacles = ObstacleSet.FromWire(snapshot.Obstacles);
                return snapshot;
            }
            catch (Exception fault) when (fault is FormatException or ArgumentException)
            {
                throw new FormatException($"this is not a saved world: {fault.Message}", fault);
            }
        }

        private static void CheckIds(IEnumerable<string> all)
        {
            var ids = new HashSet<string>();
            foreach (string id in all)
            {
                if (!ids.Add(Validate.Id(id))) throw new FormatException($"the id \"{id}\" must be used once");
            }
        }
    }
}
