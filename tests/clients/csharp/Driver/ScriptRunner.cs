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
            world.EffectStarted += change => Write("effect_started", change.Effect);
            world.EffectEnded += change => Write("effect_ended", change.Effect);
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
            body.Visibility = fields.Number("visibility") ?? body.Visibility;
            if (fields.Has("tags")) body.Tags = fields.Texts("tags");
            if (body is Target target)
            {
                if (fields.Has("facing")) target.Facing = fields.Vector("facing");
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
            Velocity = step.Has("velocity") ? step.Vector("velocity") : default,
            Damage = step.Number("damage") ?? 0,
            Splash = step.Number("splash") ?? 0,
            Falloff = step.Text("falloff"),
            Life = step.Number("life"),
            ThroughWalls = step.Flag("through_walls") ?? false,
            Heal = step.Number("heal") ?? 0,
            Affects = step.Text("affects"),
            LandsAt = step.Has("lands_at") ? step.Vector("lands_at") : null,
            Effects = !step.Has("effects") ? Array.Empty<PayloadEffect>() : step.List("effects").Select(EffectOf)
                .Select(each => new PayloadEffect { Name = each.Name, Seconds = each.Seconds, Speed = each.Speed })
                .ToArray(),
        };

        private static Effect EffectOf(Fields step) => new()
        {
            Name = step.Text("name"),
            Source = step.Text("source"),
            Seconds = step.Number("seconds") ?? 0,
            Speed = step.Number("speed") ?? 1,
            DamageDealt = step.Number("damage_dealt") ?? 1,
            DamageTaken = step.Number("damage_taken") ?? 1,
            HpPerSecond = step.Number("hp_per_second") ?? 0,
            Stun = step.Flag("stun") ?? false,
            Taunt = step.Flag("taunt") ?? false,
        };

        private static WorldObject ObjectOf(Fields step)
        {
            var made = new WorldObject(step.Text("id"), step.Vector("position"));
            if (step.Has("facing")) made.Facing = step.Vector("facing");
            if (step.Has("tags")) made.Tags = step.Texts("tags");
            if (!step.Has("variables")) return made;
            Fields variables = step.Object("variables");
            foreach (string name in variables.Names) made.SetVariable(name, variables.Number(name)!.Value);
            return made;
        }

        private static object EffectsOn(Body body) =>
            body.GetEffects().Select(effect => new { effect.Name, effect.Seconds, effect.Speed });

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

        private void Write(string type, Effect effect) =>
            log.Write("effect", new { type, effect.Target, effect.Name, effect.Source, effect.Seconds });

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
                case "hurt_exactly": world.Find(id)!.HurtExactly(Number("amount"), step.Text("source")); break;
                case "heal": world.Find(id)!.Heal(Number("amount")); break;
                case "add_effect": world.Find(id)!.AddEffect(EffectOf(step)); break;
                case "dispel": world.Find(id)!.Dispel(step.Text("name")); break;
                case "add_object": world.AddObject(ObjectOf(step)); break;
                case "move_object": world.Objects[id].Position = Position(); break;
                case "remove_object": world.RemoveObject(id); break;
                case "relation":
                    string[] teams = step.Texts("teams");
                    bool isKnown = Enum.TryParse(step.Text("stance"), ignoreCase: true, out Stance stance);
                    world.SetRelation(teams[0], teams[1], isKnown ? stance : (Stance)(-1));
                    break;
                case "finish_task": TheAgent().FinishTask(step.Flag("succeeded") ?? true); break;
                case "variable" when id.Length > 0:
                    world.Find(id)!.SetVariable(step.Text("name"), Number("value"));
                    break;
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
            var shots = new List<Projectile>();
            world.GetProjectiles(shots);
            var projectiles = shots.Select(shot => new
            {
                shot.Id,
                shot.Source,
                shot.Team,
                shot.Position,
                shot.Velocity,
                lob = shot.LandsAt == null ? null : new { lands_at = shot.LandsAt, shot.Seconds, shot.Splash },
            });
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
                agent.Decision.Suspicion,
                skill_position = agent.Decision.SkillPosition ?? default,
                skill_radius = agent.Decision.SkillRadius,
                agent.Team,
                effects = EffectsOn(agent),
                stunned = agent.IsStunned,
                speed_factor = agent.SpeedFactor,
                link = agent.Link is { } link ? new { link.Id, link.Kind, progress = agent.LinkFraction } : null,
            });
            var targets = world.Targets.Select(target => new
            {
                target.Id,
                target.Hp,
                effects = EffectsOn(target),
                stunned = target.IsStunned,
                speed_factor = target.SpeedFactor,
            });
            log.Write("look", new { agents, targets, projectiles });
        }
    }
}
