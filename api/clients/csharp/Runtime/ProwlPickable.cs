#nullable enable

using System;
using System.Collections.Generic;
using UnityEngine;

namespace Prowl
{
    /// <summary>The base of the object and marker components: a thing that brains can pick.</summary>
    public abstract class ProwlPickable : MonoBehaviour
    {
        [Tooltip("Empty is the object's path in the hierarchy.")]
        public string Id = "";

        [Tooltip("Words that a brain tests for with tagged().")]
        public string[] Tags = Array.Empty<string>();

        [Tooltip("Numbers that a brain reads as it.var.NAME.")]
        public List<NamedValue> Variables = new();

        [Tooltip("Whoever waits here faces along the forward axis, or in 2D the right axis.")]
        public bool HasFacing;

        public void SetVariable(string variable, double value)
        {
            NamedValue? row = Variables.FindLast(each => each.Name == variable);
            if (row == null) Variables.Add(new NamedValue { Name = variable, Value = value });
            else row.Value = value;
        }

        /// <summary>Its <see cref="Id"/> or its path, with a number if that is taken.</summary>
        public string NextId(Func<string, bool> isTaken)
        {
            int number = 0;
            string wanted = string.IsNullOrEmpty(Id) ? HierarchyIds.BaseOf(transform) : Id;
            return HierarchyIds.Next(wanted, isTaken, ref number);
        }

        /// <summary>The component as it is now, for the core.</summary>
        /// <exception cref="ArgumentException">A field is wrong.</exception>
        public WorldObject ToObject(string id, ProwlWorld world)
        {
            var made = new WorldObject(id, world.ToProwl(transform.position)) { Tags = TagList.Filled(Tags) };
            if (HasFacing) made.Facing = world.FacingOf(transform);
            foreach (NamedValue row in Variables)
            {
                if (!string.IsNullOrEmpty(row.Name)) made.SetVariable(row.Name, row.Value);
            }
            return made;
        }
    }
}
