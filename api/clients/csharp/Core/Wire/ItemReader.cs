#nullable enable

namespace Prowl
{
    /// <summary>Reads the members of the small lists that saves and replies hold.</summary>
    internal static class ItemReader
    {
        public static Hit Hit(JsonReader json)
        {
            (string source, double amount, Vector? position) = ("", 0, null);
            json.OpenObject();
            while (json.NextField())
            {
                if (json.Name == "source") source = json.Text();
                else if (json.Name == "amount") amount = json.Number();
                else if (json.Name == "position") position = json.Vector();
            }
            return new Hit(source, amount, position);
        }

        public static Variable Variable(JsonReader json)
        {
            (string? name, double value) = (null, 0);
            json.OpenObject();
            while (json.NextField())
            {
                if (json.Name == "name") name = json.Text();
                else if (json.Name == "value") value = json.Number();
            }
            return new Variable(name ?? throw json.Missing("name"), value);
        }

        public static Noise Noise(JsonReader json)
        {
            (Vector? position, double loudness) = (null, 1);
            json.OpenObject();
            while (json.NextField())
            {
                if (json.Name == "position") position = json.Vector();
                else if (json.Name == "loudness") loudness = json.Number();
            }
            return new Noise(position ?? throw json.Missing("position"), loudness);
        }

        public static Alarm Alarm(JsonReader json)
        {
            var alarm = new Alarm();
            Vector? position = null;
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "position": position = json.Vector(); break;
                    case "team": alarm.Team = json.Text(); break;
                    case "target": alarm.Target = json.Text(); break;
                    case "radius": alarm.Radius = json.Number(); break;
                    case "age": alarm.Age = json.Number(); break;
                    case "memory": alarm.Memory = json.Text(); break;
                }
            }
            alarm.Position = position ?? throw json.Missing("position");
            return alarm;
        }

        public static Shot Shot(JsonReader json)
        {
            var shot = new Shot();
            Vector? position = null;
            json.OpenObject();
            while (json.NextField())
            {
                switch (json.Name)
                {
                    case "id": shot.Id = json.Text(); break;
                    case "source": shot.Source = json.Text(); break;
                    case "team": shot.Team = json.Text(); break;
                    case "position": position = json.Vector(); break;
                    case "velocity": shot.Velocity = json.Vector(); break;
                    case "damage": shot.Damage = json.Number(); break;
                    case "splash": shot.Splash = json.Number(); break;
                    case "falloff": shot.Falloff = json.Text(); break;
                    case "life": shot.Life = json.Number(); break;
                    case "through_walls": shot.ThroughWalls = json.Flag(); break;
                    case "memory": shot.Memory = json.Text(); break;
                }
            }
            shot.Position = position ?? throw json.Missing("position");
            return shot;
        }
    }
}
