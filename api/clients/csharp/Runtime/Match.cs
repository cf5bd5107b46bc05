#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Events;

namespace Prowl
{
    /// <summary>Keeps a core world and a scene's components in sync.</summary>
    internal sealed class Match
    {
        private readonly SceneObstacles obstacles;
        private readonly SceneObjects objects;
        private readonly HashSet<string> warnedMonsters = new();
        private int restores;

        public Match(ProwlWorld owner, World core)
        {
            Owner = owner;
            Core = core;
            Registry = new BodyRegistry(core);
            obstacles = new SceneObstacles(owner, core);
            objects = new SceneObjects(owner, core);
            core.Moved += MoveTransforms;
            core.Posting += obstacles.SyncFromScene;
            core.Posting += objects.SyncFromScene;
            core.Happened += Dispatch;
            core.TaskStarted += task => Dispatch(task.Agent, events => events.Task, task);
            core.LinkStarted += change => Dispatch(change.Agent, events => events.LinkStarted, change);
            core.LinkEnded += change => Dispatch(change.Agent, events => events.LinkEnded, change);
            core.EffectStarted += change => ProwlEvents.Raise(MemberOf(change.Body)?.OnEffectStarted, change);
            core.EffectEnded += change => ProwlEvents.Raise(MemberOf(change.Body)?.OnEffectEnded, change);
            core.ProblemFound += Dispatch;
            core.Failed += Dispatch;
        }

        public ProwlWorld Owner { get; }
        public World Core { get; }
        public BodyRegistry Registry { get; }

        public void Update(float seconds)
        {
            SyncFromScene();
            Core.Paused = Owner.Paused || seconds == 0;
            Core.Update(seconds);
        }

        /// <summary>Overrules the scripts that have moved a carried agent during this frame.</summary>
        public void LateUpdate()
        {
            bool hasMoved = false;
            for (int i = 0; i < Core.Agents.Count; i++) hasMoved |= Core.Agents[i].Tag is ProwlAgent one && one.Carry();
            if (hasMoved) ProwlBody.SyncPhysics();
        }

        public string Save()
        {
            SyncFromScene();
            obstacles.SyncFromScene();
            objects.SyncFromScene();
            return Core.Save();
        }

        public void Restore(string saved)
        {
            JoinQueue.JoinAll();
            Core.Restore(saved);
            restores++;
            obstacles.AfterRestore();
            objects.AfterRestore();
            Owner.Map = Core.Map;
            Owner.Seed = Core.Seed;
            ProwlBody[] unsaved = Registry.All().Where(member => member.Joined is { IsInWorld: false }).ToArray();
            foreach (ProwlBody member in unsaved) member.LeaveForRestore();
            foreach (Body body in Core.Agents.Concat<Body>(Core.Targets).ToArray())
            {
                ProwlBody? member = Registry.Find(body.Id);
                bool isSameKind = member is ProwlAgent == body is Agent;
                if (member != null && isSameKind && body.IsInWorld) member.Resume(this, body);
            }
            foreach (Agent agent in Core.Agents.Where(agent => agent.Tag == null).ToArray())
            {
                GiveObject(new SavedAgent(this, agent, isSummoned: false));
            }
            RemoveBodiesWithNoObject();
        }

        public void End()
        {
            Core.Dispose();
            obstacles.End();
            objects.End();
            foreach (ProwlBody member in Registry.All()) member.DetachFromMatch();
        }

        private static ProwlBody? MemberOf(Body? body) => body?.Tag as ProwlBody;

        // Loops by index, since an interface's enumerator would allocate on every frame.
        private static void SyncFromScene(IReadOnlyList<Body> bodies)
        {
            for (int i = 0; i < bodies.Count;)
            {
                if (MemberOf(bodies[i])?.TrySyncFromScene() != false) i++;
            }
        }

        private void SyncFromScene()
        {
            JoinQueue.JoinAll();
            Core.Map = Owner.MapInUse;
            Core.Seed = Owner.Seed;
            Core.ApplyDamage = Owner.ApplyDamage;
            Core.FlyProjectiles = Owner.FlyProjectiles;
            SyncFromScene(Core.Agents);
            SyncFromScene(Core.Targets);
        }

        private void MoveTransforms()
        {
            for (int i = 0; i < Core.Agents.Count; i++) (Core.Agents[i].Tag as ProwlAgent)?.FollowStep();
        }

