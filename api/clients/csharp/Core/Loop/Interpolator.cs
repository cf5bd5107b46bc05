#nullable enable

using System;

namespace Prowl
{
    /// <summary>
    /// Interpolates an agent's position and facing between ticks. The next tick is posted from the end of the current
    /// step, so a push, turn or teleport by the game meanwhile must be applied on top of that tick's reply.
    /// </summary>
    internal sealed class Interpolator
    {
        /// <summary>Routes keep this far from walls, so a step that is shifted by less crosses no wall.</summary>
        private const double DefaultRadius = 0.5;

        /// <summary>A step that holds a whole link, and is this many times the step before, is a teleport.</summary>
        private const double TeleportRatio = 2;

        private static readonly Vector DefaultFacing = new(1, 0);

        private Polyline path;
        private double fraction = 1, startProgress;
        private Vector pathPosition, pushOffset, walkedThisFrame, postedFrom, startFacing = DefaultFacing;
        private Vector? startAim, endAim;

        // Where the agent is shown while a teleport takes its time.
        private Vector? waitsAt;
        private bool teleportedSincePost, facedSincePost;

        public Interpolator(in Vector position) => StandAt(position);

        public Vector Velocity { get; private set; }

        /// <summary>The facing at the end of the step. Null until the game or a decision sets a facing.</summary>
        public Vector? EndFacing { get; private set; }

        /// <summary>The link that the step crosses, as it is at the step's end.</summary>
        public LinkProgress? EndLink { get; private set; }

        /// <summary>Whether the crossing begins in this step.</summary>
        public bool IsNewLink { get; private set; }

        public double Progress => EndLink == null ? 0 : startProgress * (1 - fraction) + EndLink.Progress * fraction;
        public Vector Position => waitsAt ?? pathPosition + pushOffset;
        public Vector Destination => path.To + pushOffset;
        public Vector Facing => Vector.Nlerp(startFacing, EndFacing ?? DefaultFacing, fraction);
        public Vector? Aim => endAim is Vector last ? Vector.Nlerp(startAim ?? last, last, fraction) : null;

        /// <summary>Nothing pushes an agent off a link, or gravity would pull it into the gap.</summary>
        public void Push(in Vector to)
        {
            if (EndLink != null) return;
            Vector push = to - Position;
            if (push.Length > Math.Max(DefaultRadius, path.Length)) Teleport(to);
            else pushOffset += push;
        }

        public void Teleport(in Vector to)
        {
            StandAt(to);
            (EndLink, waitsAt) = (null, null);
            teleportedSincePost = true;
        }

        public void Face(in Vector direction)
        {
            double length = direction.Length;
            if (length == 0) return;
            EndFacing = startFacing = direction * (1 / length);
            facedSincePost = true;
        }

        public void MarkPosted()
        {
            postedFrom = Destination;
            teleportedSincePost = facedSincePost = false;
        }

        public void Begin(Decision decision)
        {
            if (!teleportedSincePost && decision.Link != null)
            {
                CrossLink(decision.Link, decision);
            }
            else if (!teleportedSincePost)
            {
                (EndLink, waitsAt) = (null, null);
                pushOffset = Destination - postedFrom;
                path = new Polyline(postedFrom, decision.Via, decision.Position);
                pathPosition = postedFrom;
            }
            startFacing = EndFacing ?? DefaultFacing;
            if (!facedSincePost) EndFacing = decision.Facing;
            startAim = endAim;
            endAim = decision.Aim;
            fraction = 0;
        }

        public void Advance(double toFraction)
        {
            Vector next = path.At(toFraction);
            walkedThisFrame += next - pathPosition;
            pathPosition = next;
            fraction = toFraction;
        }

        public void EndFrame(double seconds)
        {
            Velocity = walkedThisFrame * (1 / seconds);
            walkedThisFrame = default;
        }

        private void CrossLink(LinkProgress link, Decision decision)
        {
            Vector start = Destination;
            var line = new Polyline(start, decision.Via, decision.Position);
            IsNewLink = EndLink is not { Progress: < 1 } before || before.Id != link.Id || before.Kind != link.Kind ||
                before.Progress > link.Progress;
            startProgress = IsNewLink ? 0 : EndLink!.Progress;
            bool isWhole = IsNewLink && link.Id.Length > 0 && link.Progress >= 1;
            bool isTeleport = link.Kind == "teleport" || (isWhole && line.Length > TeleportRatio * path.Length);
            waitsAt = isTeleport && link.Progress < 1 ? waitsAt ?? start : null;
            (path, pathPosition, pushOffset, EndLink) = (line, start, default, link);
            if (isTeleport) StandAt(decision.Position);
        }

        private void StandAt(in Vector position)
        {
            path = new Polyline(position, Array.Empty<Vector>(), position);
            pathPosition = position;
            pushOffset = default;
        }
    }
}
