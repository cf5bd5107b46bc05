#nullable enable

using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Prowl
{
    /// <summary>One match, for as long as this is enabled. In a networked game, enable it on the server only.</summary>
    [AddComponentMenu("Prowl/Prowl World")]
    [DisallowMultipleComponent]
    [DefaultExecutionOrder(ExecutionOrder)]
    public sealed class ProwlWorld : MonoBehaviour
    {
        /// <summary>Runs before the game's scripts, so that they see this frame's positions and velocities.</summary>
        internal const int ExecutionOrder = -100;

        [Tooltip("A map's id. Empty is open ground with no walls.")]
        public string Map = "";

        [Tooltip("XZ for a 3D game, XY for a 2D one. It must be the map's plane.")]
        public GroundPlane Plane = GroundPlane.XZ;

        [Tooltip("Seeds every random choice.")]
        public long Seed;

        [Tooltip("Nothing moves, and nothing is posted. A time scale of 0 does the same.")]
        public bool Paused;

        [Tooltip("Turn it off if your game has armour or its own health, and call Hurt and Heal from the events.")]
        public bool ApplyDamage = true;

        [Tooltip("Turn it off if your game flies each shot itself, from its Fired event.")]
        public bool FlyProjectiles = true;

        [Tooltip("What to make for an agent that is summoned, or that a save has and the scene lacks.")]
        public List<MonsterPrefab> Prefabs = new();

        [Tooltip("The parent of what is made from Prefabs. Empty is this object.")]
        public Transform? SpawnParent;

        [Header("Read when the match starts")]
        [Tooltip("Empty is the variable PROWL_URL, or else " + WorldOptions.DefaultUrl + ".")]
        public string Url = "";

        [Tooltip("Empty is the variable PROWL_GAME_TOKEN. What you type here, players can read out of your build.")]
        public string GameToken = "";

        [Tooltip("Game seconds between ticks.")]
        public double Interval = 0.05;

        [Tooltip("Real seconds to wait for a reply.")]
        public double Timeout = 2;

        [Header("Events")]
        [Tooltip("The events of every agent and shot.")]
        public ProwlEvents On = new();

        [Tooltip("A tick failed. The world retries by itself.")]
        public UnityEvent<ProwlException> OnError = new();

        [Tooltip("Something is wrong, such as an unknown monster, but the tick went on.")]
        public UnityEvent<Problem> OnProblem = new();

        [Tooltip("A summoned or saved agent has no object and no prefab. Make its object, and call GiveTo.")]
        public UnityEvent<SavedAgent> OnSpawnNeeded = new();

        private Match? match;

        /// <summary>
        /// The core world, for noises, shots, alarms, doors, relations and the rest. It is null while this component
        /// is disabled. Reading it starts the match, which otherwise starts on the next frame.
        /// </summary>
        public World? Core => Match?.Core;

        /// <summary>The URL that is used, once an empty <see cref="Url"/> has been filled in.</summary>
        public string ServiceUrl => Setting(Url, "PROWL_URL") ?? WorldOptions.DefaultUrl;

        internal string MapInUse => !string.IsNullOrEmpty(Map) ? Map : Plane == GroundPlane.XY ? "open-xy" : "open-xz";

        internal Match? Match
        {
            get
            {
                if (match == null && this != null && isActiveAndEnabled) Begin();
                return match;
            }
        }

        /// <summary>Returns the component with that id, or null. A disabled component is still found.</summary>
        public ProwlBody? Find(string id)
        {
            JoinQueue.JoinAll();
            return match?.Registry.Find(id);
        }

        /// <summary>
        /// Converts a position or a direction for <see cref="Core"/>. In 2D, z only sorts sprites, so it is dropped.
        /// </summary>
        public Vector ToProwl(Vector3 vector) => new(vector.x, vector.y, Plane == GroundPlane.XY ? 0 : vector.z);

        /// <summary>All of the AI's state, as one string.</summary>
        /// <exception cref="InvalidOperationException">This is disabled.</exception>
        public string Save() => RunningMatch().Save();

        /// <summary>
        /// Restores a save. Agents that the save lacks despawn, with no event. Saved agents that the scene lacks are
        /// made from <see cref="Prefabs"/>, or offered to <see cref="OnSpawnNeeded"/>. Targets are not moved.
        /// </summary>
        /// <exception cref="FormatException">The text is not a saved world. Nothing has changed.</exception>
        /// <exception cref="InvalidOperationException">This is disabled.</exception>
        public void Restore(string saved) => RunningMatch().Restore(saved);

        /// <summary>A transform faces along its forward axis, or in 2D its right axis.</summary>
        internal Vector FacingOf(Transform faced) =>
            Plane == GroundPlane.XY ? ToProwl(faced.right) : new Vector(faced.forward.x, 0, faced.forward.z);

        private static string? Setting(string? given, string variable)
        {
            string? value = string.IsNullOrWhiteSpace(given) ? Environment.GetEnvironmentVariable(variable) : given;
            return string.IsNullOrWhiteSpace(value) ? null : value;
        }

        private void Awake() => JoinQueue.Add(this);

        // A recompile in play mode empties the join queue, and calls OnEnable but not Awake.
        private void OnEnable() => JoinQueue.Add(this);

        private void Update() => Match?.Update(Time.deltaTime);

        private void LateUpdate() => match?.LateUpdate();

        private void OnDisable()
        {
            match?.End();
            match = null;
        }

        private void OnDestroy() => JoinQueue.Remove(this);

        private Match RunningMatch() =>
            Match ?? throw new InvalidOperationException($"the world \"{name}\" is disabled, so it has no match");

        private void Begin()
        {
            var options = new WorldOptions
            {
                Url = ServiceUrl,
                Token = Setting(GameToken, "PROWL_GAME_TOKEN") ?? "",
                Interval = Interval,
                Timeout = Timeout,
                Transport = Application.platform == RuntimePlatform.WebGLPlayer ? new WebRequestTransport() : null,
            };
            try
            {
                match = new Match(this, new World(MapInUse, options) { Seed = Seed });
            }
            catch (ArgumentException fault)
            {
                Debug.LogError($"Prowl: the world \"{name}\" is disabled, since {fault.Message}", this);
                enabled = false;
            }
        }
    }
}
