#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Prowl
{
    /// <summary>
    /// Keeps a core object for each of a match's object components. They are read once a tick, not on each frame.
    /// </summary>
    internal sealed class SceneObjects
    {
        private const string Prefix = SceneObstacles.Prefix;

        private readonly ProwlWorld world;
        private readonly World core;
        private readonly Dictionary<ProwlObject, string> ids = new();
        private readonly HashSet<string> takenIds = new();

        public SceneObjects(ProwlWorld world, World core) => (this.world, this.core) = (world, core);

        public void SyncFromScene()
        {
            if (JoinQueue.Objects.Count > 0) Admit();
            List<ProwlObject>? refused = null;
            foreach ((ProwlObject component, string id) in ids)
            {
                try
                {
                    core.RemoveObject(id);
                    core.AddObject(component.ToObject(id, world));
                }
                catch (ArgumentException fault)
                {
                    Debug.LogError($"Prowl: \"{component.name}\" is disabled, since {fault.Message}", component);
                    (refused ??= new List<ProwlObject>()).Add(component);
                }
            }
            refused?.ForEach(component => component.enabled = false);
        }

        public void Remove(ProwlObject component)
        {
            if (ids.Remove(component, out string id) && takenIds.Remove(id)) core.RemoveObject(id);
            component.Owner = null;
        }

        /// <summary>
        /// Components get their saved tags and variables. The scene says which of its objects there are, and where.
        /// </summary>
        public void AfterRestore()
        {
            Admit();
            foreach ((ProwlObject component, string id) in ids)
            {
                if (!core.Objects.TryGetValue(id, out WorldObject saved)) continue;
                component.Tags = saved.Tags.ToArray();
                component.Variables.Clear();
                foreach (string name in saved.VariableNames) component.SetVariable(name, saved.GetVariable(name));
            }
            string[] own = core.Objects.Keys.Where(id => id.StartsWith(Prefix, StringComparison.Ordinal)).ToArray();
            foreach (string id in own) core.RemoveObject(id);
        }

        /// <summary>The components wait for another match.</summary>
        public void End()
        {
            foreach (ProwlObject component in ids.Keys.ToArray())
            {
                Remove(component);
                JoinQueue.Objects.Add(component);
            }
        }

        private void Admit()
        {
            // In order of position, so that objects with the same name get the same ids on each load.
            foreach (ProwlObject component in JoinQueue.Objects
                .Where(each => JoinQueue.WorldOf(each, each.World) == world).OrderBy(JoinQueue.PositionOf).ToArray())
            {
                JoinQueue.Objects.Remove(component);
                string id = Prefix + component.NextId(candidate => takenIds.Contains(Prefix + candidate));
                ids.Add(component, id);
                takenIds.Add(id);
                component.Owner = this;
            }
        }
    }
}
