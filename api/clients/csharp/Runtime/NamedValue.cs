#nullable enable

using System;

namespace Prowl
{
    /// <summary>A variable, in a form that the inspector can edit.</summary>
    [Serializable]
    public sealed class NamedValue
    {
        public string Name = "";
        public double Value;
    }
}
