#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Prowl
{
    /// <summary>Argument checks. A bad value throws at the call, since it would otherwise fail every tick.</summary>
    internal static class Validate
    {
        public const int MaxIdBytes = 128;

        private const int MaxTags = 32;

        private static readonly UTF8Encoding StrictUtf8 = new(false, throwOnInvalidBytes: true);

        public static double Finite(double value, string what, string? owner = null) =>
            double.IsFinite(value) ? value : throw Error(what, owner, $"be a finite number, not {value}");

        public static double? Finite(double? value, string what, string? owner = null) =>
            value.HasValue ? Finite(value.Value, what, owner) : null;

        public static Vector Finite(in Vector value, string what, string? owner = null) =>
            double.IsFinite(value.X) && double.IsFinite(value.Y) && double.IsFinite(value.Z)
                ? value
                : throw Error(what, owner, $"be finite, not {value}");

        public static Vector? Finite(in Vector? value, string what, string? owner = null) =>
            value.HasValue ? Finite(value.Value, what, owner) : null;

        public static double NotNegative(double value, string what, string? owner = null) =>
            Finite(value, what, owner) >= 0 ? value : throw Error(what, owner, $"not be negative, as {value} is");

        public static double Seconds(double value, double max, string what) => value > 0 && value <= max
            ? value
            : throw Error(what, null, $"be over 0 and at most {max} seconds, not {value}");

        public static long Seed(double value) => Math.Abs(value) <= 1L << 53 && value == Math.Floor(value)
            ? (long)value
            : throw Error("the seed", null, $"be a whole number within 2^53");

        public static string Text(string? value, string what, string? owner = null) =>
            string.IsNullOrEmpty(value) ? throw Error(what, owner, $"not be empty") : value;

        public static string Id(string? id)
        {
            try
            {
                if (StrictUtf8.GetByteCount(Text(id, "an id")) <= MaxIdBytes) return id!;
            }
            catch (EncoderFallbackException)
            {
                throw new ArgumentException($"the id \"{id}\" has half of a surrogate pair");
            }
            throw Error($"the id \"{id}\"", null, $"be at most {MaxIdBytes} bytes of UTF-8");
        }

        /// <summary>Returns a copy, or the old tags if they are the same, so that a frame allocates nothing.</summary>
        public static string[] Tags(IReadOnlyList<string>? tags, string[] old, string owner)
        {
            tags ??= Array.Empty<string>();
            bool isSame = tags.Count == old.Length;
            for (int i = 0; isSame && i < old.Length; i++) isSame = tags[i] == old[i];
            if (isSame) return old;
            if (tags.Count > MaxTags) throw Error("the tags", owner, $"be at most {MaxTags}");
            string[] copy = tags.ToArray();
            foreach (string tag in copy) Id(Text(tag, "a tag", owner));
            return copy;
        }

        private static ArgumentException Error(string what, string? owner, FormattableString rule) =>
            new($"{what}{(owner == null ? "" : $" of \"{owner}\"")} must {FormattableString.Invariant(rule)}");
    }
}
