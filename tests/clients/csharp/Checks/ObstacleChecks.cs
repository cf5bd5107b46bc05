using System;
using System.Linq;
using StandIn;
using UnityEngine;
using static Prowl.Tests.Stage;

namespace Prowl.Tests
{
    internal static class ObstacleChecks
    {
        public static void AnAgentWalksRoundAColliderUntilItIsGone()
        {
            ProwlWorld world = NewWorld();
            ProwlObstacle crate = New<ProwlObstacle>("Crate", 0, 1, 5);
            BoxCollider box = crate.gameObject.AddComponent<BoxCollider>();
            box.size = new Vector3(4, 2, 2);
            Expect.That(SidestepOfASprinter() > 2);
            foreach (Action<bool> enable in new Action<bool>[]
                { on => crate.enabled = on, on => box.enabled = on, crate.gameObject.SetActive })
            {
                enable(false);
                Expect.Equal(0, SidestepOfASprinter());
                enable(true);
                Play(4);
                Expect.Equal(1, world.Core!.Obstacles.Count);
            }
            UnityEngine.Object.Destroy(crate.gameObject);
            Expect.Equal(0, SidestepOfASprinter());
        }

        public static void ItFollowsItsTransformAndIsKeptWhileNothingChanges()
        {
            ProwlWorld world = NewWorld();
            ProwlObstacle crate = New<ProwlObstacle>("Crate", 10, 1, 0);
            crate.Size = new Vector3(4, 2, 2);
            Obstacle before = Only(world);
            Expect.Equal("8 0 -1, 8 0 1, 12 0 -1, 12 0 1", Corners(before));
            crate.SeeThrough = true;
            Expect.That(ReferenceEquals(before, Only(world)) && before.SeeThrough);
            crate.transform.rotation = Quaternion.Euler(0, 90, 0);
            crate.transform.localScale = new Vector3(2, 1, 1);
            Expect.Near(new Vector3(10, 0, 0), Only(world).Position.ToUnity());
            Expect.Equal(4, Math.Round(Only(world).Points.Max(point => point.Z), 3));
            crate.transform.localScale = default;
            Play(4);
            Expect.Equal(0, world.Core!.Obstacles.Count);
        }

        public static void EachColliderIn3DHasAFootprint()
        {
            ProwlWorld world = NewWorld();
            Obstacle ball = Of<SphereCollider>(world, sphere => sphere.center = new Vector3(1, 0, 0));
            Expect.Equal((new Vector(12, 4, 0), 1.0), (ball.Position, ball.Radius));
            Obstacle post = Of<CapsuleCollider>(world, _ => { });
            Expect.Equal((new Vector(10, 3, 0), 1.0), (post.Position, post.Radius));
            Obstacle log = Of<CapsuleCollider>(world, capsule => capsule.direction = 0);
            Expect.Equal("8 4 -1, 8 4 1, 12 4 -1, 12 4 1", Corners(log));
            var mesh = new Mesh { bounds = new Bounds { size = new Vector3(1, 5, 3) } };
            Obstacle rock = Of<MeshCollider>(world, collider => collider.sharedMesh = mesh);
            Expect.Equal("9 0 -3, 9 0 3, 11 0 -3, 11 0 3", Corners(rock));
        }

        public static void EachColliderIn2DHasAFootprint()
        {
            ProwlWorld world = NewWorld();
            world.Plane = GroundPlane.XY;
            Obstacle coin = Of<CircleCollider2D>(world, circle => circle.offset = new Vector2(0, 1));
            Expect.Equal((new Vector(10, 7), 1.0), (coin.Position, coin.Radius));
            Expect.Equal("9 4 0, 9 6 0, 11 4 0, 11 6 0", Corners(Of<BoxCollider2D>(world, _ => { })));
            Vector2[] notched = { new(0, 0), new(2, 0), new(1, 1), new(2, 2), new(0, 2) };
            Expect.Equal("10 5 0, 10 9 0, 12 7 0, 14 5 0, 14 9 0",
                Corners(Of<PolygonCollider2D>(world, polygon => polygon.points = notched)));
        }

        public static void OneWithNoShapeOrABadOneIsDisabled()
        {
            NewWorld();
            ProwlObstacle bare = New<ProwlObstacle>("Bare"), lost = New<ProwlObstacle>("Lost", float.NaN);
            lost.Size = new Vector3(1, 1, 1);
            Play(8);
            Expect.Logged("\"Bare\" is disabled, since it has no shape");
            Expect.Logged("\"Lost\" is disabled, since");
            Expect.That(!bare.enabled && !lost.enabled);
        }

        public static void ARestoreLeavesTheScenesObstaclesToTheScene()
        {
            ProwlWorld world = NewWorld();
            ProwlObstacle sold = New<ProwlObstacle>("Sold", 5), kept = New<ProwlObstacle>("Kept", 10);
            sold.Radius = kept.Radius = 1;
            world.Core!.AddObstacle(new Obstacle("rock", new Vector(20, 0), 1));
            string saved = world.Save();
            Expect.Has("Sold", saved);
            sold.enabled = false;
            kept.transform.position = new Vector3(15, 0, 0);
            world.Core.RemoveObstacle("rock");
            world.Restore(saved);
            Play(1);
            double[] places = world.Core.Obstacles.Values.Select(each => each.Position.X).OrderBy(x => x).ToArray();
            Expect.Equal("15 20", string.Join(" ", places));
            world.enabled = false;
            world.enabled = true;
            Expect.Equal(15, Only(world).Position.X);
        }

        private static float SidestepOfASprinter()
        {
            Engine.Frame(Frame);
            ProwlAgent agent = NewAgent("sprinter");
            float widest = 0;
            PlayUntil(() =>
            {
                widest = Math.Max(widest, Math.Abs(agent.transform.position.x));
                return agent.transform.position.z > 8;
            });
            agent.enabled = false;
            return widest;
        }

        private static Obstacle Only(ProwlWorld world)
        {
            Play(4);
            return world.Core!.Obstacles.Values.Single();
        }

        /// <summary>The obstacle of a collider at (10, 5, 0), at twice its size.</summary>
        private static Obstacle Of<T>(ProwlWorld world, Action<T> setUp) where T : MonoBehaviour, new()
        {
            ProwlObstacle component = New<ProwlObstacle>("Thing", 10, 5);
            component.transform.localScale = new Vector3(2, 2, 2);
            setUp(component.gameObject.AddComponent<T>());
            Obstacle obstacle = Only(world);
            component.enabled = false;
            return obstacle;
        }

        private static string Corners(Obstacle obstacle) => string.Join(", ", obstacle.Points
            .OrderBy(point => (point.X, point.Y, point.Z))
            .Select(point => FormattableString.Invariant($"{point.X} {point.Y} {point.Z}")));
    }
}
