using System;
using System.Collections;
using System.Reflection;

namespace UnityEngine
{
    public abstract class Behaviour : Component
    {
        public abstract bool enabled { get; set; }
    }

    /// <summary>Receives messages such as Awake and Update by reflection, in Unity's order.</summary>
    public class MonoBehaviour : Behaviour
    {
        private const BindingFlags AnyMethod = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        private bool isEnabled = true, isRunning, isAwake, hasStarted;
        private IEnumerator starting;
        private Action update, lateUpdate;

        public override bool enabled
        {
            get => Checked(isEnabled);
            set
            {
                isEnabled = Checked(value);
                Refresh();
            }
        }

        public bool isActiveAndEnabled => Checked(isRunning);

        internal void Refresh()
        {
            if (!StandIn.Engine.IsPlaying) return;
            if (!isAwake && gameObject.activeInHierarchy)
            {
                isAwake = true;
                Send("Awake");
            }
            if (isRunning == (isEnabled && gameObject.activeInHierarchy)) return;
            isRunning = !isRunning;
            Send(isRunning ? "OnEnable" : "OnDisable");
        }

        internal void RunStart()
        {
            if (!isRunning || hasStarted) return;
            hasStarted = true;
            (update, lateUpdate) = (Bound("Update"), Bound("LateUpdate"));
            starting = Send("Start") as IEnumerator;
        }

        internal void RunUpdate()
        {
            if (isRunning) update?.Invoke();
            if (isRunning && starting?.MoveNext() == false) starting = null;
        }

        internal void RunLateUpdate()
        {
            if (isRunning) lateUpdate?.Invoke();
        }

        internal void RunDestroy()
        {
            enabled = false;
            if (isAwake) Send("OnDestroy");
        }

        private Action Bound(string message) =>
            (Action)GetType().GetMethod(message, AnyMethod)?.CreateDelegate(typeof(Action), this);

        private object Send(string message) => GetType().GetMethod(message, AnyMethod)?.Invoke(this, null);
    }
}
