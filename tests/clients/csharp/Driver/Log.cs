using System;
using System.Collections;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Prowl.Tests
{
    /// <summary>Writes anonymous objects as lines of JSON, with none of the client's own code.</summary>
    internal sealed class Log : IDisposable
    {
        private readonly StreamWriter file;

        public Log(string path) => file = new StreamWriter(path);

        public void Write(string kind, object value) => file.Write($"{{\"{kind}\":{Json(value)}}}\n");

        public void Dispose() => file.Dispose();

        private static string Json(object? value) => value switch
        {
            null => "null",
            string text => $"\"{string.Concat(text.Select(Escaped))}\"",
            bool flag => flag ? "true" : "false",
            int whole => whole.ToString(CultureInfo.InvariantCulture),
            double number => number.ToString("R", CultureInfo.InvariantCulture),
            Vector vector => Json(new { x = vector.X, y = vector.Y, z = vector.Z }),
            IEnumerable items => $"[{string.Join(",", items.Cast<object>().Select(Json))}]",
            _ => "{" + string.Join(",", value.GetType().GetProperties().Select(
                field => $"\"{field.Name.ToLowerInvariant()}\":{Json(field.GetValue(value))}")) + "}",
        };

        private static string Escaped(char character) =>
            character is < ' ' or > '~' or '"' or '\\' ? $"\\u{(int)character:x4}" : character.ToString();
    }
}
