#nullable enable

namespace Prowl
{
    /// <summary>A projectile for Prowl to fly, such as the player's.</summary>
    public sealed class Shot
    {
        public Vector Position { get; set; }
        public Vector Velocity { get; set; }

        /// <summary>For its events.</summary>
        public string Id { get; set; } = "";

        /// <summary>The id of who fired it, whom it never hits.</summary>
        public string Source { get; set; } = "";

        /// <summary>Empty is its source's. With neither, it hurts everyone.</summary>
        public string Team { get; set; } = "";

        public double Damage { get; set; }

        /// <summary>The radius of its burst.</summary>
        public double Splash { get; set; }

        /// <summary>"none" or "inverse": how a burst's damage falls with distance.</summary>
        public string Falloff { get; set; } = "";

        /// <summary>Seconds. With none, it is 5.</summary>
        public double? Life { get; set; }

        /// <summary>Walls stop neither it nor its splash.</summary>
        public bool ThroughWalls { get; set; }

        internal string Memory { get; set; } = "";

        /// <summary>In a reply, where it is as the step begins.</summary>
        internal Vector Start { get; set; }

        /// <summary>Another thread encodes what is posted, so the game never holds the same object.</summary>
        internal Shot CheckedCopy()
        {
            Require.Finite(Position, "a shot's position");
            Require.Finite(Velocity, "a shot's velocity");
            Require.Finite(Damage, "a shot's damage");
            Require.Finite(Splash, "a shot's splash");
            Require.Finite(Life, "a shot's life");
            return (Shot)MemberwiseClone();
        }
    }
}
