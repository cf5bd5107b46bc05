#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Prowl
{
    /// <summary>
    /// One match. Call <see cref="Update"/> on each frame, and use a world from one thread at a time.
    /// </summary>
    public sealed partial class World : IDisposable
    {
        private const int MaxObjects = 10_000;

        private readonly List<Agent> agents = new();
        private readonly List<Target> targets = new();
        private readonly Dictionary<string, Body> bodies = new();
        private readonly Dictionary<string, WorldObject> objects = new();
        private readonly ObstacleSet obstacles = new();
        private SharedLists shared = new(new Snapshot());
        private Relations relations = new();
        private string map = "";
        private long seed;

        /// <param name="map">A map's id, such as "open-xy".</param>
        /// <param name="options">With null, the world uses a service on this machine.</param>
        /// <exception cref="ArgumentException">A setting is wrong.</exception>
        public World(string map, WorldOptions? options = null)
        {
            options ??= new WorldOptions();
            Map = map;
            interval = Validate.Seconds(options.Interval, 10, "the interval");
            timeout = Validate.Seconds(options.Timeout, 3600, "the timeout");
            endpoint = new Endpoint(options.Url, "/v1/tick", options.Token, options.Transport);
            log = options.Log ?? Console.Error.WriteLine;
        }

        public string Map { get => map; set => map = Validate.Text(value, "the map"); }

        /// <summary>Seeds every random choice. Its magnitude may be at most 2^53.</summary>
        public long Seed { get => seed; set => seed = Validate.Seed(value); }

        /// <summary>While true, nothing moves and nothing is posted.</summary>
        public bool Paused { get; set; }

        /// <summary>
        /// If false, damage and heal events change nothing, and the game calls <see cref="Body.Hurt(double, string)"/>
        /// and <see cref="Body.Heal"/> itself.
        /// </summary>
        public bool ApplyDamage { get; set; } = true;

        /// <summary>If false, Prowl forgets each shot after the tick that fires it, and the game flies it.</summary>
        public bool FlyProjectiles { get; set; } = true;

        /// <summary>Gives each decision a <see cref="Decision.Trace"/>.</summary>
        public bool Explain { get; set; }

        /// <summary>The ids of the map's doors that are closed.</summary>
        public ISet<string> ClosedDoors { get; } = new HashSet<string>();

        /// <summary>The ids of the closed doors that no monster may open.</summary>
        public ISet<string> LockedDoors { get; } = new HashSet<string>();

        /// <summary>The obstacles, by id.</summary>
        public IReadOnlyDictionary<string, Obstacle> Obstacles => obstacles.ById;

        /// <summary>The objects, by id.</summary>
        public IReadOnlyDictionary<string, WorldObject> Objects => objects;

        /// <summary>The agents, in the order in which they were added.</summary>
        public IReadOnlyList<Agent> Agents => agents;

        /// <summary>The targets, in the order in which they were added.</summary>
        public IReadOnlyList<Target> Targets => targets;

        internal AffectedBodies Affected { get; } = new();

        /// <summary>Adds an agent or a target, and returns it.</summary>
        /// <exception cref="ArgumentException">The id is in use, or the body has been in a world before.</exception>
        public T Add<T>(T body) where T : Body
        {
            if (body == null) throw new ArgumentNullException(nameof(body));
            if (bodies.ContainsKey(body.Id))
            {
                throw new ArgumentException($"the id \"{body.Id}\" is already in this world");
            }
            if (body.Host != null)
            {
                throw new ArgumentException($"\"{body.Id}\" has been in a world before; make a new one");
            }
            Register(body);
            return body;
        }

        /// <summary>The agent or target of that id, or null.</summary>
        public Body? Find(string id) => bodies.TryGetValue(id, out Body body) ? body : null;

        /// <summary>Removes the body with that id. Returns whether there was such a body.</summary>
        public bool Remove(string id)
        {
            if (!bodies.Remove(id, out Body body)) return false;
            body.IsInWorld = false;
            Affected.Remove(body);
            return body is Agent agent ? agents.Remove(agent) : targets.Remove((Target)body);
        }

        /// <summary>Adds an obstacle, and returns it.</summary>
        /// <exception cref="ArgumentException">The id is in use, or the world has 10,000 obstacles.</exception>
        public Obstacle AddObstacle(Obstacle obstacle)
        {
            obstacles.Add(obstacle ?? throw new ArgumentNullException(nameof(obstacle)));
            return obstacle;
        }

        /// <summary>Removes the obstacle with that id. Returns whether there was such an obstacle.</summary>
        public bool RemoveObstacle(string id) => obstacles.Remove(id);

        /// <summary>Adds an object, and returns it.</summary>
        /// <exception cref="ArgumentException">The id is in use, or the world has 10,000 objects.</exception>
        public WorldObject AddObject(WorldObject added)
        {
            if (added == null) throw new ArgumentNullException(nameof(added));
            if (objects.Count >= MaxObjects) throw new ArgumentException($"a world has at most {MaxObjects} objects");
            return objects.TryAdd(added.Id, added)
                ? added
                : throw new ArgumentException($"the object \"{added.Id}\" is already in this world");
        }

        /// <summary>Removes the object with that id. Returns whether there was such an object.</summary>
        public bool RemoveObject(string id) => objects.Remove(id);

        public Stance GetRelation(string team, string other) => relations.Get(team, other);

        /// <summary>Sets how two teams stand to each other, both ways.</summary>
        public void SetRelation(string team, string other, Stance stance) => relations.Set(team, other, stance);

        /// <summary>Makes a noise that is heard on one tick. A loudness of 1 is footsteps.</summary>
        public void MakeNoise(Vector position, double loudness = 1) => shared.Add(new Noise
        {
            Position = Validate.Finite(position, "a noise's position"),
            Loudness = Validate.Finite(loudness, "a noise's loudness"),
        });

        public void RaiseAlarm(Alarm alarm) => shared.Add(alarm.CheckedCopy());

        public void ClearAlarms() => shared.ClearAlarms();

        /// <summary>Returns copies of the active alarms.</summary>
        public IReadOnlyList<Alarm> GetAlarms() => Array.ConvertAll(shared.Alarms(), alarm => alarm.CheckedCopy());

        /// <summary>Fires a shot of the game's own, for Prowl to fly.</summary>
        public void Fire(Shot shot) => shared.Add(shot.CheckedCopy());

        /// <summary>Fills the given list, so that drawing shots on each frame allocates nothing.</summary>
        public void GetProjectiles(List<Projectile> projectiles)
        {
            projectiles.Clear();
            foreach (Shot shot in step?.Projectiles ?? Array.Empty<Shot>())
            {
                projectiles.Add(new Projectile(shot, stepElapsed / stepSeconds, stepSeconds));
            }
        }

        /// <summary>Gets the variable that brains read as <c>global.NAME</c>, or 0 if it was never set.</summary>
        public double GetVariable(string name) => shared.ValueOf(name);

        /// <summary>Sets the variable that brains read as <c>global.NAME</c>.</summary>
        public void SetVariable(string name, double value) => shared.Add(Variable.Checked(name, value));

        /// <summary>Returns all of the AI's state: the next snapshot, as JSON. A save has no URL or token.</summary>
        public string Save() => System.Text.Encoding.UTF8.GetString(TakeSnapshot(interval).ToJson());

        /// <summary>
        /// Restores a save. Bodies, objects and obstacles that are in both the world and the save keep their instances,
        /// and the world's others are removed.
        /// </summary>
        /// <exception cref="FormatException">The text is not a saved world. Nothing has changed.</exception>
        public void Restore(string saved)
        {
            Snapshot snapshot = SaveReader.Read(saved ?? "", out ObstacleSet savedObstacles, out Relations stances);
            CancelTick();
            relations = stances;
            obstacles.Restore(savedObstacles);
            var before = new Dictionary<string, Body>(bodies);
            foreach (Body body in before.Values) body.IsInWorld = false;
            agents.Clear();
            targets.Clear();
            bodies.Clear();
            foreach (AgentState state in snapshot.Agents)
            {
                before.TryGetValue(state.Id, out Body? old);
                Agent agent = old as Agent ?? new Agent(state.Id, state.Monster, state.Position);
                agent.Restore(state);
                Register(agent);
            }
            foreach (TargetState state in snapshot.Targets)
            {
                before.TryGetValue(state.Id, out Body? old);
                Target target = old as Target ?? new Target(state.Id, state.Position);
                target.Restore(state);
                Register(target);
            }
            Affected.Restore(snapshot.Effects, this);
            RestoreObjects(snapshot.Objects);
            ClosedDoors.Clear();
            ClosedDoors.UnionWith(snapshot.ClosedDoors);
            LockedDoors.Clear();
            LockedDoors.UnionWith(snapshot.LockedDoors);
            map = snapshot.Map;
            seed = snapshot.Seed;
            shared = new SharedLists(snapshot);
        }

        /// <summary>The default origin of an attack, or null if it is not known.</summary>
        internal Vector? OriginOf(Body victim, string source)
        {
            if (damage != null && (source.Length > 0 ? source == damage.Source : victim.Id == damage.Target))
            {
                return damage.Origin;
            }
            return Find(source) is { Hidden: false } attacker ? attacker.Position : null;
        }

        /// <summary>
        /// What effects do to damage that the game deals. The damage event that is being handled has had its factors.
        /// </summary>
        internal double DamageFactor(Body victim, string source)
        {
            bool hasDealt = source == damage?.Source;
            bool hasTaken = victim.Id == damage?.Target && (hasDealt || source.Length == 0);
            return (hasDealt ? 1 : Find(source)?.DamageDealt ?? 1) * (hasTaken ? 1 : victim.DamageTaken);
        }

        private void RestoreObjects(ObjectState[] saved)
        {
            var before = new Dictionary<string, WorldObject>(objects);
            objects.Clear();
            foreach (ObjectState state in saved)
            {
                WorldObject restored = before.GetValueOrDefault(state.Id) ?? new WorldObject(state.Id, state.Position);
                objects.Add(state.Id, restored.Restore(state));
            }
        }

        private void Register(Body body)
        {
            bodies.Add(body.Id, body);
            body.Host = this;
            body.IsInWorld = body.AddedSincePost = true;
            if (body.Effects != null) Affected.Add(body);
            if (body is Agent agent) agents.Add(agent);
            if (body is Target target) targets.Add(target);
        }

        private Snapshot TakeSnapshot(double dt)
        {
            var snapshot = new Snapshot
            {
                Map = map,
                Dt = dt,
                Seed = seed,
                Agents = new AgentState[agents.Count],
                Targets = new TargetState[targets.Count],
                ClosedDoors = ClosedDoors.ToArray(),
                LockedDoors = LockedDoors.ToArray(),
                Obstacles = obstacles.ToWire(),
                Relations = relations.ToWire(),
                Effects = Affected.ToWire(),
            };
            if (objects.Count > 0) snapshot.Objects = objects.Values.Select(each => each.ToWire()).ToArray();
            for (int i = 0; i < agents.Count; i++) snapshot.Agents[i] = agents[i].ToWire();
            for (int i = 0; i < targets.Count; i++) snapshot.Targets[i] = targets[i].ToWire();
            shared.WriteTo(snapshot);
            return snapshot;
        }
    }
}
