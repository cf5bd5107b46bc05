using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public enum PrimitiveType { Capsule }

    /// <summary>As in Unity, a destroyed object equals null, and throws if the engine is asked about it.</summary>
    public class Object
    {
        private string ownName = "";

        public virtual string name { get => Checked(ownName); set => ownName = value; }
        internal bool IsDestroyed { get; set; }

        public static bool operator ==(Object a, Object b) => ReferenceEquals(OrNull(a), OrNull(b));
        public static bool operator !=(Object a, Object b) => !(a == b);

        public static void Destroy(Object doomed) => Engine.Doomed.Add((GameObject)doomed);

        /// <summary>Copies one script, with its public fields, to a new object.</summary>
        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation, Transform parent)
            where T : MonoBehaviour, new()
        {
            var made = new GameObject($"{original.name}(Clone)");
            made.SetActive(false);
            (made.transform.parent, made.transform.position, made.transform.rotation) = (parent, position, rotation);
            T copy = made.AddComponent<T>();
            foreach (var field in typeof(T).GetFields()) field.SetValue(copy, field.GetValue(original));
            made.SetActive(original.gameObject.activeSelf);
            return copy;
        }

        public override bool Equals(object obj) => ReferenceEquals(this, obj);
        public override int GetHashCode() => base.GetHashCode();

        private protected T Checked<T>(T value) =>
            IsDestroyed ? throw new InvalidOperationException($"a destroyed {GetType().Name} was used") : value;

        private static Object OrNull(Object some) => some is { IsDestroyed: false } ? some : null;
    }

    public sealed class GameObject : Object
    {
        private readonly Transform ownTransform;

        public GameObject(string name)
        {
            this.name = name;
            ownTransform = new Transform { Owner = this };
            Engine.Objects.Add(this);
        }

        public Transform transform => Checked(ownTransform);
        public Scene scene { get; internal set; } = Engine.ActiveScene;
        public bool activeSelf { get; private set; } = true;
        public bool activeInHierarchy => activeSelf && (transform.parent?.gameObject.activeInHierarchy ?? true);
        internal List<MonoBehaviour> Scripts { get; } = new();

        internal IEnumerable<GameObject> Family => Engine.Objects.Where(other => other.transform.parent == transform)
            .SelectMany(child => child.Family).Prepend(this);

        public static GameObject CreatePrimitive(PrimitiveType type) => new(type.ToString());

        public T AddComponent<T>() where T : MonoBehaviour, new()
        {
            var script = new T { Owner = this };
            Scripts.Add(script);
            Engine.Scripts.Add(script);
            script.Refresh();
            return script;
        }

        public bool TryGetComponent<T>(out T component) => (component = Scripts.OfType<T>().FirstOrDefault()) != null;

        public T[] GetComponents<T>() => Scripts.OfType<T>().ToArray();

        public T[] GetComponentsInChildren<T>(bool includeInactive) => Family
            .Where(member => includeInactive || member.activeInHierarchy)
            .SelectMany(member => member.Scripts).OfType<T>()
            .ToArray();

        public void SetActive(bool value)
        {
            activeSelf = Checked(value);
            foreach (MonoBehaviour script in GetComponentsInChildren<MonoBehaviour>(true)) script.Refresh();
        }
    }

    public class Component : Object
    {
        public override string name { get => gameObject.name; set => gameObject.name = value; }
        public GameObject gameObject => Checked(Owner);
        public Transform transform => gameObject.transform;
        internal GameObject Owner { get; set; }

        public T GetComponentInParent<T>() where T : class =>
            gameObject.TryGetComponent(out T found) ? found : transform.parent?.GetComponentInParent<T>();
    }
}
