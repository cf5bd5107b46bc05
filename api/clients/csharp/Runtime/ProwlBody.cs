#nullable enable

using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Events;

namespace Prowl
{
    /// <summary>
    /// The base of the agent and target components. A body is in its world while it is enabled, and starts afresh each
    /// time, as an object pool needs. With no world running, as on a network client, a body does nothing.
    /// </summary>
    [DisallowMultipleComponent]
    public abstract class ProwlBody : MonoBehaviour
    {
        [Tooltip("Unique in the world, and read when the body joins. Empty is the body's path in the hierarchy.")]
        public string Id = "";

        [Tooltip("Only needed with several worlds. Empty is the nearest ancestor's world, or else the scene's.")]
        public ProwlWorld? World;

        [Tooltip("The body's HP when it joins. With 0, an agent has its monster's HP, and a target cannot die.")]
        public float MaxHp;

        [Tooltip("Other teams are enemies. Empty is \"monsters\" for an agent, and \"players\" for a target.")]
        public string Team = "";

        [Tooltip("A hidden body cannot be seen, but can be heard and hit.")]
        public bool Hidden;

        [Tooltip("0 is silent, 1 is footsteps.")]
        public float Noise;

        [Tooltip("With 0, an agent has its monster's height, and a target's is 2, or its width if that is more.")]
        public float Height;

        [Tooltip("Words that a brain tests for with tagged(). An agent also has its monster's.")]
        public string[] Tags = Array.Empty<string>();

        [Tooltip("Multiplies the distance at which the body is seen, for crouching and darkness.")]
        public float Visibility = 1;

        [Tooltip("The damage events whose target is this body.")]
        public UnityEvent<ProwlEvent> OnHurt = new();

        [Tooltip("The heal events whose target is this body.")]
        public UnityEvent<ProwlEvent> OnHealed = new();

        [Tooltip("This body has gained an effect. One that is renewed does not start again.")]
        public UnityEvent<EffectChange> OnEffectStarted = new();

        public UnityEvent<EffectChange> OnEffectEnded = new();

        private readonly Dictionary<string, double> variablesOnJoining = new();

        // Not serialized, since the editor would keep these through a recompile, which ends the match.
        [NonSerialized] private string idInWorld = "";
        [NonSerialized] private bool isWaiting;
        private double? hpOnJoining;

        /// <summary>The body's id in events. It is empty until the body has joined a world.</summary>
        public string IdInWorld => JoinedNow?.Id ?? idInWorld;

        public bool IsInWorld => JoinedNow is { IsInWorld: true };

        /// <summary>Null for a target that cannot die, and for an agent until a reply gives its monster's HP.</summary>
        public float? Hp
        {
            get => (float?)(JoinedNow is Body body ? body.Hp : hpOnJoining);
            set
            {
                if (JoinedNow is Body body) body.Hp = value;
                else hpOnJoining = value is float hp ? Finite(hp, "the HP") : null;
            }
        }

        public bool IsAlive => !(Hp <= 0);

        public bool IsStunned => JoinedNow is { IsStunned: true };

        /// <summary>The product of its effects' speeds, or 0 while stunned. Multiply a player's speed by it.</summary>
        public float SpeedFactor => (float)(JoinedNow?.SpeedFactor ?? 1);

        internal Body? Joined { get; private set; }

        /// <summary>The match in whose registry this component is.</summary>
        private protected Match? Match { get; private set; }

        /// <summary>
        /// The core body. Reading this joins a world if possible, so a call just after Instantiate works.
        /// </summary>
        private protected Body? JoinedNow
        {
            get
            {
                if (isWaiting) JoinQueue.JoinAll();
                return Joined;
            }
        }

