#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Prowl
{
    /// <summary>
    /// Keeps a core obstacle for each of a match's obstacle components. They are read once a tick, not on each frame.
    /// </summary>
    internal sealed class SceneObstacles
    {
        /// <summary>Marks the ids of a scene's obstacles and objects. The Godot addon uses the same mark.</summary>
        public const string Prefix = "scene:";

        /// <summary>So many UTF-16 units fit in an id, with the prefix and a number.</summary>
        private const int MaxNameLength = 32;

        private readonly ProwlWorld world;
        private readonly World core;
        private readonly Dictionary<ProwlObstacle, Member> members = new();
        private int lastNumber;

        public SceneObstacles(ProwlWorld world, World core) => (this.world, this.core) = (world, core);

        public void SyncFromScene()
        {
            if (JoinQueue.Obstacles.Count > 0) Admit();
            List<ProwlObstacle>? refused = null;
            foreach (KeyValuePair<ProwlObstacle, Member> each in members)
            {
                try
                {
                    Sync(each.Key, each.Value);
                }
                catch (ArgumentException fault)
                {
                    Debug.LogError($"Prowl: \"{each.Key.name}\" is disabled, since {fault.Message}", each.Key);
                    (refused ??= new List<ProwlObstacle>()).Add(each.Key);
                }
            }
            refused?.ForEach(component => component.enabled = false);
        }

        public void Remove(ProwlObstacle component)
        {
            if (members.Remove(component, out Member member)) core.RemoveObstacle(member.Id);
            component.Owner = null;
        }

        /// <summary>The scene says where its obstacles stand, so a save's copies of them are dropped.</summary>
        public void AfterRestore()
        {
            string[] ids = core.Obstacles.Keys.Where(id => id.StartsWith(Prefix, StringComparison.Ordinal)).ToArray();
            foreach (string id in ids) core.RemoveObstacle(id);
            foreach (Member member in members.Values) member.Pose = null;
        }

        /// <summary>The components wait for another match.</summary>
        public void End()
        {
            foreach (ProwlObstacle component in members.Keys.ToArray())
            {
                Remove(component);
                JoinQueue.Obstacles.Add(component);
            }
        }

        private void Admit()
        {
            foreach (ProwlObstacle component in JoinQueue.Obstacles
                .Where(each => JoinQueue.WorldOf(each, each.World) == world).ToArray())
            {
                JoinQueue.Obstacles.Remove(component);
                string name = string.Concat(component.name.Where(unit => !char.IsSurrogate(unit)).Take(MaxNameLength));
                members.Add(component, new Member(FormattableString.Invariant($"{Prefix}{name}#{++lastNumber}")));
                component.Owner = this;
            }
        }

        private void Sync(ProwlObstacle component, Member member)
        {
            Footprint footprint = component.ReadFootprint();
            Matrix4x4 pose = component.transform.localToWorldMatrix;
            if (member.Pose?.Equals(pose) != true || !footprint.IsSameAs(member.Footprint))
            {
                (member.Pose, member.Footprint) = (pose, footprint);
                core.RemoveObstacle(member.Id);
                member.Obstacle = footprint.ToObstacle(member.Id, component.transform, world);
                if (member.Obstacle != null) core.AddObstacle(member.Obstacle);
            }
            if (member.Obstacle == null) return;
            (member.Obstacle.SeeThrough, member.Obstacle.OneWay) = (component.SeeThrough, component.OneWay);
        }

        private sealed class Member
        {
            public readonly string Id;
            public Matrix4x4? Pose;
            public Footprint Footprint;
            public Obstacle? Obstacle;

            public Member(string id) => Id = id;
        }
    }
}
