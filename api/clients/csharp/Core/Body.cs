#nullable enable

using System;

namespace Prowl
{
    /// <summary>What agents and targets share. Each property may be changed at any time.</summary>
    public abstract class Body
    {
        /// <summary>The longest id, as UTF-8.</summary>
        public const int MostIdBytes = 128;

        private double? hp, maxHp, height;
        private double noise;

        private protected Body(string id) => Id = Require.Id(id);

        /// <summary>Unique across a world's agents and targets.</summary>
        public string Id { get; }

        public abstract Vector Position { get; set; }

        /// <summary>
        /// 0 or less is dead. With none, a target cannot die, and an agent learns its monster's from the first reply.
        /// </summary>
        public double? Hp { get => hp; set => hp = Require.Finite(value, "the HP", Id); }

        /// <summary>An agent that was given none has its monster's, as of the last reply.</summary>
        public double? MaxHp { get => maxHp ?? MonstersMaxHp; set => maxHp = Require.Finite(value, "the max HP", Id); }

        /// <summary>Other teams are enemies. Empty is "monsters" for an agent, and "players" for a target.</summary>
        public string Team { get; set; } = "";

        /// <summary>No one sees it, though it can be heard and hit.</summary>
        public bool Hidden { get; set; }

        /// <summary>0 is silent, 1 is footsteps.</summary>
        public double Noise { get => noise; set => noise = Require.Finite(value, "the noise", Id); }

        /// <summary>
        /// How tall it is above its position. With none, it is an agent's monster's; else 2, or its width if more.
        /// </summary>
        public double? Height { get => height; set => height = Require.Finite(value, "the height", Id); }

        public bool IsAlive => !(hp <= 0);

        /// <summary>False before it is added, and once it has been removed or has despawned.</summary>
        public bool IsInWorld { get; internal set; }

        /// <summary>Yours: the game's own object for this body, say. It is neither posted nor saved.</summary>
        public object? Tag { get; set; }

        /// <summary>The one that it has been added to, even if it has since been removed.</summary>
        internal World? World { get; set; }

        /// <summary>Added since the post, so the reply may speak of another that had its id.</summary>
        internal bool IsNewcomer { get; set; }

        private protected double? MonstersMaxHp { get; set; }

        /// <summary>
        /// Takes HP, down to 0. An agent is also told the id of who did it, and from where: the origin of the damage
        /// event that is being handled, or else where the source is, unless the source is hidden.
        /// </summary>
        public void Hurt(double amount, string source = "") => Hurt(amount, source, null);

        /// <summary>The same, with the place that the blow came from.</summary>
        public void Hurt(double amount, string source, Vector? origin)
        {
            Require.NotNegative(amount, "the damage", Id);
            if (origin is Vector place) Require.Finite(place, "the damage's origin", Id);
            if (hp.HasValue) hp = Math.Max(0, hp.Value - amount);
            NoteHit(amount, source ?? "", origin);
        }

        private protected virtual void NoteHit(double amount, string source, Vector? origin)
        {
        }

        private protected T Describe<T>(T state, in Vector position) where T : BodyState
        {
            state.Id = Id;
            state.Position = position;
            state.Hp = hp;
            state.MaxHp = maxHp;
            state.Team = Team;
            state.Hidden = Hidden;
            state.Noise = noise;
            state.Height = height;
            return state;
        }

        private protected void Take(BodyState state)
        {
            hp = state.Hp;
            maxHp = state.MaxHp;
            Team = state.Team;
            Hidden = state.Hidden;
            noise = state.Noise;
            height = state.Height;
        }
    }
}
