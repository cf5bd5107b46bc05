using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Xml.Linq;

namespace Prowl.Tests
{
    /// <summary>An object in a script.</summary>
    internal sealed class Fields
    {
        private readonly XElement element;

        public Fields(XElement element) => this.element = element;

        public bool Has(string name) => element.Element(name) != null;
        public string Text(string name) => element.Element(name)?.Value ?? "";
        public bool? Flag(string name) => Has(name) ? Text(name) == "true" : null;
        public double? Number(string name) => Has(name) ? double.Parse(Text(name), CultureInfo.InvariantCulture) : null;
        public Fields Object(string name) => new(element.Element(name));

        public IEnumerable<Fields> List(string name) =>
            element.Element(name).Elements().Select(item => new Fields(item));

        public string[] Texts(string name) => element.Element(name).Elements().Select(item => item.Value).ToArray();

        public IEnumerable<string> Names => element.Elements().Select(field => field.Name.LocalName);

        public Vector? VectorOrNull(string name) => element.Element(name).HasElements ? Vector(name) : null;

        public Vector Vector(string name) => Object(name).AsVector();

        public Vector AsVector() => new(Number("x") ?? 0, Number("y") ?? 0, Number("z") ?? 0);
    }
}