        /// <summary>
        /// Subtracts HP, down to 0. An agent also learns who attacked, and where the attack came from: the origin of
        /// the damage event that is being handled, or else the attacker's position unless it is hidden. The amount is
        /// scaled by the body's damage taken and the attacker's damage dealt, unless that event's already is.
        /// </summary>
        public void Hurt(float amount, ProwlBody? source) => JoinedNow?.Hurt(amount, IdOfAttacker(source));

        /// <summary>Subtracts HP, down to 0, and says where the attack came from.</summary>
        public void Hurt(float amount, ProwlBody? source, Vector3 origin) =>
            JoinedNow?.Hurt(amount, IdOf(source), Match!.Owner.ToProwl(origin));

        /// <summary>Subtracts HP, down to 0.</summary>
        public void Hurt(float amount) => Hurt(amount, null);

        /// <summary>As <see cref="Hurt(float, ProwlBody)"/>, for an amount that effects have already scaled.</summary>
        public void HurtExactly(float amount, ProwlBody? source = null, Vector3? origin = null) => JoinedNow?
            .HurtExactly(amount, IdOfAttacker(source), origin is Vector3 given ? Match!.Owner.ToProwl(given) : null);

        /// <summary>Adds HP to a living body, up to its maximum.</summary>
        public void Heal(float amount) => JoinedNow?.Heal(amount);

        /// <summary>Sets a variable of this body, for brains to read.</summary>
        public void SetVariable(string variable, double value)
        {
            if (JoinedNow is Body body) body.SetVariable(variable, value);
            else variablesOnJoining[variable] = Finite(value, variable);
        }

        /// <summary>
        /// Adds a copy of the effect, in place of any effect of that name. Its source is an <see cref="IdInWorld"/>.
        /// </summary>
        public void AddEffect(Effect effect) => JoinedNow?.AddEffect(effect);

        /// <summary>Returns whether the body had that effect.</summary>
        public bool Dispel(string effect) => JoinedNow?.Dispel(effect) == true;

        public bool HasEffect(string effect) => JoinedNow?.HasEffect(effect) == true;

        /// <summary>Returns copies. Their seconds are those that are left at the end of the current step.</summary>
        public IReadOnlyList<Effect> GetEffects() => JoinedNow?.GetEffects() ?? Array.Empty<Effect>();

        internal void Join(Match match)
        {
            isWaiting = false;
            try
            {
                bool keepsId =
                    ReferenceEquals(match.Registry.Find(idInWorld), this) && match.Core.Find(idInWorld) == null;
                string id = !string.IsNullOrEmpty(Id) ? Id : keepsId ? idInWorld : match.Registry.NewId(transform);
                Body body = NewBody(id, match.Owner);
                Initialize(body);
                Bind(match, match.Core.Add(body));
                SyncFromScene();
            }
            catch (ArgumentException fault)
            {
                Disable(fault);
            }
        }

        /// <summary>Returns false if a bad field has disabled this body. That must not stop the whole match.</summary>
        internal bool TrySyncFromScene()
        {
            try
            {
                SyncFromScene();
                return true;
            }
            catch (ArgumentException fault)
            {
                Disable(fault);
                return false;
            }
        }

        /// <summary>Binds this component to a core body that has just been restored.</summary>
        internal void Resume(Match match, Body saved)
        {
            if (Joined != saved) Leave();
            StopWaiting();
            Bind(match, saved);
            SyncFromSave(saved);
            enabled = true;
            gameObject.SetActive(true);
            // Under an inactive parent the body would be invisible, so it leaves the world.
            if (!isActiveAndEnabled) Leave();
        }

        /// <summary>Binds this component to a summoned agent. It keeps its own settings, but for the team.</summary>
        internal void ResumeSummoned(Match match, Agent summoned)
        {
            Team = summoned.Team;
            Initialize(summoned);
            CopySettingsTo(summoned);
            Resume(match, summoned);
        }

        /// <summary>Called when the save that is being restored lacks this body.</summary>
        internal virtual void LeaveForRestore()
        {
            double? hp = Joined?.Hp;
            Leave();
            hpOnJoining = hp;
            Wait();
        }

