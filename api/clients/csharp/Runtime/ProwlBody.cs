#nullable enable

using System;
using System.Collections;
using UnityEngine;
using UnityEngine.Events;

namespace Prowl
{
    /// <summary>
    /// What agents and targets share. One is in its world while it is enabled, and starts afresh each time that it is,
    /// as a pool needs. With no world running, as on a client, it does nothing.
    /// </summary>
    [DisallowMultipleComponent]
    public abstract class ProwlBody : MonoBehaviour
    {
        [Tooltip("Unique in its world, and read as it joins. Empty is its path in the hierarchy.")]
        public string Id = "";

        [Tooltip("Only needed with several worlds. Empty is the one above it, or else the one in its scene.")]
        public ProwlWorld? World;

        [Tooltip("Its HP as it joins. With 0, an agent has its monster's, and a target cannot die.")]
        public float MaxHp;

        [Tooltip("Other teams are enemies. Empty is \"monsters\" for an agent, and \"players\" for a target.")]
        public string Team = "";

        [Tooltip("No one sees it, though it can be heard and hit.")]
        public bool Hidden;

        [Tooltip("0 is silent, 1 is footsteps.")]
        public float Noise;

        [Tooltip("How tall it is. With 0, an agent has its monster's; else it is 2, or its width if that is more.")]
        public float Height;

        [Tooltip("A damage event whose target this is.")]
        public UnityEvent<ProwlEvent> OnHurt = new();

        // The editor would keep these through a recompile, which the match does not survive.
        [NonSerialized] private string idInWorld = "";
        [NonSerialized] private bool isWaiting;
        private double? hpOnJoining;

        /// <summary>The id that events know it by. It is empty until it has joined a world.</summary>
        public string IdInWorld => Live?.Id ?? idInWorld;

        public bool IsInWorld => Live is { IsInWorld: true };

        /// <summary>Null for a target that cannot die, and for an agent until it learns its monster's.</summary>
        public float? Hp
        {
            get => (float?)(Live is Body body ? body.Hp : hpOnJoining);
            set
            {
                if (Live is Body body) body.Hp = value;
                else hpOnJoining = value is float hp ? Finite(hp, "the HP") : null;
            }
        }

        public bool IsAlive => !(Hp <= 0);

        internal Body? Joined { get; private set; }

        /// <summary>The match whose roster it is on.</summary>
        private protected Match? Match { get; private set; }

        /// <summary>Joins now if it can, so that a call just after Instantiate is not lost.</summary>
        private protected Body? Live
        {
            get
            {
                if (isWaiting) Lobby.Admit();
                return Joined;
            }
        }

        /// <summary>
        /// Takes HP, down to 0. An agent is also told who did it, and from where: the origin of the damage event that
        /// is being handled, or else where the source is, unless the source is hidden.
        /// </summary>
        public void Hurt(float amount, ProwlBody? source)
        {
            if (source != null && source.IsInWorld) source.ReadAsAttacker();
            Live?.Hurt(amount, IdOf(source));
        }

        /// <summary>The same, with the place that the blow came from.</summary>
        public void Hurt(float amount, ProwlBody? source, Vector3 origin) =>
            Live?.Hurt(amount, IdOf(source), Match!.Owner.ToProwl(origin));

        /// <summary>Takes HP, down to 0.</summary>
        public void Hurt(float amount) => Hurt(amount, null);

        internal void Join(Match match)
        {
            isWaiting = false;
            try
            {
                bool keepsId =
                    ReferenceEquals(match.Roster.Find(idInWorld), this) && match.Core.Find(idInWorld) == null;
                string id = !string.IsNullOrEmpty(Id) ? Id : keepsId ? idInWorld : match.Roster.NewId(transform);
                Body body = NewBody(id, match.Owner);
                body.MaxHp = MaxHp > 0 ? MaxHp : null;
                body.Hp = hpOnJoining ?? body.MaxHp;
                Bind(match, match.Core.Add(body));
                ReadScene();
            }
            catch (ArgumentException fault)
            {
                Disable(fault);
            }
        }

        /// <summary>Returns whether it is still in its world. One bad field must not stop the whole match.</summary>
        internal bool TryReadScene()
        {
            try
            {
                ReadScene();
                return true;
            }
            catch (ArgumentException fault)
            {
                Disable(fault);
                return false;
            }
        }

        /// <summary>Becomes a body that has just been restored.</summary>
        internal void Resume(Match match, Body saved)
        {
            if (Joined != saved) Leave();
            StopWaiting();
            Bind(match, saved);
            TakeSaved(saved);
            enabled = true;
            gameObject.SetActive(true);
            // Its parent is inactive, so no one would see it.
            if (!isActiveAndEnabled) Leave();
        }

        /// <summary>The save that is being restored lacks it.</summary>
        internal virtual void LeaveForRestore()
        {
            double? hp = Joined?.Hp;
            Leave();
            hpOnJoining = hp;
            Wait();
        }

        internal void OutliveMatch()
        {
            bool wasJoined = Joined != null;
            Leave();
            LeaveRoster();
            if (wasJoined) Wait();
        }

        private protected virtual void ReadScene()
        {
            Body body = Joined!;
            body.Team = Team;
            body.Hidden = Hidden;
            body.Noise = Noise;
            body.Height = Height > 0 || float.IsNaN(Height) ? Height : null;
        }

        /// <summary>The game may have hidden or moved it since the frame began.</summary>
        private protected virtual void ReadAsAttacker() => Joined!.Hidden = Hidden;

        private protected abstract Body NewBody(string id, ProwlWorld world);

        private protected virtual void TakeSaved(Body saved)
        {
            Team = saved.Team;
            Hidden = saved.Hidden;
            Noise = (float)saved.Noise;
            Height = (float)(saved.Height ?? 0);
        }

        /// <summary>Otherwise a CharacterController's next Move would start from the old place.</summary>
        private protected static void TellPhysics()
        {
#if PROWL_PHYSICS
            Physics.SyncTransforms();
#endif
#if PROWL_PHYSICS2D
            Physics2D.SyncTransforms();
#endif
        }

        /// <summary>For what is kept until it joins, which the core would refuse far from the call.</summary>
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

        private protected void LeaveRoster()
        {
            Match?.Roster.Remove(idInWorld, this);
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
            if (isWaiting) Lobby.WarnIfStranded(this);
        }

        private protected virtual void OnDisable()
        {
            StopWaiting();
            Leave();
            hpOnJoining = null;
        }

        private protected void OnDestroy() => LeaveRoster();

        private static string IdOf(ProwlBody? body) => body != null ? body.IdInWorld : "";

        private void Bind(Match match, Body body)
        {
            if (Match != match || idInWorld != body.Id) LeaveRoster();
            match.Roster.Add(body.Id, this);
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
            if (!isWaiting) Lobby.Add(this);
            isWaiting = true;
        }

        private void StopWaiting()
        {
            if (isWaiting) Lobby.Remove(this);
            isWaiting = false;
        }
    }
}
