#nullable enable

using UnityEngine;

namespace Prowl
{
    /// <summary>A body that your game moves, such as a player. Its transform is read on each frame.</summary>
    [AddComponentMenu("Prowl/Prowl Target")]
    [DefaultExecutionOrder(ProwlWorld.ExecutionOrder)]
    public sealed class ProwlTarget : ProwlBody
    {
        [Tooltip("Of the upright cylinder that attacks and shots hit.")]
        public float Radius = 0.5f;

        /// <summary>Yours to set. With none, the one that is posted is worked out from how the target moves.</summary>
        public Vector3? Velocity { get; set; }

        /// <summary>Unlike setting its transform, this does not count as movement.</summary>
        public void Teleport(Vector3 to)
        {
            transform.position = to;
            TellPhysics();
            (Live as Target)?.Teleport(Match!.Owner.ToProwl(to));
        }

        private protected override void ReadScene()
        {
            base.ReadScene();
            var target = (Target)Joined!;
            target.Position = Match!.Owner.ToProwl(transform.position);
            target.Radius = Radius;
            target.Velocity = Velocity is Vector3 velocity ? Match.Owner.ToProwl(velocity) : null;
        }

        private protected override void ReadAsAttacker() => TryReadScene();

        private protected override Body NewBody(string id, ProwlWorld world) =>
            new Target(id, world.ToProwl(transform.position));
    }
}
