#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Prowl
{
    /// <summary>A world's bodies that have effects, so that the others cost nothing.</summary>
    internal sealed class AffectedBodies
    {
        private readonly HashSet<Body> bodies = new();
        private bool hasUnreported;

        /// <summary>Called whenever a body's effects change.</summary>
        public void Add(Body body)
        {
            bodies.Add(body);
            hasUnreported = true;
        }

        /// <summary>For a body that has left the world. The end of its effects is not reported.</summary>
        public void Remove(Body body) => bodies.Remove(body);

        public Effect[] ToWire() => bodies.Count == 0
            ? Array.Empty<Effect>()
            : bodies.SelectMany(body => body.Effects!.ByName.Values).ToArray();

        public void MarkPosted()
        {
            foreach (Body body in bodies) body.Effects!.MarkPosted();
        }

        /// <summary>Takes the effects of a reply, for the bodies that were posted.</summary>
        public void CarryOver(Effect[] effects, World world) =>
            CarryOver(effects, world, static body => !body.AddedSincePost);

        public void Restore(Effect[] effects, World world)
        {
            bodies.RemoveWhere(body => !body.IsInWorld);
            MarkPosted();
            CarryOver(effects, world, static _ => true);
        }

        /// <summary>Removes an effect that the service refused. Returns whether it was found.</summary>
        public bool Drop(object? refused) => refused is Effect effect &&
            bodies.FirstOrDefault(body => body.Effects!.ByName.ContainsValue(effect))?.Dispel(effect.Name) == true;

        public void Report(List<object> eventQueue)
        {
            if (!hasUnreported) return;
            hasUnreported = false;
            foreach (Body body in bodies) body.Effects!.Report(body, eventQueue);
            bodies.RemoveWhere(body => body.Effects!.IsIdle);
        }

        private void CarryOver(Effect[] effects, World world, Func<Body, bool> isMeant)
        {
            if (effects.Length + bodies.Count == 0) return;
            ILookup<string, Effect> byTarget = effects.ToLookup(effect => effect.Target);
            IEnumerable<Body> named = byTarget.Select(group => world.Find(group.Key)).OfType<Body>();
            foreach (Body body in bodies.Union(named).Where(isMeant).ToArray())
            {
                body.ChangeEffects().CarryOver(byTarget[body.Id]);
            }
        }
    }
}
