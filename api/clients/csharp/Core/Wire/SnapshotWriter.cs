#nullable enable

namespace Prowl
{
    internal static class SnapshotWriter
    {
        public static byte[] Write(Snapshot snapshot) => JsonWriter.Write(snapshot, Write);

        private static void Write(JsonWriter json, Snapshot snapshot)
        {
            json.Text("map", snapshot.Map);
            json.Number("dt", snapshot.Dt);
            json.Whole("seed", snapshot.Seed);
            json.Flag("explain", snapshot.Explain);
            json.Objects("agents", snapshot.Agents, WriteAgent);
            json.Objects("targets", snapshot.Targets, WriteTarget);
            json.List("closed_doors", snapshot.ClosedDoors, (list, door) => list.Text(JsonWriter.Item, door));
            json.Objects("noises", snapshot.Noises, WriteNoise);
            json.Objects("alarms", snapshot.Alarms, WriteAlarm);
            json.Objects("projectiles", snapshot.Projectiles, WriteShot);
            json.Objects("variables", snapshot.Variables, WriteVariable);
        }

        private static void WriteBody(JsonWriter json, BodyState body)
        {
            json.Text("id", body.Id);
            json.Vector("position", body.Position);
            json.Number("hp", body.Hp);
            json.Number("max_hp", body.MaxHp);
            json.Text("team", body.Team);
            json.Flag("hidden", body.Hidden);
            json.NumberUnlessZero("noise", body.Noise);
            json.Number("height", body.Height);
        }

        private static void WriteAgent(JsonWriter json, AgentState agent)
        {
            WriteBody(json, agent);
            json.Text("monster", agent.Monster);
            json.Text("memory", agent.Memory);
            if (agent.Facing is Vector facing) json.Vector("facing", facing);
            json.Text("path", agent.Path);
            json.Text("target", agent.Target);
            if (agent.Hits.Length > 0) json.Objects("hits", agent.Hits, WriteHit);
            if (agent.Variables.Length > 0) json.Objects("variables", agent.Variables, WriteVariable);
            json.Text("task_result", agent.TaskResult);
        }

        private static void WriteTarget(JsonWriter json, TargetState target)
        {
            WriteBody(json, target);
            json.Number("radius", target.Radius);
            if (target.Velocity is Vector velocity) json.Vector("velocity", velocity);
        }

        private static void WriteHit(JsonWriter json, Hit hit)
        {
            json.Text("source", hit.Source);
            json.Number("amount", hit.Amount);
            if (hit.Position is Vector position) json.Vector("position", position);
        }

        private static void WriteVariable(JsonWriter json, Variable variable)
        {
            json.Text("name", variable.Name);
            json.Number("value", variable.Value);
        }

        private static void WriteNoise(JsonWriter json, Noise noise)
        {
            json.Vector("position", noise.Position);
            json.Number("loudness", noise.Loudness);
        }

        private static void WriteAlarm(JsonWriter json, Alarm alarm)
        {
            json.Vector("position", alarm.Position);
            json.Text("team", alarm.Team);
            json.Text("target", alarm.Target);
            json.NumberUnlessZero("radius", alarm.Radius);
            json.NumberUnlessZero("age", alarm.Age);
            json.Text("memory", alarm.Memory);
        }

        private static void WriteShot(JsonWriter json, Shot shot)
        {
            json.Text("id", shot.Id);
            json.Text("source", shot.Source);
            json.Text("team", shot.Team);
            json.Vector("position", shot.Position);
            json.Vector("velocity", shot.Velocity);
            json.NumberUnlessZero("damage", shot.Damage);
            json.NumberUnlessZero("splash", shot.Splash);
            json.Text("falloff", shot.Falloff);
            json.Number("life", shot.Life);
            json.Flag("through_walls", shot.ThroughWalls);
            json.Text("memory", shot.Memory);
        }
    }
}
