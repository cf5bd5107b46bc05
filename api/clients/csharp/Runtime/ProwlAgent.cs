#nullable enable

using System;
using UnityEngine;

namespace Prowl
{
    /// <summary>What becomes of an agent's object when it despawns.</summary>
    public enum DespawnAction
    {
        /// <summary>The object is deactivated, so that a pool can reuse it and a save can bring it back.</summary>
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
        /// <summary>Four times a float's relative precision. A smaller movement is rounding, not a push.</summary>
        private const double Rounding = 4.0 / (1 << 23);

        [Tooltip("The id of a monster that the service holds.")]
        public string Monster = "grunt";

        [Tooltip("A patrol path's id, in place of the monster's.")]
        public string Path = "";

        [Tooltip("The id of a target that the brain cannot drop or change.")]
        public string ForcedTarget = "";

        [Tooltip("Turn it off to move the body yourself, from Velocity, as with a Rigidbody or a CharacterController.")]
        public bool MoveTransform = true;

        [Tooltip("Turns the forward axis, or in 2D the right axis, to the facing. Turn this off for a side view.")]
        public bool TurnTransform = true;

        [Tooltip("In 3D, the height of the pivot above the feet, which follow the navmesh.")]
        public float BaseOffset;

        [Tooltip("In 3D, Prowl sets the height, whatever gravity or your own code does. Turn it on for a flyer.")]
        public bool KeepHeight;

        public DespawnAction WhenDespawned = DespawnAction.Deactivate;

        [Tooltip("The events whose source is this agent.")]
        public ProwlEvents On = new();

        // The transform's position at the last sync, and the core agent's position and facing at that time.
        private Vector3 syncedTransform;
        private Vector syncedPosition, syncedFacing;

        // A body is carried until the frame in which it leaves a link, so that it always reaches the link's end.
        private bool wasOnLink, isCarried;

        /// <summary>The decision for the current step: its action, state, animation, skill and so on.</summary>
        public Decision Decision => (JoinedNow as Agent)?.Decision ?? Decision.Undecided;

        /// <summary>The velocity that the agent wants on this frame.</summary>
        public Vector3 Velocity => JoinedNow is Agent agent && !Match!.Core.Paused ? agent.Velocity.ToUnity() : default;

        /// <summary>A unit vector, or zero while the agent is in no world.</summary>
        public Vector3 Facing
        {
            get => JoinedNow is Agent agent ? agent.Facing.ToUnity() : default;
            set
            {
                if (JoinedNow is Agent agent) agent.Facing = Match!.Owner.ToProwl(value);
            }
        }

        /// <summary>The turret's direction, or null if the agent has no turret.</summary>
        public Vector3? Aim => (JoinedNow as Agent)?.Aim?.ToUnity();

        /// <summary>The link that the agent is crossing, or null. Meanwhile Prowl alone moves the transform.</summary>
        public LinkProgress? Link => (JoinedNow as Agent)?.Link;

        /// <summary>How much of <see cref="Link"/> the agent has crossed on this frame, from 0 to 1.</summary>
        public float LinkFraction => (float)((JoinedNow as Agent)?.LinkFraction ?? 0);

        private bool Is2D => Match!.Owner.Plane == GroundPlane.XY;
        private bool HoldsHeight => KeepHeight && !Is2D;

        /// <summary>Moves the agent. Unlike a short push, this drops the rest of the current step.</summary>
        public void Teleport(Vector3 to)
        {
            transform.position = to;
            SyncPhysics();
            if (JoinedNow is not Agent agent) return;
            agent.Teleport(FeetAt(to, Match!.Owner));
            MarkSynced(agent);
        }

        /// <summary>Ends the running <c>perform</c>. Does nothing if the brain has already left that node.</summary>
        public void FinishTask(bool succeeded = true) => (JoinedNow as Agent)?.FinishTask(succeeded);

