#nullable enable

using UnityEngine;

namespace Prowl
{
    /// <summary>An object, such as a grenade or a lever, which is posted for as long as this is enabled.</summary>
    [AddComponentMenu("Prowl/Prowl Object")]
    public sealed class ProwlObject : ProwlPickable
    {
        [Tooltip("Only needed with several worlds. Empty is the nearest ancestor's world, or else the scene's.")]
        public ProwlWorld? World;

        /// <summary>The scene's objects that this has joined.</summary>
        internal SceneObjects? Owner { get; set; }

        private void OnEnable() => JoinQueue.Objects.Add(this);

        private void OnDisable()
        {
            JoinQueue.Objects.Remove(this);
            Owner?.Remove(this);
        }
    }
}
