#nullable enable

using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Prowl
{
    /// <summary>Maps ids to components. A disabled component keeps its id, so that a save can bring it back.</summary>
    internal sealed class BodyRegistry
    {
        private readonly World core;
        private readonly Dictionary<string, ProwlBody> members = new();

        // The last number used for each path, so that a thousand clones do not each count up from 1.
        private readonly Dictionary<string, int> lastNumbers = new();

        public BodyRegistry(World core) => this.core = core;

        public ProwlBody[] All() => members.Values.ToArray();

        public ProwlBody? Find(string id) => members.TryGetValue(id, out ProwlBody member) ? member : null;

        public void Add(string id, ProwlBody member) => members[id] = member;

        public void Remove(string id, ProwlBody member)
        {
            if (!ReferenceEquals(Find(id), member)) return;
            members.Remove(id);
            lastNumbers.Clear();
        }

        /// <summary>The object's path in the hierarchy, such as "Cave/Bat", or "Cave/Bat#2" if that is taken.</summary>
        public string NewId(Transform transform)
        {
            string path = HierarchyIds.BaseOf(transform);
            lastNumbers.TryGetValue(path, out int number);
            string id = HierarchyIds.Next(path, IsTaken, ref number);
            lastNumbers[path] = number;
            return id;
        }

        private bool IsTaken(string id) => members.ContainsKey(id) || core.Find(id) != null;
    }
}
