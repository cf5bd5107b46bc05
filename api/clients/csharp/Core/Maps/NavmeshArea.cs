#nullable enable

using System.Collections.Generic;
using System.Linq;

namespace Prowl
{
    /// <summary>Some of a navmesh's triangles, which have a kind and a cost of their own.</summary>
    public sealed class NavmeshArea
    {
        /// <param name="kind">The game's word for the ground, such as "mud".</param>
        /// <param name="cost">What a route counts each unit in the area as; at least 1.</param>
        /// <param name="triangles">Triangle n has the navmesh's indices 3n, 3n + 1 and 3n + 2.</param>
        public NavmeshArea(string kind, double cost, IEnumerable<int> triangles)
        {
            Kind = kind;
            Cost = Validate.Finite(cost, "the cost", kind);
            Triangles = triangles.ToArray();
        }

        public string Kind { get; }
        public double Cost { get; }
        public IReadOnlyList<int> Triangles { get; }
    }
}
