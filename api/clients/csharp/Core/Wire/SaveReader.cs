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
        public static Snapshot Read(string saved, out ObstacleSet obstacles)
        {
            try
            {
                Snapshot snapshot = JsonReader.Read(Encoding.UTF8.GetBytes(saved.TrimStart('\uFEFF')), Snapshot.Read);
                var ids = new HashSet<string>();
                foreach (string id in snapshot.Agents.Select(a => a.Id).Concat(snapshot.Targets.Select(t => t.Id)))
                {
                    if (!ids.Add(Validate.Id(id))) throw new FormatException($"the id \"{id}\" must be used once");
                }
                obstacles = ObstacleSet.FromWire(snapshot.Obstacles);
                return snapshot;
            }
            catch (Exception fault) when (fault is FormatException or ArgumentException)
            {
                throw new FormatException($"this is not a saved world: {fault.Message}", fault);
            }
        }
    }
}
