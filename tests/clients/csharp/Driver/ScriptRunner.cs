using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;

namespace Prowl.Tests
{
    /// <summary>Runs a script's steps in a world, through its public API.</summary>
    internal sealed class ScriptRunner
    {
        private readonly World world;
        private readonly Log log;
        private int errors;

        public ScriptRunner(World world, Log log)
        {
            this.world = world;
            this.log = log;
            world.Happened += e => log.Write(
                "event", new { e.Type, e.Source, e.Target, e.Name, e.Projectile, e.Amount, e.Position, e.Origin });
            world.TaskStarted += task => log.Write("task", new { Agent = task.Agent.Id, task.Name });
            world.LinkStarted += link => Write("link_started", link);
            world.LinkEnded += link => Write("link_ended", link);
            world.ProblemFound += problem => log.Write("problem", problem);
            world.Failed += error =>
            {
                log.Write("error", new { error.Code, error.Status, Body = error.BodyId, error.Message });
                errors++;
            };
        }

        public void Play(IEnumerable<Fields> steps)
        {
            foreach (Fields step in steps)
            {
                try
                {
                    RunStep(step);
                }
                catch (Exception refusal) when (refusal is ArgumentException or FormatException)
                {
                    log.Write("refused", refusal.Message);
                }
            }
        }

        private static T Set<T>(T body, Fields fields) where T : Body
        {
            if (fields.Has("position")) body.Position = fields.Vector("position");
            if (fields.Has("team")) body.Team = fields.Text("team");
            body.Hp = fields.Number("hp") ?? body.Hp;
            if (fields.Number("max_hp") is double maxHp) body.MaxHp = maxHp;
            body.Hidden = fields.Flag("hidden") ?? body.Hidden;
            body.Noise = fields.Number("noise") ?? body.Noise;
            body.Height = fields.Number("height") ?? body.Height;
            if (body is Target target)
            {
                target.Radius = fields.Number("radius") ?? target.Radius;
                if (fields.Has("velocity")) target.Velocity = fields.VectorOrNull("velocity");
            }
            if (body is not Agent agent) return body;
            if (fields.Has("facing")) agent.Facing = fields.Vector("facing");
            if (fields.Has("monster")) agent.Monster = fields.Text("monster");
            if (fields.Has("path")) agent.Path = fields.Text("path");
            if (fields.Has("target")) agent.ForcedTarget = fields.Text("target");
            return body;
        }

        private static Alarm AlarmOf(Fields step) => new()
        {
            Position = step.Vector("position"),
            Team = step.Text("team"),
            Target = step.Text("target"),
            Radius = step.Number("radius") ?? 0,
        };

        private static Shot ShotOf(Fields step) => new()
        {
            Id = step.Text("id"),
            Source = step.Text("source"),
            Team = step.Text("team"),
            Position = step.Vector("position"),
            Velocity = step.Vector("velocity"),
            Damage = step.Number("damage") ?? 0,
            Splash = step.Number("splash") ?? 0,
            Falloff = step.Text("falloff"),
            Life = step.Number("life"),
            ThroughWalls = step.Flag("through_walls") ?? false,
        };

        private static Obstacle ObstacleOf(Fields step)
        {
            Obstacle obstacle = step.Has("points")
                ? new Obstacle(step.Text("id"), step.List("points").Select(point => point.AsVector()))
                : new Obstacle(step.Text("id"), step.Vector("position"), step.Number("radius") ?? 0);
            (obstacle.SeeThrough, obstacle.OneWay) = (step.Flag("see_through") == true, step.Flag("one_way") == true);
            return obstacle;
        }

        private void Write(string type, LinkChange link) =>
            log.Write("link", new { type, Agent = link.Agent.Id, link.Id, link.Kind });

        private void RunStep(Fields step)
        {
            string id = step.Text("id");
            int errorsBefore = errors;
            Agent TheAgent() => (Agent)world.Find(id)!;
            Vector Position() => step.Vector("position");
            double Number(string name) => step.Number(name)!.Value;
            switch (step.Text("do"))
            {
                case "add_agent": world.Add(Set(new Agent(id, step.Text("monster"), Position()), step)); break;
                case "add_target": world.Add(Set(new Target(id, Position()), step)); break;
                case "set": Set(world.Find(id)!, step); break;
                case "remove": world.Remove(id); break;
                case "teleport" when world.Find(id) is Target target: target.Teleport(Position()); break;
                case "teleport": TheAgent().Teleport(Position()); break;
                case "hurt" when step.Has("origin"):
                    world.Find(id)!.Hurt(Number("amount"), step.Text("source"), step.Vector("origin"));
                    break;
                case "hurt": world.Find(id)!.Hurt(Number("amount"), step.Text("source")); break;
                case "finish_task": TheAgent().FinishTask(step.Flag("succeeded") ?? true); break;
                case "variable" when id.Length > 0: TheAgent().SetVariable(step.Text("name"), Number("value")); break;
                case "variable": world.SetVariable(step.Text("name"), Number("value")); break;
                case "noise": world.MakeNoise(Position(), step.Number("loudness") ?? 1); break;
                case "alarm": world.RaiseAlarm(AlarmOf(step)); break;
                case "fire": world.Fire(ShotOf(step)); break;
                case "clear_alarms": world.ClearAlarms(); break;
                case "door" when step.Flag("closed") == true: world.ClosedDoors.Add(id); break;
                case "door": world.ClosedDoors.Remove(id); break;
                case "lock" when step.Flag("locked") == true: world.LockedDoors.Add(id); break;
                case "lock": world.LockedDoors.Remove(id); break;
                case "add_obstacle": world.AddObstacle(ObstacleOf(step)); break;
                case "move_obstacle": world.Obstacles[id].Position = Position(); break;
                case "remove_obstacle": world.RemoveObstacle(id); break;
                case "pause": world.Paused = step.Flag("paused") == true; break;
                case "update": world.Update(Number("seconds")); break;
                case "sleep": Thread.Sleep(TimeSpan.FromSeconds(Number("seconds"))); break;
                case "settle": IdleUntil(() => !world.IsWaiting); break;
                case "await_error": IdleUntil(() => errors > errorsBefore); break;
                case "when": PlayOnNext(step.Text("type"), step.List("steps")); break;
                case "look": Look(); break;
                case "save": log.Write("saved", world.Save()); break;
                case "restore": world.Restore(step.Text("text")); break;
                default: throw new NotSupportedException($"there is no step \"{step.Text("do")}\"");
            }
        }

        private void IdleUntil(Func<bool> isDone)
        {
            while (!isDone())
            {
                Thread.Sleep(1);
                world.Update(0);
            }
        }

        private void PlayOnNext(string type, IEnumerable<Fields> steps)
        {
            void Handle(ProwlEvent tickEvent)
            {
                if (tickEvent.Type != type) return;
                world.Happened -= Handle;
                Play(steps);
            }
            world.Happened += Handle;
        }

        private void Look()
        {
            var projectiles = new List<Projectile>();
            world.GetProjectiles(projectiles);
            var agents = world.Agents.Select(agent => new
            {
                agent.Id,
                agent.Position,
                agent.Velocity,
                agent.Facing,
                agent.Hp,
                max_hp = agent.MaxHp,
                agent.Decision.Action,
                agent.Decision.State,
                agent.Decision.Task,
                link = agent.Link is { } link ? new { link.Id, link.Kind, progress = agent.LinkFraction } : null,
            });
            var targets = world.Targets.Select(target => new { target.Id, target.Hp });
            log.Write("look", new { agents, targets, projectiles });
        }
    }
}