        internal void DetachFromMatch()
        {
            bool wasJoined = Joined != null;
            Leave();
            Unregister();
            if (wasJoined) Wait();
        }

        private protected virtual void SyncFromScene() => CopySettingsTo(Joined!);

        /// <summary>Updates the core body, since the game may have hidden or moved it during this frame.</summary>
        private protected virtual void SyncAsAttacker() => Joined!.Hidden = Hidden;

        private protected abstract Body NewBody(string id, ProwlWorld world);

        private protected virtual void SyncFromSave(Body saved)
        {
            Team = saved.Team;
            Hidden = saved.Hidden;
            Noise = (float)saved.Noise;
            Height = (float)(saved.Height ?? 0);
            Tags = saved.Tags.ToArray();
            Visibility = (float)(saved.Visibility ?? 1);
        }

        /// <summary>Without this, a CharacterController's next Move would start from the old position.</summary>
        internal static void SyncPhysics()
        {
#if PROWL_PHYSICS
            Physics.SyncTransforms();
#endif
#if PROWL_PHYSICS2D
            Physics2D.SyncTransforms();
#endif
        }

        /// <summary>Checks a value that is held until the body joins, so that the error comes at the call.</summary>
        private protected double Finite(double value, string what) => double.IsFinite(value)
            ? value
            : throw new ArgumentException($"{what} of \"{name}\" must be a finite number");

        private protected void Leave()
        {
            if (Joined == null) return;
            if (Joined.IsInWorld) Match!.Core.Remove(Joined.Id);
            Joined.Tag = null;
            Joined = null;
        }

        private protected void Unregister()
        {
            Match?.Registry.Remove(idInWorld, this);
            Match = null;
            idInWorld = "";
        }

        private protected void OnEnable()
        {
            if (Joined == null) Wait();
        }

        private protected IEnumerator Start()
        {
            yield return null; // another script's Start may yet add the world
            if (isWaiting) JoinQueue.WarnIfNoWorld(this);
        }

        private protected void OnDisable()
        {
            StopWaiting();
            Leave();
            hpOnJoining = null;
            variablesOnJoining.Clear();
        }

        private protected void OnDestroy() => Unregister();

        private static string IdOf(ProwlBody? body) => body != null ? body.IdInWorld : "";

        private static string IdOfAttacker(ProwlBody? source)
        {
            if (source != null && source.IsInWorld) source.SyncAsAttacker();
            return IdOf(source);
        }

        private void Initialize(Body body)
        {
            body.MaxHp = MaxHp > 0 ? MaxHp : null;
            body.Hp = hpOnJoining ?? body.MaxHp;
            foreach ((string variable, double value) in variablesOnJoining) body.SetVariable(variable, value);
            variablesOnJoining.Clear();
        }

        private void CopySettingsTo(Body body)
        {
            body.Team = Team;
            body.Hidden = Hidden;
            body.Noise = Noise;
            body.Height = Height > 0 || float.IsNaN(Height) ? Height : null;
            body.Tags = TagList.Filled(Tags);
            body.Visibility = Visibility == 1 ? null : Visibility;
        }

        private void Bind(Match match, Body body)
        {
            if (Match != match || idInWorld != body.Id) Unregister();
            match.Registry.Add(body.Id, this);
            Match = match;
            Joined = body;
            idInWorld = body.Id;
            hpOnJoining = null;
            body.Tag = this;
        }

        private void Disable(ArgumentException fault)
        {
            Debug.LogError($"Prowl: \"{name}\" is disabled, since {fault.Message}", this);
            Leave();
            enabled = false;
        }

        private void Wait()
        {
            if (!isWaiting) JoinQueue.Add(this);
            isWaiting = true;
        }

        private void StopWaiting()
        {
            if (isWaiting) JoinQueue.Remove(this);
            isWaiting = false;
        }
    }
}
