#nullable enable

using System.Globalization;
using System.Linq;

namespace Prowl
{
    /// <summary>
    /// Resolves a fault's JSON pointer, such as /agents/3/hits/0/amount, in the snapshot that was posted.
    /// </summary>
    internal sealed class SnapshotPointer
    {
        private readonly string[] parts;

        public SnapshotPointer(Snapshot snapshot, string pointer)
        {
            parts = pointer.Split('/');
            object? entry = parts.ElementAtOrDefault(1) switch
            {
                "agents" => snapshot.Agents.ElementAtOrDefault(Index(2)),
                "targets" => snapshot.Targets.ElementAtOrDefault(Index(2)),
                "obstacles" => snapshot.Obstacles.ElementAtOrDefault(Index(2)),
                "noises" => snapshot.Noises.ElementAtOrDefault(Index(2)),
                "alarms" => snapshot.Alarms.ElementAtOrDefault(Index(2)),
                "projectiles" => snapshot.Projectiles.ElementAtOrDefault(Index(2)),
                "variables" => snapshot.Variables.ElementAtOrDefault(Index(2)),
                "objects" => snapshot.Objects.ElementAtOrDefault(Index(2)),
                "effects" => snapshot.Effects.ElementAtOrDefault(Index(2)),
                _ => null,
            };
            BodyId = (entry as AgentState)?.Id ?? (entry as TargetState)?.Id ?? (entry as ObstacleState)?.Id ??
                (entry as ObjectState)?.Id ?? "";
            AgentIndex = entry is AgentState ? Index(2) : -1;
            Item = (entry, parts.ElementAtOrDefault(3)) switch
            {
                (AgentState agent, "hits") => agent.Hits.ElementAtOrDefault(Index(4)),
                (AgentState agent, "variables") => agent.Variables.ElementAtOrDefault(Index(4)),
                (AgentState or TargetState, _) => null,
                _ => entry,
            };
        }

        /// <summary>The id of the body, object or obstacle that the pointer is inside, or empty.</summary>
        public string BodyId { get; }

        /// <summary>The index of the agent that the pointer is inside, or -1.</summary>
        public int AgentIndex { get; }

        /// <summary>The item that the pointer is inside, such as a shot or a hit; or null for a body.</summary>
        public object? Item { get; }

        private int Index(int part) =>
            int.TryParse(parts.ElementAtOrDefault(part), NumberStyles.None, CultureInfo.InvariantCulture, out int index)
                ? index
                : -1;
    }
}