        private void GiveObject(SavedAgent agent)
        {
            ProwlAgent? prefab = Owner.Prefabs.Find(row => row.Monster == agent.Monster)?.Prefab;
            if (prefab == null)
            {
                ProwlEvents.Raise(Owner.OnSpawnNeeded, agent);
                return;
            }
            Transform parent = Owner.SpawnParent != null ? Owner.SpawnParent : Owner.transform;
            ProwlAgent made = UnityEngine.Object.Instantiate(prefab, agent.Position, prefab.transform.rotation, parent);
            made.World = Owner;
            // No pool knows of the object, and a restore can make another.
            if (made.WhenDespawned == DespawnAction.Deactivate) made.WhenDespawned = DespawnAction.Destroy;
            agent.GiveTo(made);
        }

        /// <summary>An agent that gets no object is removed, since it could attack unseen.</summary>
        private void Summon(Agent agent)
        {
            try
            {
                GiveObject(new SavedAgent(this, agent, isSummoned: true));
            }
            finally
            {
                bool isLeftOut = agent is { IsInWorld: true, Tag: null } && Core.Remove(agent.Id);
                if (isLeftOut && warnedMonsters.Add(agent.Monster))
                {
                    Debug.LogWarning(
                        $"Prowl: the summoned agent \"{agent.Id}\" is left out, since Prefabs has no " +
                        $"\"{agent.Monster}\", and OnSpawnNeeded gave it no object.", Owner);
                }
            }
        }

        private void RemoveBodiesWithNoObject()
        {
            string[] ids = Core.Agents.Concat<Body>(Core.Targets).Where(body => body.Tag == null)
                .Select(body => body.Id).ToArray();
            if (ids.Length == 0) return;
            foreach (string id in ids) Core.Remove(id);
            Debug.LogWarning(
                $"Prowl: these are in the save but have no object, so they are left out: {string.Join(", ", ids)}. " +
                "Make targets before Restore, and agents from Prefabs or in OnSpawnNeeded.", Owner);
        }

        // A listener may disable or destroy any component, which clears its body's Tag, so each Tag is read again. If a
        // listener restores a save, the event has been undone, and no further listener is called.
        private void Dispatch(ProwlEvent tickEvent)
        {
            if (tickEvent.Type == "respawn") (tickEvent.SourceBody?.Tag as ProwlAgent)?.Place();
            int before = restores;
            if (tickEvent is { Type: "spawn", TargetBody: Agent { IsInWorld: true } summoned }) Summon(summoned);
            if (restores == before) Owner.On.Raise(tickEvent);
            if (restores == before) (tickEvent.SourceBody?.Tag as ProwlAgent)?.On.Raise(tickEvent);
            if (restores != before) return;
            if (tickEvent.Type == "damage") ProwlEvents.Raise(MemberOf(tickEvent.TargetBody)?.OnHurt, tickEvent);
            if (tickEvent.Type == "heal") ProwlEvents.Raise(MemberOf(tickEvent.TargetBody)?.OnHealed, tickEvent);
            if (tickEvent.Type == "despawn") (tickEvent.SourceBody?.Tag as ProwlAgent)?.Despawn();
        }

        private void Dispatch<T>(Agent agent, Func<ProwlEvents, UnityEvent<T>> listenersIn, T item)
        {
            int before = restores;
            if (agent.IsInWorld) ProwlEvents.Raise(listenersIn(Owner.On), item);
            if (restores == before && agent.Tag is ProwlAgent member) ProwlEvents.Raise(listenersIn(member.On), item);
        }

        // A UnityEvent cannot say whether code listens to it, so problems and errors are always logged.
        private void Dispatch(Problem problem)
        {
            ProwlBody? member = Registry.Find(problem.Agent);
            Debug.LogWarning($"Prowl: {problem}", member != null ? member : Owner);
            ProwlEvents.Raise(Owner.OnProblem, problem);
        }

        private void Dispatch(ProwlException error)
        {
            ProwlBody? member = Registry.Find(error.BodyId);
            if (!error.IsRepeat) Debug.LogWarning($"Prowl: {error.Message}", member != null ? member : Owner);
            ProwlEvents.Raise(Owner.OnError, error);
        }
    }
}
