#nullable enable

using System;
using UnityEngine;

namespace Prowl
{
    /// <summary>A wall that follows its transform, for as long as this is enabled.</summary>
    [AddComponentMenu("Prowl/Prowl Obstacle")]
    public sealed class ProwlObstacle : MonoBehaviour
    {
        [Tooltip("Only needed with several worlds. Empty is the nearest ancestor's world, or else the scene's.")]
        public ProwlWorld? World;

        [Tooltip("A box, in place of the object's collider.")]
        public Vector3 Size;

        [Tooltip("A circle, in place of the object's collider.")]
        public float Radius;

        [Tooltip("The middle of the box or the circle.")]
        public Vector3 Center;

        [Tooltip("It stops feet, but not sight or shots.")]
        public bool SeeThrough;

        [Tooltip("It blocks nothing, but a platformer stands on its top.")]
        public bool OneWay;

        private Component? shapeSource;

        /// <summary>The scene's obstacles that this has joined.</summary>
        internal SceneObstacles? Owner { get; set; }

        internal Footprint ReadFootprint()
        {
            if (Radius != 0 || !Size.Equals(default(Vector3))) return new Footprint(Center, Size, Radius);
            if (shapeSource == null) shapeSource = Footprint.FindCollider(gameObject);
            return (shapeSource == null ? null : Footprint.Of(shapeSource)) ?? throw new ArgumentException(
                "it has no shape: give it a Size, a Radius, or a box, round, mesh or polygon collider");
        }

        private void OnEnable() => JoinQueue.Obstacles.Add(this);

        private void OnDisable()
        {
            JoinQueue.Obstacles.Remove(this);
            Owner?.Remove(this);
        }
    }
}
