#nullable enable

using System;
using System.Linq;

namespace Prowl
{
    internal sealed partial class Variable
    {
        private const int MaxPosted = 256;

        public static Variable Checked(string name, double value) => new()
        {
            Name = Validate.Text(name, "a variable's name"),
            Value = Validate.Finite(value, "the value", name),
        };

        public static double? ValueIn(Variable[] some, string name)
        {
            foreach (Variable variable in some)
            {
                if (variable.Name == name) return variable.Value;
            }
            return null;
        }

        /// <summary>For a target or an object. Returns a new array, since a snapshot may hold the old one.</summary>
        public static Variable[] With(Variable[] some, string name, double value)
        {
            Variable added = Checked(name, value);
            Validate.Id(name);
            Variable[] all = some.Where(variable => variable.Name != name).Append(added).ToArray();
            return all.Length <= MaxPosted
                ? all
                : throw new ArgumentException($"a target or object has at most {MaxPosted} variables");
        }
    }
}
