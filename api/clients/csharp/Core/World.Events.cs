#nullable enable

using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;

namespace Prowl
{
    // Events are queued until a reply has been fully applied, so that a handler may do anything to the world.
    public sealed partial class World
    {
        private readonly Action<string> log;
        private readonly List<object> eventQueue = new();
        private readonly List<Exception> exceptions = new();
        private HashSet<string> lastProblems = new();
        private string lastError = "";
        private bool hasWarnedOfSpawn;

        /// <summary>The damage event whose handlers are being called.</summary>
        private ProwlEvent? damage;

        /// <summary>
        /// Raised on each frame, after agents have moved and before any other event. Copy positions here.
        /// </summary>
        public event Action? Moved;

        /// <summary>Raised just before a snapshot is taken, as the last chance to change it.</summary>
        public event Action? Posting;

        /// <summary>Raised for every event, before the handlers for the event's own type.</summary>
        public event Action<ProwlEvent>? Happened;

        /// <summary>The source took a target.</summary>
        public event Action<ProwlEvent>? Spotted;

        /// <summary>The source dropped its target.</summary>
        public event Action<ProwlEvent>? Lost;

        /// <summary>The source started the skill that the event names.</summary>
        public event Action<ProwlEvent>? Skill;

        /// <summary>The source dealt the event's amount of damage to the target.</summary>
        public event Action<ProwlEvent>? Damage;

        /// <summary>The source gave the event's amount of HP to the target.</summary>
        public event Action<ProwlEvent>? Healed;

        /// <summary>The source summoned the target, which has joined the world. Give it a body here.</summary>
        public event Action<ProwlEvent>? Spawned;

        /// <summary>A shot was fired.</summary>
        public event Action<ProwlEvent>? Fired;

        /// <summary>A shot hit the target or a wall.</summary>
        public event Action<ProwlEvent>? Impact;

        public event Action<ProwlEvent>? Died;

        /// <summary>The source has been removed.</summary>
        public event Action<ProwlEvent>? Despawned;

        /// <summary>The source has regained its HP, and is back at its spawn point.</summary>
        public event Action<ProwlEvent>? Respawned;

        /// <summary>An <c>emit</c> node ran.</summary>
        public event Action<ProwlEvent>? Custom;

        /// <summary>The source waits at the closed door that the event names, until the game opens it.</summary>
        public event Action<ProwlEvent>? OpenDoor;

        public event Action<AgentTask>? TaskStarted;

        /// <summary>Raised as the step begins in which an agent steps onto a link.</summary>
        public event Action<LinkChange>? LinkStarted;

        /// <summary>Raised as an agent's first step after a link begins.</summary>
        public event Action<LinkChange>? LinkEnded;

        /// <summary>A body has gained an effect. One that is renewed does not start again.</summary>
        public event Action<EffectChange>? EffectStarted;

        /// <summary>An effect has run out, or was dispelled.</summary>
        public event Action<EffectChange>? EffectEnded;

        /// <summary>Raised when a problem first appears, and not again while it lasts.</summary>
        public event Action<Problem>? ProblemFound;

        /// <summary>A tick failed. The world retries by itself.</summary>
        public event Action<ProwlException>? Failed;

        private void QueueError(ProwlException error)
        {
            error.IsRepeat = error.Message == lastError;
            lastError = error.Message;
            eventQueue.Add(error);
        }

        private void QueueProblems(Problem[] problems)
        {
            HashSet<string> before = lastProblems;
            lastProblems = new HashSet<string>();
            lastError = "";
            foreach (Problem problem in problems)
            {
                string key = $"{problem.Agent}\0{problem.Code}\0{problem.Detail}";
                if (lastProblems.Add(key) && !before.Contains(key)) eventQueue.Add(problem);
            }
        }

        /// <summary>Discards queued events, which describe a state that has been replaced.</summary>
        private void ClearEventQueue()
        {
            eventQueue.Clear();
            lastProblems.Clear();
            damage = null;
        }

        private void DispatchEvents()
        {
            Call(Moved);
            for (int i = 0; i < eventQueue.Count; i++) Dispatch(eventQueue[i]);
            eventQueue.Clear();
        }

        private void Dispatch(object item)
        {
            switch (item)
            {
                case ProwlEvent tickEvent:
                    damage = tickEvent.Type == "damage" ? tickEvent : null;
                    if (tickEvent.Type == "spawn" && Spawned == null && Happened == null) WarnOfSpawn(tickEvent);
                    Call(Happened, tickEvent);
                    if (eventQueue.Count > 0) Call(HandlersOf(tickEvent.Type), tickEvent);
                    damage = null;
                    break;
                case AgentTask task:
                    Call(TaskStarted, task);
                    break;
                case LinkChange change:
                    Call(change.HasStarted ? LinkStarted : LinkEnded, change);
                    break;
                case EffectChange change:
                    Call(change.HasStarted ? EffectStarted : EffectEnded, change);
                    break;
                case Problem problem:
                    if (ProblemFound == null) Call(log, $"Prowl: {problem}");
                    Call(ProblemFound, problem);
                    break;
                case ProwlException error:
                    if (Failed == null && !error.IsRepeat) Call(log, $"Prowl: {error.Message}");
                    Call(Failed, error);
                    break;
            }
        }

        private void WarnOfSpawn(ProwlEvent spawn)
        {
            if (hasWarnedOfSpawn) return;
            hasWarnedOfSpawn = true;
            Call(log, $"Prowl: \"{spawn.Source}\" summoned a \"{spawn.Name}\". Give it a body in World.Spawned.");
        }

        private Action<ProwlEvent>? HandlersOf(string type) => type switch
        {
            "spotted" => Spotted,
            "lost" => Lost,
            "skill" => Skill,
            "damage" => Damage,
            "heal" => Healed,
            "spawn" => Spawned,
            "fire" => Fired,
            "impact" => Impact,
            "died" => Died,
            "despawn" => Despawned,
            "respawn" => Respawned,
            "custom" => Custom,
            "open_door" => OpenDoor,
            _ => null,
        };

        private void Call(Action? handlers)
        {
            try
            {
                handlers?.Invoke();
            }
            catch (Exception fault)
            {
                exceptions.Add(fault);
            }
        }

        /// <summary>Calls each handler separately, so that an exception in one does not skip the rest.</summary>
        private void Call<T>(Action<T>? handlers, T item)
        {
            foreach (Delegate handler in handlers?.GetInvocationList() ?? Array.Empty<Delegate>())
            {
                try
                {
                    ((Action<T>)handler)(item);
                }
                catch (Exception fault)
                {
                    exceptions.Add(fault);
                }
            }
        }

        private void RethrowHandlerExceptions()
        {
            if (exceptions.Count == 0) return;
            Exception fault = exceptions.Count == 1 ? exceptions[0] : new AggregateException(exceptions);
            exceptions.Clear();
            ExceptionDispatchInfo.Capture(fault).Throw();
        }
    }
}
