#nullable enable

using System;
using System.Collections.Generic;

namespace Prowl
{
    /// <summary>A body that Prowl decides for.</summary>
    public sealed partial class Agent : Body
    {
        private string memory = "";
        private Outbox<Hit> hits = new(Coalesce.SumBySource);
        private Outbox<Variable> variables = new(Coalesce.LastByName);
        private Outbox<string> taskResult = new(Coalesce.Last);

        // The link whose start the game has been told of, but not its end.
        private LinkProgress? startedLink;

        public Agent(string id, string monster, Vector position) : base(id)
        {
            Monster = monster;
            Interpolator = new Interpolator(Validate.Finite(position, "the position", Id));
        }

        /// <summary>The decision for the step that the agent is walking.</summary>
        public Decision Decision { get; private set; } = Decision.Undecided;

        /// <summary>
        /// Set this when physics has moved the agent. The current step shifts with the agent, or is dropped after a
        /// long jump. On a link, setting it does nothing.
        /// </summary>
        public override Vector Position
        {
            get => Interpolator.Position;
            set => Interpolator.Push(Validate.Finite(value, "the position", Id));
        }

        /// <summary>A unit vector. Setting zero does nothing.</summary>
        public Vector Facing
        {
            get => Interpolator.Facing;
            set => Interpolator.Face(Validate.Finite(value, "the facing", Id));
        }

        /// <summary>The turret's direction, or null if the agent has no turret.</summary>
        public Vector? Aim => Interpolator.Aim;

        /// <summary>The agent's velocity in the last frame, for a game that moves the body itself.</summary>
        public Vector Velocity => Interpolator.Velocity;

        /// <summary>The link that the agent is crossing, or null. Its progress is that at the step's end.</summary>
        public LinkProgress? Link => Interpolator.EndLink;

        /// <summary>How much of <see cref="Link"/> the agent has crossed on this frame, from 0 to 1.</summary>
        public double LinkFraction => Interpolator.Progress;

        internal Interpolator Interpolator { get; private set; }

        /// <summary>Moves the agent, which then stands until a tick posted from the new position is answered.</summary>
        public void Teleport(Vector to) => Interpolator.Teleport(Validate.Finite(to, "the position", Id));

        /// <summary>Sets a variable that the agent's brain reads as <c>var.NAME</c>.</summary>
        public override void SetVariable(string name, double value) => variables.Add(Variable.Checked(name, value));

        /// <summary>Ends the running <c>perform</c>. Does nothing if the brain has already left that node.</summary>
        public void FinishTask(bool succeeded = true)
        {
            if (Decision.Task.Length > 0) taskResult.Add(succeeded ? "success" : "failure");
        }

        internal void MarkPosted()
        {
            Interpolator.MarkPosted();
            hits.MarkPosted();
            variables.MarkPosted();
            taskResult.MarkPosted();
        }

        internal AgentState ToWire()
        {
            string[] results = taskResult.All();
            AgentState state = SettingsToWire();
            (state.Id, state.Position, state.Hp, state.MaxHp) = (Id, Interpolator.Destination, Hp, OwnMaxHp);
            (state.Memory, state.Tags) = (memory, OwnTags);
            state.Facing = Interpolator.EndFacing;
            state.Hits = hits.All();
            state.Variables = variables.All();
            state.TaskResult = results.Length > 0 ? results[0] : "";
            return state;
        }

        internal void Restore(AgentState saved)
        {
            RestoreSettings(saved);
            (Hp, MaxHp, memory, OwnTags) = (saved.Hp, saved.MaxHp, saved.Memory, saved.Tags);
            Interpolator = new Interpolator(saved.Position);
            Interpolator.Face(saved.Facing ?? default);
            Decision = Decision.Undecided;
            hits.Reset(saved.Hits);
            variables.Reset(saved.Variables);
            taskResult.Reset(saved.TaskResult.Length > 0 ? new[] { saved.TaskResult } : Array.Empty<string>());
        }

        /// <summary>Removes a hit or a variable that the service refused. Returns whether it was found.</summary>
        internal bool Drop(object? refused) => hits.Drop(refused) || variables.Drop(refused);

        /// <summary>Returns whether the decision starts a task.</summary>
        internal bool ApplyDecision(Decision decision)
        {
            MonstersMaxHp = decision.MaxHp > 0 ? decision.MaxHp : null;
            if (Hp == null && decision.MaxHp > 0) InitializeHp(decision.MaxHp);
            // Once a result has been delivered, a task with the same name is a new task.
            bool isOtherTask = decision.Task != Decision.Task || taskResult.WasPosted;
            if (isOtherTask) taskResult.Clear();
            hits.MarkDelivered();
            variables.MarkDelivered();
            memory = decision.Memory;
            Interpolator.Begin(decision);
            Decision = decision;
            return isOtherTask && decision.Task.Length > 0;
        }

        /// <summary>Queues the end of the last crossing and the start of the next, once a step has begun.</summary>
        internal void ReportLinks(List<object> eventQueue)
        {
            if (Link != null && !Interpolator.IsNewLink) return;
            if (startedLink != null) eventQueue.Add(new LinkChange(this, startedLink, hasStarted: false));
            if (Link != null) eventQueue.Add(new LinkChange(this, Link, hasStarted: true));
            startedLink = Link;
        }

        private protected override void RecordHit(double amount, string source, Vector? origin) => hits.Add(
            new Hit { Source = source, Amount = amount, Position = origin ?? Host?.OriginOf(this, source) });

        private void InitializeHp(double full)
        {
            foreach (Hit hit in hits.All()) full = Math.Max(0, full - hit.Amount);
            Hp = full;
        }
    }
}
