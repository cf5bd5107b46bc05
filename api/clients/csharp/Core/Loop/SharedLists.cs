#nullable enable

using System;

namespace Prowl
{
    /// <summary>
    /// The snapshot's lists that belong to no body: the last reply's items, followed by the game's new items.
    /// </summary>
    internal sealed class SharedLists
    {
        private Noise[] carriedNoises;
        private Alarm[] carriedAlarms;
        private Shot[] carriedShots;
        private Variable[] carriedVariables;
        private Outbox<Noise> noises = new(Coalesce.Newest);
        private Outbox<Alarm> alarms = new(Coalesce.Newest);
        private Outbox<Shot> shots = new(Coalesce.Newest);
        private Outbox<Variable> variables = new(Coalesce.LastByName);
        private bool clearedAlarmsSincePost;

        public SharedLists(Snapshot saved)
        {
            carriedNoises = saved.Noises;
            carriedAlarms = saved.Alarms;
            carriedShots = saved.Projectiles;
            carriedVariables = saved.Variables;
        }

        public void Add(Noise noise) => noises.Add(noise);
        public void Add(Alarm alarm) => alarms.Add(alarm);
        public void Add(Shot shot) => shots.Add(shot);
        public void Add(Variable variable) => variables.Add(variable);

        public void ClearAlarms()
        {
            alarms.Clear();
            carriedAlarms = Array.Empty<Alarm>();
            clearedAlarmsSincePost = true;
        }

        public Alarm[] Alarms() => Coalesce.Join(carriedAlarms, alarms.All());

        public double ValueOf(string name) =>
            Variable.ValueIn(variables.All(), name) ?? Variable.ValueIn(carriedVariables, name) ?? 0;

        public void WriteTo(Snapshot snapshot)
        {
            snapshot.Noises = Coalesce.Join(carriedNoises, noises.All());
            snapshot.Alarms = Alarms();
            snapshot.Projectiles = Coalesce.Join(carriedShots, shots.All());
            snapshot.Variables = Coalesce.LastByName(Coalesce.Join(carriedVariables, variables.All()));
        }

        public void MarkPosted()
        {
            noises.MarkPosted();
            alarms.MarkPosted();
            shots.MarkPosted();
            variables.MarkPosted();
            clearedAlarmsSincePost = false;
        }

        public void CarryOver(Reply reply, bool withShots)
        {
            noises.MarkDelivered();
            alarms.MarkDelivered();
            shots.MarkDelivered();
            variables.MarkDelivered();
            carriedNoises = Array.Empty<Noise>();
            carriedAlarms = clearedAlarmsSincePost ? Array.Empty<Alarm>() : reply.Alarms;
            carriedShots = withShots ? reply.Projectiles : Array.Empty<Shot>();
            carriedVariables = reply.Variables;
        }

        /// <summary>Removes an item that the service refused. Returns whether it was found.</summary>
        public bool Drop(object? refused) => refused switch
        {
            Noise => noises.Drop(refused) || Coalesce.Remove(ref carriedNoises, refused),
            Alarm => alarms.Drop(refused) || Coalesce.Remove(ref carriedAlarms, refused),
            Shot => shots.Drop(refused) || Coalesce.Remove(ref carriedShots, refused),
            Variable => variables.Drop(refused) || Coalesce.Remove(ref carriedVariables, refused),
            _ => false,
        };
    }
}
