#nullable enable

namespace Prowl
{
    /// <summary>A jump, a ladder or the like, between two points of a navmesh.</summary>
    public sealed class NavmeshLink
    {
        public NavmeshLink(string id, Vector from, Vector to)
        {
            Id = Validate.Id(id);
            From = Validate.Finite(from, "the start", id);
            To = Validate.Finite(to, "the end", id);
        }

        public string Id { get; }
        public Vector From { get; }
        public Vector To { get; }
        public string Kind { get; set; } = "";
        public bool OneWay { get; set; }

        /// <summary>What the link counts as to a route. With null, it is the link's length.</summary>
        public double? Cost { get; set; }

        /// <summary>How long a crossing takes. With null, the agent crosses at its own speed.</summary>
        public double? Seconds { get; set; }

        internal void Write(JsonWriter json)
        {
            json.Text("id", Id);
            json.Vector("from", From);
            json.Vector("to", To);
            json.Text("kind", Kind);
            json.Flag("one_way", OneWay);
            json.Number("cost", Validate.Finite(Cost, "the cost", Id));
            json.Number("seconds", Validate.Finite(Seconds, "the seconds", Id));
        }
    }
}
