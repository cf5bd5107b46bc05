#nullable enable

using System;

namespace Prowl
{
    public sealed partial class Effect
    {
        /// <summary>A checked copy for that body. An effect counts before the service has checked it.</summary>
        internal Effect CopyFor(string target)
        {
            var copy = (Effect)MemberwiseClone();
            (copy.Target, copy.Source) = (target, Source ?? "");
            copy = copy.CheckedCopy();
            Validate.Id(Name);
            if (Seconds <= 0) throw new ArgumentException($"the seconds of the effect \"{Name}\" must be over 0");
            Validate.NotNegative(Speed, "the speed", Name);
            Validate.NotNegative(DamageDealt, "the damage dealt", Name);
            Validate.NotNegative(DamageTaken, "the damage taken", Name);
            return copy;
        }
    }
}
