#nullable enable

using System;

namespace Prowl
{
    /// <summary>What is posted, and what is saved. Nothing in it changes once it is made.</summary>
    internal sealed class Snapshot
    {
        public string Map = "";
        public double Dt;
        public long Seed;
        public bool Explain;
        public AgentState[] Agents = Array.Empty<AgentState>();
        public TargetState[] Targets = Array.Empty<TargetState>();
        public string[] ClosedDoors = Array.Empty<string>();
        public Noise[] Noises = Array.Empty<Noise>();
        public Alarm[] Alarms = Array.Empty<Alarm>();
        public Shot[] Projectiles = Array.Empty<Shot>();
        public Variable[] Variables = Array.Empty<Variable>();
    }

    internal abstract class BodyState
    {
        public string Id = "", Team = "";
        public Vector Position;
        public double? Hp, MaxHp, Height;
        public bool Hidden;
        public double Noise;
    }

    internal sealed class TargetState : BodyState
    {
        public double? Radius;
        public Vector? Velocity;
    }

    internal sealed class AgentState : BodyState
    {
        public string Monster = "", Memory = "", Path = "", Target = "", TaskResult = "";
        public Vector? Facing;
        public Hit[] Hits = Array.Empty<Hit>();
        public Variable[] Variables = Array.Empty<Variable>();
    }

    internal sealed class Hit
    {
        public readonly string Source;
        public readonly double Amount;
        public readonly Vector? Position;

        public Hit(string source, double amount, Vector? position) =>
            (Source, Amount, Position) = (source, amount, position);
    }

    internal sealed class Noise
    {
        public readonly Vector Position;
        public readonly double Loudness;

        public Noise(Vector position, double loudness) => (Position, Loudness) = (position, loudness);
    }

    internal sealed class Variable
    {
        public readonly string Name;
        public readonly double Value;

        public Variable(string name, double value) => (Name, Value) = (name, value);

        public static Variable Checked(string name, double value) =>
            new(Require.Text(name, "a variable's name"), Require.Finite(value, "the value", name));
    }
}