        private protected override void SyncFromScene()
        {
            base.SyncFromScene();
            var agent = (Agent)Joined!;
            // The field is briefly empty while a designer types a new id.
            if (!string.IsNullOrEmpty(Monster)) agent.Monster = Monster;
            agent.Path = Path;
            agent.ForcedTarget = ForcedTarget;
            ProwlWorld world = Match!.Owner;
            Vector feet = FeetAt(transform.position, world);
            Vector expected = MoveTransform ? FeetAt(syncedTransform, world) : agent.Position;
            if (HoldsHeight)
            {
                feet = new Vector(feet.X, agent.Position.Y, feet.Z);
                expected = new Vector(expected.X, feet.Y, expected.Z);
            }
            Vector push = feet - expected;
            if (push.Length <= Rounding * Math.Max(1, feet.Length)) return;
            agent.Position = feet;
            MarkSynced(agent);
        }

        internal void FollowStep()
        {
            var agent = (Agent)Joined!;
            (isCarried, wasOnLink) = (wasOnLink || agent.Link != null, agent.Link != null);
            if (isCarried) Move(agent);
            else if (!MoveTransform) MarkSynced(agent);
            else if (agent.Position != syncedPosition) Move(agent);
            if (TurnTransform && agent.Facing != syncedFacing) Turn(agent.Facing);
        }

        /// <summary>Puts the body back on its link, or at its height. Returns whether it did.</summary>
        internal bool Carry()
        {
            var agent = (Agent)Joined!;
            if (isCarried)
            {
                Move(agent);
            }
            else if (HoldsHeight)
            {
                Vector3 pivot = transform.position;
                transform.position = new Vector3(pivot.x, (float)agent.Position.Y + BaseOffset, pivot.z);
            }
            return isCarried || HoldsHeight;
        }

        /// <summary>Sets the transform after a respawn or a restore, even if the game normally moves it.</summary>
        internal void Place()
        {
            var agent = (Agent)Joined!;
            Move(agent);
            if (TurnTransform) Turn(agent.Facing);
            SyncPhysics();
        }

        internal void Despawn()
        {
            Leave();
            if (WhenDespawned == DespawnAction.Deactivate) gameObject.SetActive(false);
            else enabled = false;
            if (WhenDespawned == DespawnAction.Destroy)
            {
                // The object lasts until the frame ends, and a restore must not find it meanwhile.
                Unregister();
                Destroy(gameObject);
            }
        }

        internal override void LeaveForRestore()
        {
            if (Joined != null) Despawn();
        }

        private protected override Body NewBody(string id, ProwlWorld world)
        {
            syncedTransform = transform.position;
            wasOnLink = isCarried = false;
            var agent = new Agent(id, Monster, FeetAt(syncedTransform, world)) { Facing = world.FacingOf(transform) };
            (syncedPosition, syncedFacing) = (agent.Position, agent.Facing);
            return agent;
        }

        private protected override void SyncFromSave(Body saved)
        {
            base.SyncFromSave(saved);
            var agent = (Agent)saved;
            Monster = agent.Monster;
            Path = agent.Path;
            ForcedTarget = agent.ForcedTarget;
            Place();
        }

        private Vector FeetAt(Vector3 pivot, ProwlWorld world) =>
            world.ToProwl(pivot) - new Vector(0, world.Plane == GroundPlane.XY ? 0 : BaseOffset);

        private void Move(Agent agent)
        {
            Vector3 pivot = agent.Position.ToUnity();
            if (Is2D) pivot.z = transform.position.z;
            else pivot.y += BaseOffset;
            transform.position = pivot;
            MarkSynced(agent);
        }

        /// <summary>Reads the position back, since a child transform rounds the position that it is given.</summary>
        private void MarkSynced(Agent agent)
        {
            syncedTransform = transform.position;
            syncedPosition = agent.Position;
        }

        private void Turn(Vector facing)
        {
            syncedFacing = facing;
            double radians = Is2D ? Math.Atan2(facing.Y, facing.X) : Math.Atan2(facing.X, facing.Z);
            float degrees = (float)(radians * 180 / Math.PI);
            transform.rotation = Is2D ? Quaternion.Euler(0, 0, degrees) : Quaternion.Euler(0, degrees, 0);
        }
    }
}
