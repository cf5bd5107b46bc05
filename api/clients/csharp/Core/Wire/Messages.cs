// Generated from api/openapi.yaml by `make generate`. Do not edit.
#nullable enable

using System;

namespace Prowl
{
    /// <summary>
    /// The world at the start of a tick.
    /// </summary>
    internal sealed partial class Snapshot
    {
        internal string Map = "";
        internal double Dt;
        internal long Seed;
        internal AgentState[] Agents = Array.Empty<AgentState>();
        internal TargetState[] Targets = Array.Empty<TargetState>();
        internal Noise[] Noises = Array.Empty<Noise>();
        internal string[] ClosedDoors = Array.Empty<string>();
        internal Variable[] Variables = Array.Empty<Variable>();
        internal bool Explain;
        internal Alarm[] Alarms = Array.Empty<Alarm>();
        internal Shot[] Projectiles = Array.Empty<Shot>();
        internal ObstacleState[] Obstacles = Array.Empty<ObstacleState>();
        internal string[] LockedDoors = Array.Empty<string>();
        internal ObjectState[] Objects = Array.Empty<ObjectState>();
        internal Relation[] Relations = Array.Empty<Relation>();
        internal Effect[] Effects = Array.Empty<Effect>();

        internal static Snapshot Read(JsonReader json)
        {
            var result = new Snapshot();
            bool hasMap = false;
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "map":
                        result.Map = json.Text();
                        hasMap = true;
                        break;
                    case "seed":
                        result.Seed = json.Integer();
                        break;
                    case "agents":
                        result.Agents = json.List(item => AgentState.Read(item));
                        break;
                    case "targets":
                        result.Targets = json.List(item => TargetState.Read(item));
                        break;
                    case "noises":
                        result.Noises = json.List(item => Noise.Read(item));
                        break;
                    case "closed_doors":
                        result.ClosedDoors = json.List(item => item.Text());
                        break;
                    case "variables":
                        result.Variables = json.List(item => Variable.Read(item));
                        break;
                    case "alarms":
                        result.Alarms = json.List(item => Alarm.Read(item));
                        break;
                    case "projectiles":
                        result.Projectiles = json.List(item => Shot.Read(item));
                        break;
                    case "obstacles":
                        result.Obstacles = json.List(item => ObstacleState.Read(item));
                        break;
                    case "locked_doors":
                        result.LockedDoors = json.List(item => item.Text());
                        break;
                    case "objects":
                        result.Objects = json.List(item => ObjectState.Read(item));
                        break;
                    case "relations":
                        result.Relations = json.List(item => Relation.Read(item));
                        break;
                    case "effects":
                        result.Effects = json.List(item => Effect.Read(item));
                        break;
                }
            }
            if (!hasMap) throw json.Missing("map");
            return result;
        }

        internal void Write(JsonWriter json)
        {
            json.Text("map", Map);
            json.Number("dt", Dt);
            json.Integer("seed", Seed);
            json.List("agents", Agents, (list, item) =>
                list.Object(JsonWriter.Item, item, (fields, value) => value.Write(fields)));
            json.List("targets", Targets, (list, item) =>
                list.Object(JsonWriter.Item, item, (fields, value) => value.Write(fields)));
            json.List("noises", Noises, (list, item) =>
                list.Object(JsonWriter.Item, item, (fields, value) => value.Write(fields)));
            json.List("closed_doors", ClosedDoors, (list, item) =>
                list.Text(JsonWriter.Item, item));
            json.List("variables", Variables, (list, item) =>
                list.Object(JsonWriter.Item, item, (fields, value) => value.Write(fields)));
            json.Flag("explain", Explain);
            json.List("alarms", Alarms, (list, item) =>
                list.Object(JsonWriter.Item, item, (fields, value) => value.Write(fields)));
            json.List("projectiles", Projectiles, (list, item) =>
                list.Object(JsonWriter.Item, item, (fields, value) => value.Write(fields)));
            json.List("obstacles", Obstacles, (list, item) =>
                list.Object(JsonWriter.Item, item, (fields, value) => value.Write(fields)));
            json.List("locked_doors", LockedDoors, (list, item) =>
                list.Text(JsonWriter.Item, item));
            json.List("objects", Objects, (list, item) =>
                list.Object(JsonWriter.Item, item, (fields, value) => value.Write(fields)));
            json.List("relations", Relations, (list, item) =>
                list.Object(JsonWriter.Item, item, (fields, value) => value.Write(fields)));
            json.List("effects", Effects, (list, item) =>
                list.Object(JsonWriter.Item, item, (fields, value) => value.Write(fields)));
        }

        internal byte[] ToJson() => JsonWriter.Write(this, (json, snapshot) => snapshot.Write(json));
    }

    /// <summary>
    /// A body that the game moves, such as a player.
    /// </summary>
    internal sealed partial class TargetState
    {
        internal string Id = "";
        internal Vector Position;
        internal double? Hp;
        internal double? MaxHp;
        internal string Team = "";
        internal bool Hidden;
        internal Vector? Velocity;
        internal double Noise;
        internal double? Radius;
        internal double? Height;
        internal string[] Tags = Array.Empty<string>();
        internal double? Visibility;
        internal Vector? Facing;
        internal Variable[] Variables = Array.Empty<Variable>();

        internal static TargetState Read(JsonReader json)
        {
            var result = new TargetState();
            bool hasId = false;
            bool hasPosition = false;
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "id":
                        result.Id = json.Text();
                        hasId = true;
                        break;
                    case "position":
                        result.Position = json.Vector();
                        hasPosition = true;
                        break;
                    case "hp":
                        result.Hp = json.Number();
                        break;
                    case "max_hp":
                        result.MaxHp = json.Number();
                        break;
                    case "team":
                        result.Team = json.Text();
                        break;
                    case "hidden":
                        result.Hidden = json.Flag();
                        break;
                    case "velocity":
                        result.Velocity = json.Vector();
                        break;
                    case "noise":
                        result.Noise = json.Number();
                        break;
                    case "radius":
                        result.Radius = json.Number();
                        break;
                    case "height":
                        result.Height = json.Number();
                        break;
                    case "tags":
                        result.Tags = json.List(item => item.Text());
                        break;
                    case "visibility":
                        result.Visibility = json.Number();
                        break;
                    case "facing":
                        result.Facing = json.Vector();
                        break;
                    case "variables":
                        result.Variables = json.List(item => Variable.Read(item));
                        break;
                }
            }
            if (!hasId) throw json.Missing("id");
            if (!hasPosition) throw json.Missing("position");
            return result;
        }

        internal void Write(JsonWriter json)
        {
            json.Text("id", Id);
            json.Vector("position", Position);
            if (Hp is double givenHp) json.Number("hp", givenHp);
            if (MaxHp is double givenMaxHp) json.Number("max_hp", givenMaxHp);
            json.Text("team", Team);
            json.Flag("hidden", Hidden);
            if (Velocity is Vector givenVelocity) json.Vector("velocity", givenVelocity);
            if (Noise != 0) json.Number("noise", Noise);
            if (Radius is double givenRadius) json.Number("radius", givenRadius);
            if (Height is double givenHeight) json.Number("height", givenHeight);
            json.List("tags", Tags, (list, item) =>
                list.Text(JsonWriter.Item, item));
            if (Visibility is double givenVisibility) json.Number("visibility", givenVisibility);
            if (Facing is Vector givenFacing) json.Vector("facing", givenFacing);
            json.List("variables", Variables, (list, item) =>
                list.Object(JsonWriter.Item, item, (fields, value) => value.Write(fields)));
        }
    }

    /// <summary>
    /// A body that Prowl decides for.
    /// </summary>
    internal sealed partial class AgentState
    {
        internal string Id = "";
        internal Vector Position;
        internal double? Hp;
        internal double? MaxHp;
        internal string Team = "";
        internal bool Hidden;
        internal double Noise;
        internal string Monster = "";
        internal string Memory = "";
        internal Vector? Facing;
        internal string Path = "";
        internal string ForcedTarget = "";
        internal Hit[] Hits = Array.Empty<Hit>();
        internal Variable[] Variables = Array.Empty<Variable>();
        internal string TaskResult = "";
        internal double? Height;
        internal string[] Tags = Array.Empty<string>();
        internal double? Visibility;

        internal static AgentState Read(JsonReader json)
        {
            var result = new AgentState();
            bool hasId = false;
            bool hasPosition = false;
            bool hasMonster = false;
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "id":
                        result.Id = json.Text();
                        hasId = true;
                        break;
                    case "position":
                        result.Position = json.Vector();
                        hasPosition = true;
                        break;
                    case "hp":
                        result.Hp = json.Number();
                        break;
                    case "max_hp":
                        result.MaxHp = json.Number();
                        break;
                    case "team":
                        result.Team = json.Text();
                        break;
                    case "hidden":
                        result.Hidden = json.Flag();
                        break;
                    case "noise":
                        result.Noise = json.Number();
                        break;
                    case "monster":
                        result.Monster = json.Text();
                        hasMonster = true;
                        break;
                    case "memory":
                        result.Memory = json.Text();
                        break;
                    case "facing":
                        result.Facing = json.Vector();
                        break;
                    case "path":
                        result.Path = json.Text();
                        break;
                    case "target":
                        result.ForcedTarget = json.Text();
                        break;
                    case "hits":
                        result.Hits = json.List(item => Hit.Read(item));
                        break;
                    case "variables":
                        result.Variables = json.List(item => Variable.Read(item));
                        break;
                    case "task_result":
                        result.TaskResult = json.TaskResult();
                        break;
                    case "height":
                        result.Height = json.Number();
                        break;
                    case "tags":
                        result.Tags = json.List(item => item.Text());
                        break;
                    case "visibility":
                        result.Visibility = json.Number();
                        break;
                }
            }
            if (!hasId) throw json.Missing("id");
            if (!hasPosition) throw json.Missing("position");
            if (!hasMonster) throw json.Missing("monster");
            return result;
        }

        internal void Write(JsonWriter json)
        {
            json.Text("id", Id);
            json.Vector("position", Position);
            if (Hp is double givenHp) json.Number("hp", givenHp);
            if (MaxHp is double givenMaxHp) json.Number("max_hp", givenMaxHp);
            json.Text("team", Team);
            json.Flag("hidden", Hidden);
            if (Noise != 0) json.Number("noise", Noise);
            json.Text("monster", Monster);
            json.Text("memory", Memory);
            if (Facing is Vector givenFacing) json.Vector("facing", givenFacing);
            json.Text("path", Path);
            json.Text("target", ForcedTarget);
            json.List("hits", Hits, (list, item) =>
                list.Object(JsonWriter.Item, item, (fields, value) => value.Write(fields)));
            json.List("variables", Variables, (list, item) =>
                list.Object(JsonWriter.Item, item, (fields, value) => value.Write(fields)));
            json.Text("task_result", TaskResult);
            if (Height is double givenHeight) json.Number("height", givenHeight);
            json.List("tags", Tags, (list, item) =>
                list.Text(JsonWriter.Item, item));
            if (Visibility is double givenVisibility) json.Number("visibility", givenVisibility);
        }
    }

    /// <summary>
    /// Damage that an agent has taken.
    /// </summary>
    internal sealed partial class Hit
    {
        internal string Source = "";
        internal double Amount;
        internal Vector? Position;

        internal static Hit Read(JsonReader json)
        {
            var result = new Hit();
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "source":
                        result.Source = json.Text();
                        break;
                    case "amount":
                        result.Amount = json.Number();
                        break;
                    case "position":
                        result.Position = json.Vector();
                        break;
                }
            }
            return result;
        }

        internal void Write(JsonWriter json)
        {
            json.Text("source", Source);
            json.Number("amount", Amount);
            if (Position is Vector givenPosition) json.Vector("position", givenPosition);
        }
    }

    /// <summary>
    /// A sound that is heard on one tick.
    /// </summary>
    internal sealed partial class Noise
    {
        internal Vector Position;
        internal double Loudness = 1;

        internal static Noise Read(JsonReader json)
        {
            var result = new Noise();
            bool hasPosition = false;
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "position":
                        result.Position = json.Vector();
                        hasPosition = true;
                        break;
                    case "loudness":
                        result.Loudness = json.Number();
                        break;
                }
            }
            if (!hasPosition) throw json.Missing("position");
            return result;
        }

        internal void Write(JsonWriter json)
        {
            json.Vector("position", Position);
            json.Number("loudness", Loudness);
        }
    }

    /// <summary>
    /// A thing that a brain can pick, such as a grenade or a lever. It blocks nothing.
    /// </summary>
    internal sealed partial class ObjectState
    {
        internal string Id = "";
        internal Vector Position;
        internal Vector? Facing;
        internal string[] Tags = Array.Empty<string>();
        internal Variable[] Variables = Array.Empty<Variable>();

        internal static ObjectState Read(JsonReader json)
        {
            var result = new ObjectState();
            bool hasId = false;
            bool hasPosition = false;
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "id":
                        result.Id = json.Text();
                        hasId = true;
                        break;
                    case "position":
                        result.Position = json.Vector();
                        hasPosition = true;
                        break;
                    case "facing":
                        result.Facing = json.Vector();
                        break;
                    case "tags":
                        result.Tags = json.List(item => item.Text());
                        break;
                    case "variables":
                        result.Variables = json.List(item => Variable.Read(item));
                        break;
                }
            }
            if (!hasId) throw json.Missing("id");
            if (!hasPosition) throw json.Missing("position");
            return result;
        }

        internal void Write(JsonWriter json)
        {
            json.Text("id", Id);
            json.Vector("position", Position);
            if (Facing is Vector givenFacing) json.Vector("facing", givenFacing);
            json.List("tags", Tags, (list, item) =>
                list.Text(JsonWriter.Item, item));
            json.List("variables", Variables, (list, item) =>
                list.Object(JsonWriter.Item, item, (fields, value) => value.Write(fields)));
        }
    }

    /// <summary>
    /// How two teams stand to each other, both ways.
    /// </summary>
    internal sealed partial class Relation
    {
        internal string[] Teams = Array.Empty<string>();
        internal string Stance = "";

        internal static Relation Read(JsonReader json)
        {
            var result = new Relation();
            bool hasTeams = false;
            bool hasStance = false;
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "teams":
                        result.Teams = json.List(item => item.Text());
                        hasTeams = true;
                        break;
                    case "stance":
                        result.Stance = json.Text();
                        hasStance = true;
                        break;
                }
            }
            if (!hasTeams) throw json.Missing("teams");
            if (!hasStance) throw json.Missing("stance");
            return result;
        }

        internal void Write(JsonWriter json)
        {
            json.List("teams", Teams, (list, item) =>
                list.Text(JsonWriter.Item, item));
            json.Text("stance", Stance);
        }
    }

    /// <summary>
    /// A status effect on a body, such as a stun, a slow, a shield or a poison.
    /// </summary>
    public sealed partial class Effect
    {
        /// <summary>
        /// The name that <c>has()</c> tests for. A body has one effect of each name.
        /// </summary>
        public string Name { get; set; } = "";

        /// <summary>
        /// The id of the body that has the effect. An effect on an unknown body is dropped.
        /// </summary>
        public string Target { get; set; } = "";

        /// <summary>
        /// The id of the body that caused the effect.
        /// </summary>
        public string Source { get; set; } = "";

        /// <summary>
        /// The time that the effect has left.
        /// </summary>
        public double Seconds { get; set; }

        /// <summary>
        /// Multiplies the body's speed; 0 roots the body. Default: 1.
        /// </summary>
        public double Speed { get; set; } = 1;

        /// <summary>
        /// Multiplies the damage that the body deals. Default: 1.
        /// </summary>
        public double DamageDealt { get; set; } = 1;

        /// <summary>
        /// Multiplies the damage that the body takes; 0 makes the body immune. Default: 1.
        /// </summary>
        public double DamageTaken { get; set; } = 1;

        /// <summary>
        /// The HP that the body gains in each second. A negative number is damage.
        /// </summary>
        public double HpPerSecond { get; set; }

        /// <summary>
        /// Cuts an agent's skill short and stops its brain.
        /// </summary>
        public bool Stun { get; set; }

        /// <summary>
        /// Forces an agent to take the effect's source as its target.
        /// </summary>
        public bool Taunt { get; set; }

        internal static Effect Read(JsonReader json)
        {
            var result = new Effect();
            bool hasName = false;
            bool hasTarget = false;
            bool hasSeconds = false;
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "name":
                        result.Name = json.Text();
                        hasName = true;
                        break;
                    case "target":
                        result.Target = json.Text();
                        hasTarget = true;
                        break;
                    case "source":
                        result.Source = json.Text();
                        break;
                    case "seconds":
                        result.Seconds = json.Number();
                        hasSeconds = true;
                        break;
                    case "speed":
                        result.Speed = json.Number();
                        break;
                    case "damage_dealt":
                        result.DamageDealt = json.Number();
                        break;
                    case "damage_taken":
                        result.DamageTaken = json.Number();
                        break;
                    case "hp_per_second":
                        result.HpPerSecond = json.Number();
                        break;
                    case "stun":
                        result.Stun = json.Flag();
                        break;
                    case "taunt":
                        result.Taunt = json.Flag();
                        break;
                }
            }
            if (!hasName) throw json.Missing("name");
            if (!hasTarget) throw json.Missing("target");
            if (!hasSeconds) throw json.Missing("seconds");
            return result;
        }

        internal void Write(JsonWriter json)
        {
            json.Text("name", Name);
            json.Text("target", Target);
            json.Text("source", Source);
            json.Number("seconds", Seconds);
            json.Number("speed", Speed);
            json.Number("damage_dealt", DamageDealt);
            json.Number("damage_taken", DamageTaken);
            if (HpPerSecond != 0) json.Number("hp_per_second", HpPerSecond);
            json.Flag("stun", Stun);
            json.Flag("taunt", Taunt);
        }

        /// <summary>Another thread encodes what is posted, so the game must never hold the same object.</summary>
        internal Effect CheckedCopy() => new()
        {
            Name = Validate.Text(Name, "an effect's name"),
            Target = Validate.Text(Target, "an effect's target"),
            Source = Source,
            Seconds = Validate.Finite(Seconds, "an effect's seconds"),
            Speed = Validate.Finite(Speed, "an effect's speed"),
            DamageDealt = Validate.Finite(DamageDealt, "an effect's damage_dealt"),
            DamageTaken = Validate.Finite(DamageTaken, "an effect's damage_taken"),
            HpPerSecond = Validate.Finite(HpPerSecond, "an effect's hp_per_second"),
            Stun = Stun,
            Taunt = Taunt,
        };
    }

    /// <summary>
    /// An effect that an attack puts on each body that it lands on.
    /// </summary>
    public sealed partial class PayloadEffect
    {
        /// <summary>
        /// The name that <c>has()</c> tests for. A body has one effect of each name.
        /// </summary>
        public string Name { get; set; } = "";

        /// <summary>
        /// How long the effect lasts.
        /// </summary>
        public double Seconds { get; set; }

        /// <summary>
        /// Multiplies the body's speed; 0 roots the body. Default: 1.
        /// </summary>
        public double Speed { get; set; } = 1;

        /// <summary>
        /// Multiplies the damage that the body deals. Default: 1.
        /// </summary>
        public double DamageDealt { get; set; } = 1;

        /// <summary>
        /// Multiplies the damage that the body takes; 0 makes the body immune. Default: 1.
        /// </summary>
        public double DamageTaken { get; set; } = 1;

        /// <summary>
        /// The HP that the body gains in each second. A negative number is damage.
        /// </summary>
        public double HpPerSecond { get; set; }

        /// <summary>
        /// Cuts an agent's skill short and stops its brain.
        /// </summary>
        public bool Stun { get; set; }

        /// <summary>
        /// Forces an agent to take the effect's source as its target.
        /// </summary>
        public bool Taunt { get; set; }

        internal static PayloadEffect Read(JsonReader json)
        {
            var result = new PayloadEffect();
            bool hasName = false;
            bool hasSeconds = false;
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "name":
                        result.Name = json.Text();
                        hasName = true;
                        break;
                    case "seconds":
                        result.Seconds = json.Number();
                        hasSeconds = true;
                        break;
                    case "speed":
                        result.Speed = json.Number();
                        break;
                    case "damage_dealt":
                        result.DamageDealt = json.Number();
                        break;
                    case "damage_taken":
                        result.DamageTaken = json.Number();
                        break;
                    case "hp_per_second":
                        result.HpPerSecond = json.Number();
                        break;
                    case "stun":
                        result.Stun = json.Flag();
                        break;
                    case "taunt":
                        result.Taunt = json.Flag();
                        break;
                }
            }
            if (!hasName) throw json.Missing("name");
            if (!hasSeconds) throw json.Missing("seconds");
            return result;
        }

        internal void Write(JsonWriter json)
        {
            json.Text("name", Name);
            json.Number("seconds", Seconds);
            json.Number("speed", Speed);
            json.Number("damage_dealt", DamageDealt);
            json.Number("damage_taken", DamageTaken);
            if (HpPerSecond != 0) json.Number("hp_per_second", HpPerSecond);
            json.Flag("stun", Stun);
            json.Flag("taunt", Taunt);
        }

        /// <summary>Another thread encodes what is posted, so the game must never hold the same object.</summary>
        internal PayloadEffect CheckedCopy() => new()
        {
            Name = Validate.Text(Name, "a shot effect's name"),
            Seconds = Validate.Finite(Seconds, "a shot effect's seconds"),
            Speed = Validate.Finite(Speed, "a shot effect's speed"),
            DamageDealt = Validate.Finite(DamageDealt, "a shot effect's damage_dealt"),
            DamageTaken = Validate.Finite(DamageTaken, "a shot effect's damage_taken"),
            HpPerSecond = Validate.Finite(HpPerSecond, "a shot effect's hp_per_second"),
            Stun = Stun,
            Taunt = Taunt,
        };
    }

    /// <summary>
    /// A wall that lasts for one request. It has either <c>points</c>, or a <c>position</c> and a <c>radius</c>.
    /// </summary>
    internal sealed partial class ObstacleState
    {
        internal Vector[] Points = Array.Empty<Vector>();
        internal Vector? Position;
        internal double Radius;
        internal bool SeeThrough;
        internal bool OneWay;
        internal string Id = "";

        internal static ObstacleState Read(JsonReader json)
        {
            var result = new ObstacleState();
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "points":
                        result.Points = json.List(item => item.Vector());
                        break;
                    case "position":
                        result.Position = json.Vector();
                        break;
                    case "radius":
                        result.Radius = json.Number();
                        break;
                    case "see_through":
                        result.SeeThrough = json.Flag();
                        break;
                    case "one_way":
                        result.OneWay = json.Flag();
                        break;
                    case "id":
                        result.Id = json.Text();
                        break;
                }
            }
            return result;
        }

        internal void Write(JsonWriter json)
        {
            json.List("points", Points, (list, item) =>
                list.Vector(JsonWriter.Item, item));
            if (Position is Vector givenPosition) json.Vector("position", givenPosition);
            if (Radius != 0) json.Number("radius", Radius);
            json.Flag("see_through", SeeThrough);
            json.Flag("one_way", OneWay);
            json.Text("id", Id);
        }
    }

    /// <summary>
    /// Alerts a team to a position.
    /// </summary>
    public sealed partial class Alarm
    {
        internal double Age;
        internal string Memory = "";

        /// <summary>
        /// The team that is alerted. Default: monsters.
        /// </summary>
        public string Team { get; set; } = "";

        /// <summary>
        /// The id of the body that the alarm is about. The alarm ends when that body dies or leaves.
        /// </summary>
        public string Target { get; set; } = "";

        /// <summary>
        /// The position that the alarm reports.
        /// </summary>
        public Vector Position { get; set; }

        /// <summary>
        /// How far the alarm reaches from <c>position</c>; 0 is the whole map.
        /// </summary>
        public double Radius { get; set; }

        internal static Alarm Read(JsonReader json)
        {
            var result = new Alarm();
            bool hasPosition = false;
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "team":
                        result.Team = json.Text();
                        break;
                    case "target":
                        result.Target = json.Text();
                        break;
                    case "position":
                        result.Position = json.Vector();
                        hasPosition = true;
                        break;
                    case "radius":
                        result.Radius = json.Number();
                        break;
                    case "age":
                        result.Age = json.Number();
                        break;
                    case "memory":
                        result.Memory = json.Text();
                        break;
                }
            }
            if (!hasPosition) throw json.Missing("position");
            return result;
        }

        internal void Write(JsonWriter json)
        {
            json.Text("team", Team);
            json.Text("target", Target);
            json.Vector("position", Position);
            if (Radius != 0) json.Number("radius", Radius);
            if (Age != 0) json.Number("age", Age);
            json.Text("memory", Memory);
        }

        /// <summary>Another thread encodes what is posted, so the game must never hold the same object.</summary>
        internal Alarm CheckedCopy() => new()
        {
            Team = Team,
            Target = Target,
            Position = Validate.Finite(Position, "an alarm's position"),
            Radius = Validate.Finite(Radius, "an alarm's radius"),
        };
    }

    /// <summary>
    /// A shot that Prowl flies.
    /// </summary>
    public sealed partial class Shot
    {
        internal string Memory = "";

        /// <summary>
        /// The shot's id in events.
        /// </summary>
        public string Id { get; set; } = "";

        /// <summary>
        /// The id of the shooter, whom the shot never hits.
        /// </summary>
        public string Source { get; set; } = "";

        /// <summary>
        /// The team that the shot spares; by default, the shooter's.
        /// </summary>
        public string Team { get; set; } = "";

        /// <summary>
        /// The shot's position.
        /// </summary>
        public Vector Position { get; set; }

        /// <summary>
        /// Units a second.
        /// </summary>
        public Vector Velocity { get; set; }

        /// <summary>
        /// The HP taken from each body that is hit.
        /// </summary>
        public double Damage { get; set; }

        /// <summary>
        /// The radius of the splash damage.
        /// </summary>
        public double Splash { get; set; }

        /// <summary>
        /// With <c>inverse</c>, splash damage is divided by any distance over 1. Values: none, inverse. Default: none.
        /// </summary>
        public string Falloff { get; set; } = "";

        /// <summary>
        /// Seconds of flight that are left. Default: 5.
        /// </summary>
        public double? Life { get; set; }

        /// <summary>
        /// Whether the shot and its splash pass through walls.
        /// </summary>
        public bool ThroughWalls { get; set; }

        /// <summary>
        /// The HP given to each body that is hit.
        /// </summary>
        public double Heal { get; set; }

        /// <summary>
        /// Whom the shot hits; by default <c>allies</c> if it heals and does no damage, and else <c>enemies</c>.
        /// Values: enemies, allies, all.
        /// </summary>
        public string Affects { get; set; } = "";

        /// <summary>
        /// The effects that are put on each body that is hit.
        /// </summary>
        public PayloadEffect[] Effects { get; set; } = Array.Empty<PayloadEffect>();

        /// <summary>
        /// Only for a lob, which arcs over bodies and bursts here when its <c>life</c> ends.
        /// </summary>
        public Vector? LandsAt { get; set; }

        internal static Shot Read(JsonReader json)
        {
            var result = new Shot();
            bool hasPosition = false;
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "id":
                        result.Id = json.Text();
                        break;
                    case "source":
                        result.Source = json.Text();
                        break;
                    case "team":
                        result.Team = json.Text();
                        break;
                    case "position":
                        result.Position = json.Vector();
                        hasPosition = true;
                        break;
                    case "velocity":
                        result.Velocity = json.Vector();
                        break;
                    case "damage":
                        result.Damage = json.Number();
                        break;
                    case "splash":
                        result.Splash = json.Number();
                        break;
                    case "falloff":
                        result.Falloff = json.Text();
                        break;
                    case "life":
                        result.Life = json.Number();
                        break;
                    case "memory":
                        result.Memory = json.Text();
                        break;
                    case "through_walls":
                        result.ThroughWalls = json.Flag();
                        break;
                    case "heal":
                        result.Heal = json.Number();
                        break;
                    case "affects":
                        result.Affects = json.Text();
                        break;
                    case "effects":
                        result.Effects = json.List(item => PayloadEffect.Read(item));
                        break;
                    case "lands_at":
                        result.LandsAt = json.Vector();
                        break;
                }
            }
            if (!hasPosition) throw json.Missing("position");
            return result;
        }

        internal void Write(JsonWriter json)
        {
            json.Text("id", Id);
            json.Text("source", Source);
            json.Text("team", Team);
            json.Vector("position", Position);
            json.Vector("velocity", Velocity);
            if (Damage != 0) json.Number("damage", Damage);
            if (Splash != 0) json.Number("splash", Splash);
            json.Text("falloff", Falloff);
            if (Life is double givenLife) json.Number("life", givenLife);
            json.Text("memory", Memory);
            json.Flag("through_walls", ThroughWalls);
            if (Heal != 0) json.Number("heal", Heal);
            json.Text("affects", Affects);
            json.List("effects", Effects, (list, item) =>
                list.Object(JsonWriter.Item, item, (fields, value) => value.Write(fields)));
            if (LandsAt is Vector givenLandsAt) json.Vector("lands_at", givenLandsAt);
        }

        /// <summary>Another thread encodes what is posted, so the game must never hold the same object.</summary>
        internal Shot CheckedCopy() => new()
        {
            Id = Id,
            Source = Source,
            Team = Team,
            Position = Validate.Finite(Position, "a shot's position"),
            Velocity = Validate.Finite(Velocity, "a shot's velocity"),
            Damage = Validate.Finite(Damage, "a shot's damage"),
            Splash = Validate.Finite(Splash, "a shot's splash"),
            Falloff = Falloff,
            Life = Validate.Finite(Life, "a shot's life"),
            ThroughWalls = ThroughWalls,
            Heal = Validate.Finite(Heal, "a shot's heal"),
            Affects = Affects,
            Effects = Array.ConvertAll(Effects ?? Array.Empty<PayloadEffect>(), item => item.CheckedCopy()),
            LandsAt = Validate.Finite(LandsAt, "a shot's lands_at"),
        };
    }

    /// <summary>
    /// A named number that a brain's expressions can read.
    /// </summary>
    internal sealed partial class Variable
    {
        internal string Name = "";
        internal double Value;

        internal static Variable Read(JsonReader json)
        {
            var result = new Variable();
            bool hasName = false;
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "name":
                        result.Name = json.Text();
                        hasName = true;
                        break;
                    case "value":
                        result.Value = json.Number();
                        break;
                }
            }
            if (!hasName) throw json.Missing("name");
            return result;
        }

        internal void Write(JsonWriter json)
        {
            json.Text("name", Name);
            json.Number("value", Value);
        }
    }

    /// <summary>
    /// What a tick decided. Post its <c>alarms</c>, <c>projectiles</c>, <c>effects</c> and <c>variables</c> in the
    /// next snapshot.
    /// </summary>
    internal sealed partial class Reply
    {
        internal Decision[] Agents = Array.Empty<Decision>();
        internal ProwlEvent[] Events = Array.Empty<ProwlEvent>();
        internal Alarm[] Alarms = Array.Empty<Alarm>();
        internal Shot[] Projectiles = Array.Empty<Shot>();
        internal Variable[] Variables = Array.Empty<Variable>();
        internal Problem[] Problems = Array.Empty<Problem>();
        internal Effect[] Effects = Array.Empty<Effect>();

        internal static Reply Read(JsonReader json)
        {
            var result = new Reply();
            bool hasAgents = false;
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "agents":
                        result.Agents = json.List(item => Decision.Read(item));
                        hasAgents = true;
                        break;
                    case "events":
                        result.Events = json.List(item => ProwlEvent.Read(item));
                        break;
                    case "alarms":
                        result.Alarms = json.List(item => Alarm.Read(item));
                        break;
                    case "projectiles":
                        result.Projectiles = json.List(item => Shot.Read(item));
                        break;
                    case "variables":
                        result.Variables = json.List(item => Variable.Read(item));
                        break;
                    case "problems":
                        result.Problems = json.List(item => Problem.Read(item));
                        break;
                    case "effects":
                        result.Effects = json.List(item => Effect.Read(item));
                        break;
                }
            }
            if (!hasAgents) throw json.Missing("agents");
            return result;
        }
    }

    /// <summary>
    /// What an agent does in one tick.
    /// </summary>
    public sealed partial class Decision
    {
        internal Decision()
        {
        }

        internal string Id = "";
        internal Vector Position;
        internal Vector[] Via = Array.Empty<Vector>();
        internal Vector? Facing;
        internal Vector? Aim;
        internal string Memory = "";
        internal double MaxHp;

        /// <summary>
        /// The <c>do</c> of the action that ran, or why none could. Values: idle, wait, patrol, chase, investigate,
        /// return_home, move_to, wander, flee, keep_distance, follow, face_target, use_skill, perform, stunned, dead.
        /// </summary>
        public string Action { get; internal set; } = "idle";

        /// <summary>
        /// The names of the running nodes from the root down, joined by <c>/</c>.
        /// </summary>
        public string State { get; internal set; } = "";

        /// <summary>
        /// The id of the agent's target, or empty.
        /// </summary>
        public string Target { get; internal set; } = "";

        /// <summary>
        /// The distance walked divided by <c>dt</c>.
        /// </summary>
        public double Speed { get; internal set; }

        /// <summary>
        /// Signed degrees from the posted facing to the direction that the agent wants to face.
        /// </summary>
        public double Turn { get; internal set; }

        /// <summary>
        /// The running node's <c>animation</c>, or else <c>idle</c>, <c>move</c>, <c>attack</c> or <c>dead</c>.
        /// </summary>
        public string Animation { get; internal set; } = "idle";

        /// <summary>
        /// The skill that is running.
        /// </summary>
        public string Skill { get; internal set; } = "";

        /// <summary>
        /// The running skill's phase after <c>dt</c>. Values: windup, locked, active, recover.
        /// </summary>
        public string Phase { get; internal set; } = "";

        /// <summary>
        /// Seconds left in the skill's phase after <c>dt</c>.
        /// </summary>
        public double PhaseLeft { get; internal set; }

        /// <summary>
        /// What the running <c>perform</c> asks of the game.
        /// </summary>
        public string Task { get; internal set; } = "";

        /// <summary>
        /// Why an agent did what it did. A decision has a trace only with <c>explain</c>. This field is JSON text.
        /// </summary>
        public string Trace { get; internal set; } = "";

        /// <summary>
        /// The link that the agent is crossing, if any.
        /// </summary>
        public LinkProgress? Link { get; internal set; }

        /// <summary>
        /// How near the agent is to noticing an enemy, from 0 to 1. Left out at 0.
        /// </summary>
        public double Suspicion { get; internal set; }

        /// <summary>
        /// While an <c>area</c> skill runs, where it lands.
        /// </summary>
        public Vector? SkillPosition { get; internal set; }

        /// <summary>
        /// While an <c>area</c> skill runs, the radius in which it lands.
        /// </summary>
        public double SkillRadius { get; internal set; }

        internal static Decision Read(JsonReader json)
        {
            var result = new Decision();
            bool hasPosition = false;
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "id":
                        result.Id = json.Text();
                        break;
                    case "action":
                        result.Action = json.Text();
                        break;
                    case "state":
                        result.State = json.Text();
                        break;
                    case "target":
                        result.Target = json.Text();
                        break;
                    case "position":
                        result.Position = json.Vector();
                        hasPosition = true;
                        break;
                    case "speed":
                        result.Speed = json.Number();
                        break;
                    case "via":
                        result.Via = json.List(item => item.Vector());
                        break;
                    case "facing":
                        result.Facing = json.Vector();
                        break;
                    case "aim":
                        result.Aim = json.Vector();
                        break;
                    case "turn":
                        result.Turn = json.Number();
                        break;
                    case "animation":
                        result.Animation = json.Text();
                        break;
                    case "memory":
                        result.Memory = json.Text();
                        break;
                    case "skill":
                        result.Skill = json.Text();
                        break;
                    case "phase":
                        result.Phase = json.Text();
                        break;
                    case "phase_left":
                        result.PhaseLeft = json.Number();
                        break;
                    case "task":
                        result.Task = json.Text();
                        break;
                    case "trace":
                        result.Trace = json.RawJson();
                        break;
                    case "max_hp":
                        result.MaxHp = json.Number();
                        break;
                    case "link":
                        result.Link = LinkProgress.Read(json);
                        break;
                    case "suspicion":
                        result.Suspicion = json.Number();
                        break;
                    case "skill_position":
                        result.SkillPosition = json.Vector();
                        break;
                    case "skill_radius":
                        result.SkillRadius = json.Number();
                        break;
                }
            }
            if (!hasPosition) throw json.Missing("position");
            return result;
        }
    }

    /// <summary>
    /// A link that an agent is crossing, or a platformer's own jump, drop, fall or climb.
    /// </summary>
    public sealed partial class LinkProgress
    {
        internal LinkProgress()
        {
        }

        /// <summary>
        /// The link's id, or empty for a platformer's own move.
        /// </summary>
        public string Id { get; internal set; } = "";

        /// <summary>
        /// The link's <c>kind</c>. A platformer's own move is a <c>jump</c>, <c>drop</c>, <c>fall</c> or <c>ladder</c>.
        /// </summary>
        public string Kind { get; internal set; } = "";

        /// <summary>
        /// How much of the crossing is done after <c>dt</c>, from 0 to 1.
        /// </summary>
        public double Progress { get; internal set; }

        internal static LinkProgress Read(JsonReader json)
        {
            var result = new LinkProgress();
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "id":
                        result.Id = json.Text();
                        break;
                    case "kind":
                        result.Kind = json.Text();
                        break;
                    case "progress":
                        result.Progress = json.Number();
                        break;
                }
            }
            return result;
        }
    }

    /// <summary>
    /// Something that happened in a tick.
    /// </summary>
    public sealed partial class ProwlEvent
    {
        internal ProwlEvent()
        {
        }

        /// <summary>
        /// What happened. A later release may add types. Values: lost, spotted, custom, skill, fire, impact, damage,
        /// died, despawn, respawn, open_door, spawn, heal.
        /// </summary>
        public string Type { get; internal set; } = "";

        /// <summary>
        /// The id of the body that caused the event.
        /// </summary>
        public string Source { get; internal set; } = "";

        /// <summary>
        /// The id of the body that the event happened to, or for <c>spawn</c> the new agent's id.
        /// </summary>
        public string Target { get; internal set; } = "";

        /// <summary>
        /// The skill's or effect's name, the <c>event</c> of an <c>emit</c>, the id of the door to open, or the monster
        /// to spawn.
        /// </summary>
        public string Name { get; internal set; } = "";

        /// <summary>
        /// The shot's id.
        /// </summary>
        public string Projectile { get; internal set; } = "";

        /// <summary>
        /// The HP to take for <c>damage</c>, the HP to add for <c>heal</c>, the HP to set for <c>respawn</c>, or the
        /// <c>amount</c> of an <c>emit</c>.
        /// </summary>
        public double Amount { get; internal set; }

        /// <summary>
        /// Where the event happened.
        /// </summary>
        public Vector Position { get; internal set; }

        /// <summary>
        /// Only with <c>damage</c>: where the attack came from. Post it as the hit's <c>position</c>.
        /// </summary>
        public Vector Origin { get; internal set; }

        internal static ProwlEvent Read(JsonReader json)
        {
            var result = new ProwlEvent();
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "type":
                        result.Type = json.Text();
                        break;
                    case "source":
                        result.Source = json.Text();
                        break;
                    case "target":
                        result.Target = json.Text();
                        break;
                    case "name":
                        result.Name = json.Text();
                        break;
                    case "projectile":
                        result.Projectile = json.Text();
                        break;
                    case "amount":
                        result.Amount = json.Number();
                        break;
                    case "position":
                        result.Position = json.Vector();
                        break;
                    case "origin":
                        result.Origin = json.Vector();
                        break;
                }
            }
            return result;
        }
    }

    /// <summary>
    /// Something wrong that did not fail the tick.
    /// </summary>
    public sealed partial class Problem
    {
        internal Problem()
        {
        }

        /// <summary>
        /// The agent's or target's id, or empty.
        /// </summary>
        public string Agent { get; internal set; } = "";

        /// <summary>
        /// A JSON pointer into the snapshot.
        /// </summary>
        public string Pointer { get; internal set; } = "";

        /// <summary>
        /// The kind of problem. Values: unknown_monster, unknown_path, unknown_target, damaged_memory, full_memory,
        /// no_room, unknown_door, out_of_world, summon_limit, effect_limit, projectile_limit.
        /// </summary>
        public string Code { get; internal set; } = "";

        /// <summary>
        /// What is wrong, for people.
        /// </summary>
        public string Detail { get; internal set; } = "";

        internal static Problem Read(JsonReader json)
        {
            var result = new Problem();
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "agent":
                        result.Agent = json.Text();
                        break;
                    case "pointer":
                        result.Pointer = json.Text();
                        break;
                    case "code":
                        result.Code = json.Text();
                        break;
                    case "detail":
                        result.Detail = json.Text();
                        break;
                }
            }
            return result;
        }
    }

    public abstract partial class Body
    {
        private string team = "";

        /// <summary>
        /// For an agent: Bodies on different teams are enemies, unless <c>relations</c> says otherwise. Default:
        /// monsters. For a target: Bodies on different teams are enemies, unless <c>relations</c> says otherwise.
        /// Default: players.
        /// </summary>
        public string Team
        {
            get => team;
            set => team = value;
        }

        private bool hidden;

        /// <summary>
        /// A hidden body cannot be seen, but can be heard and hit.
        /// </summary>
        public bool Hidden
        {
            get => hidden;
            set => hidden = value;
        }

        private double noise;

        /// <summary>
        /// The body's loudness: 0 is silent, and 1 is footsteps.
        /// </summary>
        public double Noise
        {
            get => noise;
            set => noise = Validate.Finite(value, "the noise", Id);
        }

        private double? height;

        /// <summary>
        /// For an agent: The agent's height above its position; by default or with 0, the monster's. For a target: The
        /// target's height above its position; by default or with 0, 2 or the target's width if that is more.
        /// </summary>
        public double? Height
        {
            get => height;
            set => height = Validate.Finite(value, "the height", Id);
        }

        private double? visibility;

        /// <summary>
        /// Multiplies the distance at which the body is seen, for crouching and darkness. Default: 1.
        /// </summary>
        public double? Visibility
        {
            get => visibility;
            set => visibility = Validate.Finite(value, "the visibility", Id);
        }
    }

    public sealed partial class Agent
    {
        private string monster = "";

        /// <summary>
        /// A monster's id.
        /// </summary>
        public string Monster
        {
            get => monster;
            set => monster = Validate.Text(value, "the monster", Id);
        }

        private string path = "";

        /// <summary>
        /// A patrol path's id; by default, the monster's.
        /// </summary>
        public string Path
        {
            get => path;
            set => path = value;
        }

        private string forcedTarget = "";

        /// <summary>
        /// The id of a target that the brain cannot drop or change. The agent always knows where that target is.
        /// </summary>
        public string ForcedTarget
        {
            get => forcedTarget;
            set => forcedTarget = value;
        }

        private AgentState SettingsToWire() => new()
        {
            Team = Team,
            Hidden = Hidden,
            Noise = Noise,
            Monster = Monster,
            Path = Path,
            ForcedTarget = ForcedTarget,
            Height = Height,
            Visibility = Visibility,
        };

        private void RestoreSettings(AgentState saved)
        {
            Team = saved.Team;
            Hidden = saved.Hidden;
            Noise = saved.Noise;
            Monster = saved.Monster;
            Path = saved.Path;
            ForcedTarget = saved.ForcedTarget;
            Height = saved.Height;
            Visibility = saved.Visibility;
        }
    }

    public sealed partial class Target
    {
        private double? radius;

        /// <summary>
        /// The target's radius. 0 counts as left out. Default: 0.5.
        /// </summary>
        public double? Radius
        {
            get => radius;
            set => radius = Validate.Finite(value, "the radius", Id);
        }

        private TargetState SettingsToWire() => new()
        {
            Team = Team,
            Hidden = Hidden,
            Noise = Noise,
            Radius = Radius,
            Height = Height,
            Visibility = Visibility,
        };

        private void RestoreSettings(TargetState saved)
        {
            Team = saved.Team;
            Hidden = saved.Hidden;
            Noise = saved.Noise;
            Radius = saved.Radius;
            Height = saved.Height;
            Visibility = saved.Visibility;
        }
    }
}
