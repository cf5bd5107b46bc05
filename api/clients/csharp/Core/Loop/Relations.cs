#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Prowl
{
    /// <summary>The stances between a world's teams.</summary>
    internal sealed class Relations
    {
        /// <summary>The wire's words, in the order of <see cref="Stance"/>.</summary>
        private static readonly string[] Words = { "enemy", "neutral", "ally" };

        private readonly Dictionary<(string, string), Stance> byPair = new();

        /// <exception cref="ArgumentException">The service would refuse one.</exception>
        public static Relations FromWire(Relation[] saved)
        {
            var relations = new Relations();
            foreach (Relation each in saved)
            {
                if (each.Teams.Length != 2) throw new ArgumentException("a relation must have two teams");
                relations.Set(each.Teams[0], each.Teams[1], (Stance)Array.IndexOf(Words, each.Stance));
            }
            return relations;
        }

        public Stance Get(string team, string other) =>
            team == other ? Stance.Ally : byPair.GetValueOrDefault(PairOf(team, other), Stance.Enemy);

        public void Set(string team, string other, Stance stance)
        {
            if (Validate.Id(team) == Validate.Id(other))
            {
                throw new ArgumentException($"a relation is between two teams, not \"{team}\" and itself");
            }
            if (stance is < Stance.Enemy or > Stance.Ally)
            {
                throw new ArgumentException($"a stance must be one of {string.Join(", ", Words)}");
            }
            if (stance == Stance.Enemy) byPair.Remove(PairOf(team, other));
            else byPair[PairOf(team, other)] = stance;
        }

        public Relation[] ToWire() => byPair.Count == 0 ? Array.Empty<Relation>() : byPair.Select(ToWire).ToArray();

        private static Relation ToWire(KeyValuePair<(string Team, string Other), Stance> each) =>
            new() { Teams = new[] { each.Key.Team, each.Key.Other }, Stance = Words[(int)each.Value] };

        private static (string, string) PairOf(string team, string other) =>
            string.CompareOrdinal(team, other) < 0 ? (team, other) : (other, team);
    }
}
