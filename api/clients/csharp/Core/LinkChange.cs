#nullable enable

namespace Prowl
{
    /// <summary>An agent has begun or finished crossing a link.</summary>
    public sealed class LinkChange
    {
        internal LinkChange(Agent agent, LinkProgress link, bool hasStarted)
        {
            Agent = agent;
            Id = link.Id;
            Kind = link.Kind;
            HasStarted = hasStarted;
        }

        public Agent Agent { get; }

        /// <summary>The link's id, or empty for a platformer's own jump, drop, fall or climb.</summary>
        public string Id { get; }

        public string Kind { get; }

        internal bool HasStarted { get; }
    }
}
