#nullable enable

using System;
using System.Collections.Generic;

namespace Prowl
{
    // The tick loop is pipelined: while the agents walk one reply's step, the next tick's request is in flight.
    public sealed partial class World
    {
        private readonly double interval, timeout;
        private readonly Endpoint endpoint;
        private readonly TickScheduler scheduler = new();
        private TickRequest? request;
        private Reply? step;
        private double stepSeconds, stepElapsed, retryAt, secondsSincePost;
        private int failures;
        private bool isUpdating, isDisposed;

        /// <summary>True from a post until its reply has come, retries included.</summary>
        public bool IsWaiting => request != null ? request.Reply == null : failures > 0;

        /// <summary>
        /// Advances by that much game time, and calls the handlers. It never waits for the network. An exception from a
        /// handler is rethrown here, after all the other handlers have been called.
        /// </summary>
        public void Update(double seconds)
        {
            Validate.NotNegative(seconds, "a frame's seconds");
            if (isUpdating) throw new InvalidOperationException("a handler must not call Update");
            bool runs = !Paused && !isDisposed;
            if (runs) Play(seconds);
            if (seconds > 0)
            {
                foreach (Agent agent in agents) agent.Interpolator.EndFrame(seconds);
            }
            Affected.Report(eventQueue);
            isUpdating = true;
            DispatchEvents();
            bool isDue = runs && request == null && TickScheduler.Now >= retryAt;
            if (isDue && !isDisposed) Call(Posting);
            isUpdating = false;
            if (isDue && !isDisposed) Post();
            RethrowHandlerExceptions();
        }

        /// <summary>Cancels the pending tick, and posts no more.</summary>
        public void Dispose()
        {
            CancelTick();
            isDisposed = true;
        }

        private void CancelTick()
        {
            request?.Dispose();
            request = null;
            step = null;
            retryAt = failures = 0;
            ClearEventQueue();
        }

        private void Post()
        {
            foreach (Agent agent in agents) agent.MarkPosted();
            foreach (Target target in targets) target.MarkPosted(secondsSincePost);
            secondsSincePost = 0;
            foreach (Body body in bodies.Values) body.AddedSincePost = false;
            shared.MarkPosted();
            Affected.MarkPosted();
            Snapshot snapshot = TakeSnapshot(scheduler.Dt(interval));
            snapshot.Explain = Explain;
            request = new TickRequest(endpoint, snapshot, agents.ToArray(), timeout);
        }

        private void Play(double seconds)
        {
            secondsSincePost += seconds;
            if (request is { Reply: null }) PollRequest(request, seconds);
            double left = Advance(seconds);
            if (request?.Reply == null || (step != null && stepElapsed < stepSeconds)) return;
            Apply(request, request.Reply);
            Advance(left);
        }

        private void PollRequest(TickRequest pending, double seconds)
        {
            pending.Poll(seconds);
            if (pending.Error != null)
            {
                Fail(pending, pending.Error);
            }
            else if (pending.Reply != null)
            {
                failures = 0;
                scheduler.RecordRoundTrip(pending.Age, seconds);
            }
        }

        private void Fail(TickRequest failed, ProwlException error)
        {
            failed.Dispose();
            request = null;
            // An item that the service refuses would otherwise fail every tick from now on.
            bool hasDropped = false;
            foreach (Problem fault in error.Faults)
            {
                var pointer = new SnapshotPointer(failed.Snapshot, fault.Pointer);
                hasDropped |= pointer.AgentIndex < 0
                    ? shared.Drop(pointer.Item) || obstacles.Drop(pointer.Item) || Affected.Drop(pointer.Item)
                    : failed.Agents[pointer.AgentIndex].Drop(pointer.Item);
            }
            failures = hasDropped ? 1 : failures + 1;
            retryAt = TickScheduler.Now + scheduler.RetryDelay(failures, error.RetryAfter);
            QueueError(error);
        }

        /// <summary>Returns the seconds that are left over after the step ends.</summary>
        private double Advance(double seconds)
        {
            if (step == null) return seconds;
            double left = Math.Max(0, stepElapsed + seconds - stepSeconds);
            stepElapsed = Math.Min(stepElapsed + seconds, stepSeconds);
            double fraction = stepElapsed / stepSeconds;
            foreach (Agent agent in agents) agent.Interpolator.Advance(fraction);
            return left;
        }

        private void Apply(TickRequest answered, Reply reply)
        {
            answered.Dispose();
            request = null;
            step = reply;
            stepSeconds = answered.Snapshot.Dt;
            stepElapsed = 0;
            shared.CarryOver(reply, FlyProjectiles);
            Affected.CarryOver(reply.Effects, this);
            var tasks = new List<AgentTask>();
            for (int i = 0; i < answered.Agents.Length; i++)
            {
                Agent agent = answered.Agents[i];
                if (!agent.IsInWorld) continue;
                if (agent.ApplyDecision(reply.Agents[i])) tasks.Add(new AgentTask(agent, agent.Decision.Task));
                agent.ReportLinks(eventQueue);
            }
            QueueProblems(reply.Problems);
            foreach (ProwlEvent tickEvent in reply.Events)
            {
                tickEvent.SourceBody = Find(tickEvent.Source);
                tickEvent.TargetBody = Find(tickEvent.Target);
            }
            foreach (ProwlEvent tickEvent in reply.Events) Apply(tickEvent);
            eventQueue.AddRange(tasks);
        }

        private void Apply(ProwlEvent tickEvent)
        {
            Agent? decided = tickEvent.SourceBody is Agent { AddedSincePost: false } agent ? agent : null;
            double amount = Math.Max(0, tickEvent.Amount);
            switch (tickEvent.Type)
            {
                case "died" or "despawn" or "respawn" or "spawn" when decided == null:
                case "spawn" when Find(tickEvent.Target) != null:
                case "damage" or "heal" when tickEvent.TargetBody is { AddedSincePost: true }:
                    return;
                case "damage" when ApplyDamage:
                    tickEvent.TargetBody?.HurtExactly(amount, tickEvent.Source, tickEvent.Origin);
                    break;
                case "heal" when ApplyDamage:
                    tickEvent.TargetBody?.Heal(amount);
                    break;
                case "spawn":
                    tickEvent.TargetBody =
                        Add(new Agent(tickEvent.Target, tickEvent.Name, tickEvent.Position) { Team = decided!.Team });
                    break;
                case "despawn":
                    Remove(tickEvent.Source);
                    break;
                case "respawn":
                    decided!.Hp = tickEvent.Amount;
                    decided.Teleport(tickEvent.Position);
                    break;
            }
            eventQueue.Add(tickEvent);
        }
    }
}
