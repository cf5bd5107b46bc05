#nullable enable

namespace Prowl
{
    /// <summary>A shot in the air, interpolated to the current frame.</summary>
    public readonly struct Projectile
    {
        internal Projectile(Shot shot, double fraction, double stepSeconds)
        {
            Id = shot.Id;
            Source = shot.Source;
            Team = shot.Team;
            Position = Vector.Lerp(shot.Start, shot.Position, fraction);
            Velocity = shot.Velocity;
            LandsAt = shot.LandsAt;
            Seconds = (shot.Life ?? 0) + (1 - fraction) * stepSeconds;
            Splash = shot.Splash;
        }

        public string Id { get; }

        /// <summary>The id of the shooter.</summary>
        public string Source { get; }

        public string Team { get; }
        public Vector Position { get; }
        public Vector Velocity { get; }

        /// <summary>Where a lobbed shot will burst, or null for any other shot.</summary>
        public Vector? LandsAt { get; }

        /// <summary>The time from this frame until a lobbed shot bursts, or another expires.</summary>
        public double Seconds { get; }

        /// <summary>The radius of its burst.</summary>
        public double Splash { get; }
    }
}
