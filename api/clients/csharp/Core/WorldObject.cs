#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Prowl
{
    /// <summary>A thing that brains can pick and that is no body, such as a grenade or a map's guard post.</summary>
    public sealed class WorldObject
    {
        private Vector position;
        private Vector? facing;
        private string[] tags = Array.Empty<string>();
        private Variable[] variables = Array.Empty<Variable>();

        public WorldObject(string id, Vector position)
        {
            Id = Validate.Id(id);
            Position = position;
        }

        /// <summary>Unique among a world's objects.</summary>
        public string Id { get; }

        public Vector Position { get => position; set => position = Validate.Finite(value, "the position", Id); }

        /// <summary>The direction that an agent faces while it waits here.</summary>
        public Vector? Facing { get => facing; set => facing = Validate.Finite(value, "the facing", Id); }

        /// <summary>Words that <c>tagged()</c> tests for. The list that you set is copied.</summary>
        public IReadOnlyList<string> Tags { get => tags; set => tags = Validate.Tags(value, tags, Id); }

        public IEnumerable<string> VariableNames => variables.Select(variable => variable.Name);

        /// <summary>Returns 0 for a variable that was never set.</summary>
        public double GetVariable(string name) => Variable.ValueIn(variables, name) ?? 0;

        /// <summary>Sets a variable that brains read as <c>it.var.NAME</c>.</summary>
        public void SetVariable(string name, double value) => variables = Variable.With(variables, name, value);

        internal ObjectState ToWire() =>
            new() { Id = Id, Position = position, Facing = facing, Tags = tags, Variables = variables };

        internal WorldObject Restore(ObjectState saved)
        {
            (position, facing, tags, variables) = (saved.Position, saved.Facing, saved.Tags, saved.Variables);
            return this;
        }
    }
}
