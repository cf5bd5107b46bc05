#nullable enable

using System;
using System.Collections.Generic;
using UnityEngine;

namespace Prowl
{
    /// <summary>What becomes of an agent's object when it despawns.</summary>
    public enum DespawnAction
    {
        /// <summary>A pool can use it again, and a save can bring it back.</summary>
        Deactivate,

        Destroy,

        /// <summary>Only the agent component is disabled. The object stays, for your own code to deal with.</summary>
        DisableAgent,
    }

    /// <summary>A body that Prowl decides for. If other code or physics moves its transform, that is a push.</summary>
    [AddComponentMenu("Prowl/Prowl Agent")]
    [DefaultExecutionOrder(ProwlWorld.ExecutionOrder)]
    public sealed class ProwlAgent : ProwlBody
    {
        /// <summary>Four times the step between floats, as a share of their size.</summary>
        private const double Rounding = 4.0 / (1 << 23);

        [Tooltip("The id of a monster that the service holds.")]
        public string Monster = "grunt";

        [Tooltip("A patrol path's id, in place of the monster's.")]
        public string Path = "";

        [Tooltip("The id of a target that the brain cannot drop or change.")]
        public string ForcedTarget = "";

        [Tooltip("Turn it off to move the body yourself, from Velocity, as with a Rigidbody or a CharacterController.")]
        public bool MoveTransform = true;

        [Tooltip("Points its forward axis, or in 2D its right axis, where it faces. Turn it off for a side view.")]
        public bool TurnTransform = true;

        [Tooltip("In 3D, how far its pivot is above its feet, which follow a navmesh.")]
        public float BaseOffset;

        public DespawnAction WhenDespawned = DespawnAction.Deactivate;

        [Tooltip("The events whose source this is.")]
        public ProwlEvents On = new();

        private readonly Dictionary<string, double> variablesOnJoining = new();

        // Where the transform was left, and where Prowl then had the agent.
        private Vector3 leftAt;
        private Vector shownPosition, shownFacing;

        /// <summary>What it does in this step: its action, state, animation, skill and so on.</summary>
        public Decision Decision => (Live as Agent)?.Decision ?? Decision.Undecided;

        /// <summary>How it wants to walk on this frame.</summary>
        public Vector3 Velocity => Live is Agent agent && !Match!.Core.Paused ? agent.Velocity.ToUnity() : default;

        /// <summary>A unit vector, or zero while it is in no world.</summary>
        public Vector3 Facing
        {
            get => Live is Agent agent ? agent.Facing.ToUnity() : default;
            set
            {
                if (Live is Agent agent) agent.Facing = Match!.Owner.ToProwl(value);
            }
        }

        /// <summary>Where its turret points, if it has one.</summary>
        public Vector3? Aim => (Live as Agent)?.Aim?.ToUnity();

        private bool IsFlat => Match!.Owner.Plane == GroundPlane.XY;

        /// <summary>Unlike a short push, this drops the rest of its step.</summary>
        public void Teleport(Vector3 to)
        {
            transform.position = to;
            TellPhysics();
            if (Live is not Agent agent) return;
            agent.Teleport(FeetAt(to, Match!.Owner));
            NoteShown(agent);
        }

        /// <summary>Its brain reads this as <c>var.NAME</c>.</summary>
        public void SetVariable(string variable, double value)
        {
            if (Live is Agent agent) agent.SetVariable(variable, value);
            else variablesOnJoining[variable] = Finite(value, variable);
        }

        /// <summary>Ends the running <c>perform</c>. It does nothing if the brain has moved on.</summary>
        public void FinishTask(bool succeeded = true) => (Live as Agent)?.FinishTask(succeeded);

        private protected override void ReadScene()
        {
            base.ReadScene();
            var agent = (Agent)Joined!;
            // It is empty for a moment while a designer types another.
            if (!string.IsNullOrEmpty(Monster)) agent.Monster = Monster;
            agent.Path = Path;
            agent.ForcedTarget = ForcedTarget;
            ProwlWorld world = Match!.Owner;
            Vector feet = FeetAt(transform.position, world);
            Vector push = feet - (MoveTransform ? FeetAt(leftAt, world) : agent.Position);
            if (push.Length <= Rounding * Math.Max(1, feet.Length)) return;
            agent.Position = feet;
            NoteShown(agent);
        }

        internal void FollowStep()
        {
            var agent = (Agent)Joined!;
            if (!MoveTransform) NoteShown(agent);
            else if (agent.Position != shownPosition) Move(agent);
            if (TurnTransform && agent.Facing != shownFacing) Turn(agent.Facing);
        }

        /// <summary>After a respawn or a restore, even one that the game moves must be put in its place.</summary>
        internal void Place()
        {
            var agent = (Agent)Joined!;
            Move(agent);
            if (TurnTransform) Turn(agent.Facing);
            TellPhysics();
        }

        internal void Despawn()
        {
            Leave();
            if (WhenDespawned == DespawnAction.Deactivate) gameObject.SetActive(false);
            else enabled = false;
            if (WhenDespawned == DespawnAction.Destroy)
            {
                // It lasts until the frame ends, and a restore must not pick it up meanwhile.
                LeaveRoster();
                Destroy(gameObject);
            }
        }

        internal override void LeaveForRestore()
        {
            if (Joined != null) Despawn();
        }

        private protected override Body NewBody(string id, ProwlWorld world)
        {
            leftAt = transform.position;
            var agent = new Agent(id, Monster, FeetAt(leftAt, world));
            Vector3 forward = transform.forward;
            agent.Facing = world.Plane == GroundPlane.XY
                ? world.ToProwl(transform.right)
                : new Vector(forward.x, 0, forward.z);
            (shownPosition, shownFacing) = (agent.Position, agent.Facing);
            foreach (KeyValuePair<string, double> variable in variablesOnJoining)
            {
                agent.SetVariable(variable.Key, variable.Value);
            }
            variablesOnJoining.Clear();
            return agent;
        }

        private protected override void TakeSaved(Body saved)
        {
            base.TakeSaved(saved);
            var agent = (Agent)saved;
            Monster = agent.Monster;
            Path = agent.Path;
            ForcedTarget = agent.ForcedTarget;
            Place();
        }

        private protected override void OnDisable()
        {
            base.OnDisable();
            variablesOnJoining.Clear();
        }

        private Vector FeetAt(Vector3 pivot, ProwlWorld world) =>
            world.ToProwl(pivot) - new Vector(0, world.Plane == GroundPlane.XY ? 0 : BaseOffset);

        private void Move(Agent agent)
        {
            Vector3 pivot = agent.Position.ToUnity();
            if (IsFlat) pivot.z = transform.position.z;
            else pivot.y += BaseOffset;
            transform.position = pivot;
            NoteShown(agent);
        }

        /// <summary>It is read back, since under a parent a transform does not give what it was given.</summary>
        private void NoteShown(Agent agent)
        {
            leftAt = transform.position;
            shownPosition = agent.Position;
        }

        private void Turn(Vector facing)
        {
            shownFacing = facing;
            double radians = IsFlat ? Math.Atan2(facing.Y, facing.X) : Math.Atan2(facing.X, facing.Z);
            float degrees = (float)(radians * 180 / Math.PI);
            transform.rotation = IsFlat ? Quaternion.Euler(0, 0, degrees) : Quaternion.Euler(0, degrees, 0);
        }
    }
}
