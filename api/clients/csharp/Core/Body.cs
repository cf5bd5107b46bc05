#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Prowl
{
    /// <summary>The base of agents and targets. Any property may be changed at any time.</summary>
    public abstract partial class Body
    {
        /// <summary>The maximum length of an id, in bytes of UTF-8.</summary>
        public const int MostIdBytes = Validate.MaxIdBytes;

        private double? hp, maxHp;

        private protected Body(string id) => Id = Validate.Id(id);

        /// <summary>Unique across a world's agents and targets.</summary>
        public string Id { get; }

        public abstract Vector Position { get; set; }

        /// <summary>
        /// 0 or less is dead. With null, a target cannot die, and an agent takes its monster's HP from the first reply.
        /// </summary>
        public double? Hp { get => hp; set => hp = Validate.Finite(value, "the HP", Id); }

        /// <summary>If this is not set on an agent, it is the monster's max HP as of the last reply.</summary>
        public double? MaxHp { get => maxHp ?? MonstersMaxHp; set => maxHp = Validate.Finite(value, "the max HP", Id); }

        /// <summary>
        /// Words that <c>tagged()</c> tests for. An agent also has its monster's. The list that you set is copied.
        /// </summary>
        public IReadOnlyList<string> Tags { get => OwnTags; set => OwnTags = Validate.Tags(value, OwnTags, Id); }

        public bool IsStunned => Effects?.Product(effect => effect.Stun ? 0 : 1) == 0;

        /// <summary>The product of its effects' speeds, or 0 while stunned. Multiply a player's speed by it.</summary>
        public double SpeedFactor => Effects?.Product(effect => effect.Stun ? 0 : effect.Speed) ?? 1;

        public bool IsAlive => !(hp <= 0);

        /// <summary>False before the body is added, and after it is removed or despawns.</summary>
        public bool IsInWorld { get; internal set; }

        /// <summary>For the game's own use, such as this body's game object. It is neither posted nor saved.</summary>
        public object? Tag { get; set; }

        /// <summary>Set when the body is first added to a world, and never cleared.</summary>
        internal World? Host { get; set; }

        /// <summary>Null until the body first has an effect.</summary>
        internal BodyEffects? Effects { get; private set; }

        internal double DamageDealt => Effects?.Product(effect => effect.DamageDealt) ?? 1;
        internal double DamageTaken => Effects?.Product(effect => effect.DamageTaken) ?? 1;

        /// <summary>If true, the pending reply may describe an earlier body that had the same id.</summary>
        internal bool AddedSincePost { get; set; }

        private protected double? MonstersMaxHp { get; set; }
        private protected double? OwnMaxHp => maxHp;
        private protected string[] OwnTags { get; set; } = Array.Empty<string>();

        /// <summary>
        /// Subtracts HP, down to 0. An agent also learns the attacker's id, and where the attack came from: the origin
        /// of the damage event that is being handled, or else the attacker's position unless it is hidden. The amount
        /// is scaled by the body's damage taken and the attacker's damage dealt, unless that event's already is.
        /// </summary>
        public void Hurt(double amount, string source = "") => Hurt(amount, source, null);

        /// <summary>Subtracts HP, down to 0, and says where the attack came from.</summary>
        public void Hurt(double amount, string source, Vector? origin)
        {
            double factor = Host?.DamageFactor(this, source ?? "") ?? DamageTaken;
            HurtExactly(Validate.NotNegative(amount, "the damage", Id) * factor, source ?? "", origin);
        }

        /// <summary>As <see cref="Hurt(double, string)"/>, for an amount that effects have already scaled.</summary>
        public void HurtExactly(double amount, string source = "", Vector? origin = null)
        {
            Validate.NotNegative(amount, "the damage", Id);
            if (origin is Vector given) Validate.Finite(given, "the damage's origin", Id);
            if (hp.HasValue) hp = Math.Max(0, hp.Value - amount);
            RecordHit(amount, source ?? "", origin);
        }

        /// <summary>Adds HP to a living body, up to its maximum.</summary>
        public void Heal(double amount)
        {
            Validate.NotNegative(amount, "the healing", Id);
            if (hp is not double now || now <= 0) return;
            Hp = Math.Max(now, MaxHp > 0 ? Math.Min(now + amount, MaxHp.Value) : now + amount);
        }

        /// <summary>Sets a variable of this body, for brains to read.</summary>
        public abstract void SetVariable(string name, double value);

        /// <summary>Adds a copy of the effect, whatever its target, in place of any effect of that name.</summary>
        public void AddEffect(Effect effect)
        {
            Effect copy = (effect ?? throw new ArgumentNullException(nameof(effect))).CopyFor(Id);
            ChangeEffects().Add(copy);
        }

        /// <summary>Returns whether the body had that effect.</summary>
        public bool Dispel(string name)
        {
            if (!HasEffect(name)) return false;
            ChangeEffects().Dispel(name);
            return true;
        }

        public bool HasEffect(string name) => Effects?.ByName.ContainsKey(name) == true;

        /// <summary>Returns copies. Their seconds are those that are left at the end of the current step.</summary>
        public IReadOnlyList<Effect> GetEffects() =>
            Effects?.ByName.Values.Select(effect => effect.CheckedCopy()).ToArray() ?? Array.Empty<Effect>();

        internal BodyEffects ChangeEffects()
        {
            if (IsInWorld) Host!.Affected.Add(this);
            return Effects ??= new BodyEffects();
        }

        private protected virtual void RecordHit(double amount, string source, Vector? origin)
        {
        }
    }
}
