#nullable enable

using System;

namespace Prowl
{
    /// <summary>A body that the game moves, such as a player.</summary>
    public sealed partial class Target : Body
    {
        private Vector position;
        private Vector? velocity, facing;
        private Variable[] variables = Array.Empty<Variable>();
        private VelocityEstimator estimator = new();

        public Target(string id, Vector position) : base(id) => Position = position;

        public override Vector Position
        {
            get => position;
            set => position = Validate.Finite(value, "the position", Id);
        }

        /// <summary>The velocity to post. With null, it is estimated from how the target moves.</summary>
        public Vector? Velocity { get => velocity; set => velocity = Validate.Finite(value, "the velocity", Id); }

        /// <summary>The direction that the target faces. A companion needs it to keep its place.</summary>
        public Vector? Facing { get => facing; set => facing = Validate.Finite(value, "the facing", Id); }

        /// <summary>Returns 0 for a variable that was never set.</summary>
        public double GetVariable(string name) => Variable.ValueIn(variables, name) ?? 0;

        /// <summary>Sets a variable that brains read as <c>target.var.NAME</c>.</summary>
        public override void SetVariable(string name, double value) =>
            variables = Variable.With(variables, name, value);

        /// <summary>Moves the target without affecting its estimated velocity.</summary>
        public void Teleport(Vector to)
        {
            Position = to;
            estimator = new VelocityEstimator();
        }

        internal void MarkPosted(double secondsSincePost) =>
            estimator.MarkPosted(position, secondsSincePost, radius > 0 ? 2 * radius.Value : 1);

        internal TargetState ToWire()
        {
            TargetState state = SettingsToWire();
            (state.Id, state.Position, state.Hp, state.MaxHp) = (Id, position, Hp, OwnMaxHp);
            state.Velocity = velocity ?? estimator.Velocity;
            (state.Facing, state.Tags, state.Variables) = (facing, OwnTags, variables);
            return state;
        }

        internal void Restore(TargetState saved)
        {
            RestoreSettings(saved);
            (position, Hp, MaxHp) = (saved.Position, saved.Hp, saved.MaxHp);
            (facing, OwnTags, variables) = (saved.Facing, saved.Tags, saved.Variables);
            velocity = null;
            estimator = new VelocityEstimator(saved.Velocity);
        }
    }
}
