#nullable enable

using System;

namespace Prowl
{
    internal static class TagList
    {
        private static readonly Predicate<string> IsEmpty = string.IsNullOrEmpty;

        /// <summary>Leaves out empty tags, since a row is empty when a designer has just added it.</summary>
        public static string[] Filled(string[]? tags) =>
            tags == null ? Array.Empty<string>()
            : Array.Exists(tags, IsEmpty) ? Array.FindAll(tags, tag => !IsEmpty(tag))
            : tags;
    }
}
