#nullable enable

namespace Prowl
{
    public sealed partial class ProwlEvent
    {
        /// <summary>The source, if it was in the world when the reply was applied, even if it despawned.</summary>
        public Body? SourceBody { get; internal set; }

        /// <summary>The target, if it was in the world when the reply was applied; or the summoned agent.</summary>
        public Body? TargetBody { get; internal set; }
    }
}
