using System.Linq;
using StandIn;

namespace UnityEngine
{
    /// <summary>As in Unity, this moves from its own copy of the position, and overwrites the transform.</summary>
    public sealed class CharacterController : MonoBehaviour
    {
        private Vector3? position;

        public void Move(Vector3 motion) => position = transform.position = (position ?? transform.position) + motion;

        internal void Sync() => position = transform.position;
    }

    public class Collider : MonoBehaviour
    {
    }

    public sealed class BoxCollider : Collider
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = new(1, 1, 1);
    }

    public sealed class SphereCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
    }

    public sealed class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;
        public int direction { get; set; } = 1;
    }

    public sealed class Mesh : Object
    {
        public Bounds bounds { get; set; }
    }

    public sealed class MeshCollider : Collider
    {
        public Mesh sharedMesh { get; set; }
    }

    public class Collider2D : MonoBehaviour
    {
        public Vector2 offset { get; set; }
    }

    public sealed class BoxCollider2D : Collider2D
    {
        public Vector2 size { get; set; } = new(1, 1);
    }

    public sealed class CapsuleCollider2D : Collider2D
    {
        public Vector2 size { get; set; } = new(0.5f, 1);
    }

    public sealed class CircleCollider2D : Collider2D
    {
        public float radius { get; set; } = 0.5f;
    }

    public sealed class PolygonCollider2D : Collider2D
    {
        public Vector2[] points { get; set; }
    }

    public static class Physics
    {
        public static void SyncTransforms()
        {
            foreach (CharacterController each in Engine.Scripts.OfType<CharacterController>()) each.Sync();
        }
    }

    public static class Physics2D
    {
        public static void SyncTransforms()
        {
        }
    }
}
