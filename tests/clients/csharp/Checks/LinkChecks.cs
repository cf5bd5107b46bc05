using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using Unity.AI.Navigation;
using UnityEngine;
using UnityEngine.AI;
using static Prowl.Tests.Stage;

namespace Prowl.Tests
{
    /// <summary>The maps and monsters are those of link_maps.py.</summary>
    internal static class LinkChecks
    {
        public static void ABodyThatFallsStillGetsAcrossALink()
        {
            ProwlWorld world = NewWorld();
            world.Map = "ledges";
            ProwlAgent agent = NewFaller("climber", default, at => at.z < 4 ? 0 : at.z > 8 ? 2 : -100);
            var heard = new List<string>();
            world.On.LinkStarted.AddListener(link => heard.Add($"world {link.Id}"));
            agent.On.LinkStarted.AddListener(link => heard.Add($"started {link.Kind}"));
            agent.On.LinkEnded.AddListener(link => heard.Add($"ended {link.Kind}"));
            PlayUntil(() => agent.LinkFraction >= 0.5f);
            Expect.That(agent.Link?.Id == "up" && agent.transform.position.y > 0.9);
            Play(64);
            Expect.Near(new Vector3(0, 2, 12), agent.transform.position, within: 0.3);
            Expect.Equal("world up, started jump, ended jump", string.Join(", ", heard));
        }

        public static void AFlyerKeepsItsHeightAgainstGravity()
        {
            NewWorld().Map = "ledges";
            ProwlAgent agent = NewFaller("flapper", default, _ => 0);
            agent.KeepHeight = true;
            Play(96);
            Expect.Near(new Vector3(0, 3, 3), agent.transform.position, within: 0.2);
        }

        public static void APlatformerWithGravityFollowsItsArc()
        {
            ProwlWorld world = NewWorld();
            (world.Map, world.Plane) = ("pit-up", GroundPlane.XY);
            ProwlAgent agent = NewFaller("leaper", new(7, 0.25f, 0), at => at.x is > 10.25f and < 12.25f ? -9 : 0.25f);
            PlayUntil(() => agent.transform.position.x > 11.2);
            Expect.That(agent.Link?.Kind == "jump" && agent.transform.position.y > 0.7);
            Play(64);
            Expect.Near(new Vector3(16, 0.25f, 0), agent.transform.position, within: 0.15);
        }

        public static void TheDoorThatAnAgentWantsIsAnEvent()
        {
            ProwlWorld world = NewWorld();
            (world.Map, world.Plane) = ("yard", GroundPlane.XY);
            world.Core!.ClosedDoors.Add("gate");
            ProwlAgent agent = NewAgent("butler", 5, 1.5f);
            agent.On.OpenDoor.AddListener(asked => world.Core.ClosedDoors.Remove(asked.Name));
            PlayUntil(() => agent.transform.position.x > 13);
        }

        /// <summary>Stores the map "linked", which the test then reads.</summary>
        public static void ItUploadsLinksAndAreas()
        {
            BakeTiles();
            var hop = New<OffMeshLink>("Hop", 4, 0, 8.5f);
            (hop.startTransform, hop.endTransform) = (hop.transform, New<BoxCollider>("Pad", 4, 2, 12).transform);
            (hop.area, hop.biDirectional) = (2, false);
            var rope = New<NavMeshLink>("Hop", 1, 0, 7);
            rope.transform.rotation = Quaternion.Euler(0, 90, 0);
            (rope.endPoint, rope.costModifier) = (new Vector3(-6, 2, 0), 5);
            New<NavMeshLink>("Stray", 1, 0, 1).endPoint = new Vector3(0, 9, 0);
            New<NavMeshLink>("Off").enabled = false;
            New<NavMeshLink>("Barred").area = 1;
            New<OffMeshLink>("Shut").activated = false;
            Expect.Has("The link \"Stray\" is left out, since its end is off the navmesh.", UploadChecks.Upload());
            Expect.Logged("\"Stray\"");
        }

        /// <summary>Stores the map "linked" with no links and no areas.</summary>
        public static void ItUploadsAPlainNavmesh()
        {
            BakeTiles();
            Array.Fill(Engine.BakedNavMesh.areas, 0);
            Expect.Has("Stored", UploadChecks.Upload());
        }

        /// <summary>Two floors of 8 by 8 tiles. On the lower, a ring of water goes round a dry island.</summary>
        private static void BakeTiles()
        {
            (Engine.IsPlaying, Designer.Agrees) = (false, true);
            NewWorld().Map = "linked";
            Engine.NavMeshAreas.Add(("Deep Water", 4));
            var vertices = new List<Vector3>();
            var areas = new List<int>();
            for (int i = 0; i < 128; i++)
            {
                (int x, int z, int floor) = (i % 8, i / 8 % 8, i / 64);
                vertices.AddRange(new[] { (0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0) }
                    .Select(corner => new Vector3(x + corner.Item1, 2 * floor, z + corner.Item2 + 12 * floor)));
                bool isWet = floor == 0 && Math.Max(Math.Abs(x - 3.5), Math.Abs(z - 3.5)) is > 1 and < 3;
                areas.AddRange(Enumerable.Repeat(isWet ? 3 : 0, 2));
            }
            Engine.BakedNavMesh = new NavMeshTriangulation
            {
                vertices = vertices.ToArray(),
                indices = Enumerable.Range(0, vertices.Count).ToArray(),
                areas = areas.ToArray(),
            };
        }

        private static ProwlAgent NewFaller(string monster, Vector3 at, Func<Vector3, float> groundUnder)
        {
            ProwlAgent agent = NewAgent(monster, at.x, at.y, at.z);
            agent.MoveTransform = false;
            Faller faller = agent.gameObject.AddComponent<Faller>();
            (faller.Agent, faller.GroundUnder) = (agent, groundUnder);
            return agent;
        }

        /// <summary>A game's usual script: the agent's level velocity, and gravity.</summary>
        private sealed class Faller : MonoBehaviour
        {
            private float fallSpeed;

            public ProwlAgent Agent { get; set; } = null!;
            public Func<Vector3, float> GroundUnder { get; set; } = null!;

            public void Update()
            {
                fallSpeed += 30 * Time.deltaTime;
                Vector3 to = transform.position +
                    new Vector3(Agent.Velocity.x, -fallSpeed, Agent.Velocity.z) * Time.deltaTime;
                if (to.y < GroundUnder(to)) (to.y, fallSpeed) = (GroundUnder(to), 0);
                transform.position = to;
            }
        }
    }
}
