#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Prowl
{
    /// <summary>The effects on one body. All are posted on every tick, so a failed tick loses none.</summary>
    internal sealed class BodyEffects
    {
        // The names of which the pending reply is out of date.
        private readonly HashSet<string> changedSincePost = new();

        // The effects whose start the game has been told of, but not their end.
        private Dictionary<string, Effect> reported = new();

        /// <summary>No effect here is ever changed, since another thread may be encoding it.</summary>
        public Dictionary<string, Effect> ByName { get; } = new();

        public bool IsIdle => ByName.Count + changedSincePost.Count + reported.Count == 0;

        public double Product(Func<Effect, double> factorOf)
        {
            double product = 1;
            foreach (Effect effect in ByName.Values) product *= factorOf(effect);
            return product;
        }

        public void Add(Effect effect)
        {
            ByName[effect.Name] = effect;
            changedSincePost.Add(effect.Name);
        }

        public void Dispel(string name)
        {
            ByName.Remove(name);
            changedSincePost.Add(name);
        }

        public void MarkPosted() => changedSincePost.Clear();

        /// <summary>Takes a reply's effects, except where the game has added or dispelled one since the post.</summary>
        public void CarryOver(IEnumerable<Effect> effects)
        {
            foreach (string name in ByName.Keys.Except(changedSincePost).ToArray()) ByName.Remove(name);
            foreach (Effect effect in effects)
            {
                if (!changedSincePost.Contains(effect.Name)) ByName[effect.Name] = effect;
            }
        }

        /// <summary>Queues each effect that has ended or started since the last call.</summary>
        public void Report(Body body, List<object> eventQueue)
        {
            foreach (Effect effect in reported.Values)
            {
                if (!ByName.ContainsKey(effect.Name)) eventQueue.Add(new EffectChange(body, effect, hasStarted: false));
            }
            foreach (Effect effect in ByName.Values)
            {
                if (reported.ContainsKey(effect.Name)) continue;
                eventQueue.Add(new EffectChange(body, effect, hasStarted: true));
            }
            reported = new Dictionary<string, Effect>(ByName);
        }
    }
}
