#nullable enable

namespace Prowl
{
    /// <summary>Something that happened in a tick. Fields that do not apply are empty or 0.</summary>
    public sealed class ProwlEvent
    {
        internal ProwlEvent()
        {
        }

        /// <summary>Such as "spotted" or "damage". A later service may send more types.</summary>
        public string Type { get; internal set; } = "";

        /// <summary>The id of who did it.</summary>
        public string Source { get; internal set; } = "";

        /// <summary>The id of whom it was done to.</summary>
        public string Target { get; internal set; } = "";

        /// <summary>The skill's name, or the designer's for a custom event.</summary>
        public string Name { get; internal set; } = "";

        /// <summary>The shot's id.</summary>
        public string Projectile { get; internal set; } = "";

        public double Amount { get; internal set; }
        public Vector Position { get; internal set; }

        /// <summary>Of damage: where the blow came from.</summary>
        public Vector Origin { get; internal set; }

        /// <summary>The source, if it was in the world when the reply was applied. A despawned one was.</summary>
        public Body? SourceBody { get; internal set; }

        /// <summary>The target, if it was in the world when the reply was applied.</summary>
        public Body? TargetBody { get; internal set; }
    }
}
