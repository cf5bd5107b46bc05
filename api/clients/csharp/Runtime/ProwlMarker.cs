#nullable enable

using UnityEngine;

namespace Prowl
{
    /// <summary>One of the map's markers, such as a guard post. An upload stores it, and no tick posts it.</summary>
    [AddComponentMenu("Prowl/Prowl Marker")]
    public sealed class ProwlMarker : ProwlPickable
    {
    }
}
