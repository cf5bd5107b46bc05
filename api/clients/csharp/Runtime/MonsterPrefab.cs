#nullable enable

using System;
using UnityEngine;

namespace Prowl
{
    /// <summary>A row of <see cref="ProwlWorld.Prefabs"/>.</summary>
    [Serializable]
    public sealed class MonsterPrefab
    {
        [Tooltip("The id of a monster that the service holds.")]
        public string Monster = "";

        public ProwlAgent? Prefab;
    }
}
