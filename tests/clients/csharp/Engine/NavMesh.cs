namespace UnityEngine.AI
{
    public struct NavMeshTriangulation
    {
        public Vector3[] vertices;
        public int[] indices, areas;
    }

    public static class NavMesh
    {
        public static NavMeshTriangulation CalculateTriangulation() => StandIn.Engine.BakedNavMesh;
        public static float GetAreaCost(int areaIndex) => StandIn.Engine.NavMeshAreas[areaIndex].Cost;

        public static int GetAreaFromName(string areaName) =>
            StandIn.Engine.NavMeshAreas.FindIndex(area => area.Name == areaName);
    }

    public sealed class OffMeshLink : MonoBehaviour
    {
        public Transform startTransform { get; set; }
        public Transform endTransform { get; set; }
        public bool activated { get; set; } = true;
        public bool biDirectional { get; set; } = true;
        public float costOverride { get; set; } = -1;
        public int area { get; set; }
    }
}

namespace Unity.AI.Navigation
{
    /// <summary>As in version 1 of the AI Navigation package.</summary>
    public class NavMeshLink : UnityEngine.MonoBehaviour
    {
        public UnityEngine.Vector3 startPoint { get; set; }
        public UnityEngine.Vector3 endPoint { get; set; }
        public bool bidirectional { get; set; } = true;
        public int costModifier { get; set; } = -1;
        public int area { get; set; }
    }
}
