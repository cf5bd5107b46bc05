#nullable enable

using System;
using UnityEngine;
using UnityEngine.Events;

namespace Prowl
{
    /// <summary>
    /// A tick's events, for the inspector or for AddListener. A listener may do anything to the scene.
    /// </summary>
    [Serializable]
    public sealed class ProwlEvents
    {
        [Tooltip("The source took a target.")]
        public UnityEvent<ProwlEvent> Spotted = new();

        [Tooltip("The source dropped its target.")]
        public UnityEvent<ProwlEvent> Lost = new();

        [Tooltip("The source started the skill that the event names.")]
        public UnityEvent<ProwlEvent> Skill = new();

        [Tooltip("The source dealt the event's amount of damage to the target.")]
        public UnityEvent<ProwlEvent> Damage = new();

        [Tooltip("The source gave the event's amount of HP to the target.")]
        public UnityEvent<ProwlEvent> Healed = new();

        [Tooltip("The source summoned the target, whose object has been made.")]
        public UnityEvent<ProwlEvent> Spawned = new();

        [Tooltip("A shot was fired.")]
        public UnityEvent<ProwlEvent> Fired = new();

        [Tooltip("A shot hit the target or a wall.")]
        public UnityEvent<ProwlEvent> Impact = new();

        public UnityEvent<ProwlEvent> Died = new();

        [Tooltip("Just before When Despawned is carried out.")]
        public UnityEvent<ProwlEvent> Despawned = new();

        [Tooltip("The source has regained its HP, and is back at its spawn point.")]
        public UnityEvent<ProwlEvent> Respawned = new();

        [Tooltip("An emit node ran.")]
        public UnityEvent<ProwlEvent> Custom = new();

        [Tooltip("The source waits at the closed door that the event names, until the game opens it.")]
        public UnityEvent<ProwlEvent> OpenDoor = new();

        [Tooltip("An agent has begun a jump, a climb or another link.")]
        public UnityEvent<LinkChange> LinkStarted = new();

        public UnityEvent<LinkChange> LinkEnded = new();

        [Tooltip("A perform node began. The agent waits for FinishTask.")]
        public UnityEvent<AgentTask> Task = new();

        /// <summary>Logs a listener's exception, which must not keep an agent from despawning.</summary>
        internal static void Raise<T>(UnityEvent<T>? listeners, T item)
        {
            try
            {
                listeners?.Invoke(item);
            }
            catch (Exception fault)
            {
                Debug.LogException(fault);
            }
        }

        internal void Raise(ProwlEvent tickEvent) => Raise(ListenersOf(tickEvent.Type), tickEvent);

        private UnityEvent<ProwlEvent>? ListenersOf(string type) => type switch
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
    }
}
