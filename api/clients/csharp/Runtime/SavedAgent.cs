#nullable enable

using System;
using UnityEngine;

namespace Prowl
{
    /// <summary>A saved or summoned agent that has no object in the scene. It is left out unless given one.</summary>
    public sealed class SavedAgent
    {
        private readonly Match match;
        private readonly Agent agent;

        internal SavedAgent(Match match, Agent agent, bool isSummoned)
        {
            this.match = match;
            this.agent = agent;
            IsSummoned = isSummoned;
        }

        public string Id => agent.Id;
        public string Monster => agent.Monster;
        public Vector3 Position => agent.Position.ToUnity();

        /// <summary>False for an agent of a save.</summary>
        public bool IsSummoned { get; }

        /// <summary>Binds the component to this agent, activates it, and moves it to the agent's position.</summary>
        /// <exception cref="InvalidOperationException">The listener has returned, or it is given twice.</exception>
        public void GiveTo(ProwlAgent component)
        {
            if (component == null) throw new ArgumentNullException(nameof(component));
            if (!agent.IsInWorld || agent.Tag != null)
            {
                throw new InvalidOperationException($"\"{Id}\" can be given once, and only inside OnSpawnNeeded");
            }
            if (IsSummoned) component.ResumeSummoned(match, agent);
            else component.Resume(match, agent);
        }
    }
}
