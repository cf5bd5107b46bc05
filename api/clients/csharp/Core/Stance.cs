#nullable enable

namespace Prowl
{
    /// <summary>How two teams stand to each other.</summary>
    public enum Stance
    {
        Enemy,

        /// <summary>A neutral is left alone, and takes an attacker for an enemy while the threat lasts.</summary>
        Neutral,

        Ally,
    }
}
