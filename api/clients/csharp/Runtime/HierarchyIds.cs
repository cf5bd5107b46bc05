#nullable enable

using System;
using System.Linq;
using System.Text;
using UnityEngine;

namespace Prowl
{
    /// <summary>Makes ids of objects' paths in the hierarchy.</summary>
    public static class HierarchyIds
    {
        /// <summary>Leaves room for a hash of 9 bytes and a number of 11.</summary>
        private const int MaxPathBytes = Body.MostIdBytes - 20;

        /// <summary>The object's path, such as "Cave/Bat", or "Cave/Bat#2" if that is taken.</summary>
        public static string Next(Transform transform, Func<string, bool> isTaken)
        {
            int number = 0;
            return Next(BaseOf(transform), isTaken, ref number);
        }

        internal static string BaseOf(Transform transform) => Shortened(PathOf(transform));

        /// <summary>Counts on from <paramref name="number"/>, and leaves it at the number that was used.</summary>
        internal static string Next(string path, Func<string, bool> isTaken, ref int number)
        {
            string id;
            do
            {
                id = ++number == 1 ? path : FormattableString.Invariant($"{path}#{number}");
            }
            while (id.Length == 0 || isTaken(id));
            return id;
        }

        private static string PathOf(Transform transform) =>
            transform.parent == null ? transform.name : $"{PathOf(transform.parent)}/{transform.name}";

        private static string Shortened(string path)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(path);
            if (bytes.Length <= MaxPathBytes) return Encoding.UTF8.GetString(bytes);
            // FNV-1a, since a string's own hash may differ from run to run.
            uint hash = bytes.Aggregate(2166136261, (sum, next) => unchecked((sum ^ next) * 16777619));
            int start = bytes.Length - MaxPathBytes;
            while ((bytes[start] & 0xC0) == 0x80) start++; // not in the middle of a character
            string tail = Encoding.UTF8.GetString(bytes, start, bytes.Length - start);
            return FormattableString.Invariant($"{hash:x8}~{tail}");
        }
    }
}
