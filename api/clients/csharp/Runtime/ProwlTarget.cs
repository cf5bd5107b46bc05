#nullable enable

using UnityEngine;

namespace Prowl
{
    /// <summary>A body that your game moves, such as a player. Its transform is read on each frame.</summary>
    [AddComponentMenu("Prowl/Prowl Target")]
    [DefaultExecutionOrder(ProwlWorld.ExecutionOrder)]
    public sealed class ProwlTarget : ProwlBody
    {
        [Tooltip("The radius of the upright cylinder that attacks and shots hit.")]
        public float Radius = 0.5f;

        [Tooltip("Posts the forward axis, or in 2D the right axis, as the facing. A companion needs it.")]
        public bool FacesWithTransform;

        /// <summary>A direction to post as the facing instead, or null.</summary>
        public Vector3? Facing { get; set; }

        /// <summary>The velocity to post. With null, it is estimated from how the target moves.</summary>
        public Vector3? Velocity { get; set; }

        /// <summary>Moves the target without affecting its estimated velocity.</summary>
        public void Teleport(Vector3 to)
        {
            transform.position = to;
            SyncPhysics();
            (JoinedNow as Target)?.Teleport(Match!.Owner.ToProwl(to));
        }

        /// <summary>Returns 0 for a variable that was never set, and while the target is in no world.</summary>
        public double GetVariable(string variable) => (JoinedNow as Target)?.GetVariable(variable) ?? 0;

        private protected override void SyncFromScene()
        {
            base.SyncFromScene();
            var target = (Target)Joined!;
            target.Position = Match!.Owner.ToProwl(transform.position);
            target.Radius = Radius;
            target.Velocity = Velocity is Vector3 velocity ? Match.Owner.ToProwl(velocity) : null;
            target.Facing = Facing is Vector3 facing ? Match.Owner.ToProwl(facing)
                : FacesWithTransform ? Match.Owner.FacingOf(transform) : null;
        }

        private protected override void SyncAsAttacker() => TrySyncFromScene();

        private protected override Body NewBody(string id, ProwlWorld world) =>
            new Target(id, world.ToProwl(transform.position));
    }
}
