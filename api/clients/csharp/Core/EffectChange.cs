#nullable enable

namespace Prowl
{
    /// <summary>A body has gained an effect, or has lost it. An effect that is renewed does neither.</summary>
    public sealed class EffectChange
    {
        internal EffectChange(Body body, Effect effect, bool hasStarted)
        {
            Body = body;
            Effect = effect.CheckedCopy();
            HasStarted = hasStarted;
            if (!hasStarted) Effect.Seconds = 0;
        }

        public Body Body { get; }
        public Effect Effect { get; }

        internal bool HasStarted { get; }
    }
}
