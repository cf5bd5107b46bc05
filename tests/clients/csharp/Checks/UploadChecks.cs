using System;
using System.Linq;
using StandIn;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;
using static Prowl.Tests.Stage;

namespace Prowl.Tests
{
    internal static class UploadChecks
    {
        private const string Menu = "Tools/Prowl/Upload NavMesh";

        public static void AnAgentClimbsTheRampThatWasUploaded()
        {
            ProwlWorld world = WorldWithRamp();
            Expect.Has("size 4 x 4 x 50, walkable area 200, islands 1", Upload());
            string map = world.Map;
            Engine.UnloadScenes();
            Engine.IsPlaying = true;
            NewWorld().Map = map;
            ProwlAgent agent = NewAgent("sprinter", 0, 1, 0);
            agent.BaseOffset = 1;
            Play(81);
            Expect.Near(new Vector3(0, 2.6f, 20), agent.transform.position, within: 0.01);
        }

        public static void ItAsksBeforeItReplacesAMap()
        {
            WorldWithRamp();
            Upload();
            BakeRamp(length: 10);
            for (int refusals = 0; refusals < 2; refusals++) Expect.Has("Replace it?", Upload());
            Designer.Agrees = true;
            Expect.Has("walkable area 40,", Upload());
        }

        /// <summary>The service may have a map "baked".</summary>
        public static void ItReplacesTheMapBaked()
        {
            WorldWithRamp().Map = "baked";
            Designer.Agrees = true;
            Expect.Has("Stored", Upload());
        }

        public static void ItSaysWhatIsWrong()
        {
            Expect.Has("no ProwlWorld", Upload());
            ProwlWorld world = WorldWithRamp(), other = NewWorld("Other");
            other.gameObject.SetActive(false);
            Expect.Has("several worlds", Upload());
            Selection.activeGameObject = other.gameObject;
            Expect.Has("\"Other\" has no Map", Upload());
            other.Map = "my level";
            Expect.Has("\"my level\" must be", Upload());
            Selection.activeGameObject = world.gameObject;
            Engine.BakedNavMesh.indices[5] = 99;
            Expect.Has("422: /navmesh/indices/5", Upload());
            Engine.BakedNavMesh = default;
            Expect.Has("Bake one first", Upload());
        }

        public static void ItCanBeCancelled()
        {
            WorldWithRamp();
            Designer.Choose(Menu);
            Expect.That(Designer.CancelButtons.Values.Single()());
            Expect.Soon(() => Designer.CanChoose(Menu), Engine.RunPostedWork);
            Expect.Logged("cancelled");
        }

        /// <summary>The service has tokens, and refuses while a large level is still being sent.</summary>
        public static void ItTakesTheAdminTokenAndNeverShowsIt()
        {
            WorldWithRamp();
            BakeRamp(length: 50, copies: 40_000);
            Expect.Has("Preferences > Prowl", Upload());
            Environment.SetEnvironmentVariable("PROWL_ADMIN_TOKEN", "game-secret");
            Expect.Has("403", Upload());
            Designer.TypeInPreferences("admin-secret");
            Expect.Has("Stored", Upload());
            Expect.Has("Replace it?", Upload());
            Expect.That(!string.Concat(Designer.HasRead).Contains("secret", StringComparison.Ordinal));
        }

        /// <summary>Returns the last dialog.</summary>
        internal static string Upload()
        {
            Designer.Choose(Menu);
            Expect.Soon(() => Designer.CanChoose(Menu), Engine.RunPostedWork);
            Expect.Equal(0, Designer.CancelButtons.Count);
            return Designer.HasRead.Last();
        }

        internal static ProwlWorld WorldWithRamp()
        {
            Engine.IsPlaying = false;
            BakeRamp(length: 50);
            ProwlWorld world = NewWorld();
            world.Map = $"level-{Guid.NewGuid()}";
            return world;
        }

        private static void BakeRamp(float length, int copies = 1)
        {
            Vector3[] corners = { new(-2, 0, 0), new(2, 0, 0), new(2, 4, length), new(-2, 4, length) };
            int[] quad = { 0, 1, 2, 0, 2, 3 };
            Engine.BakedNavMesh = new NavMeshTriangulation
            {
                vertices = Enumerable.Range(0, copies)
                    .SelectMany(i => corners.Select(corner => corner + new Vector3(4 * i, 0, 0))).ToArray(),
                indices = Enumerable.Range(0, copies).SelectMany(i => quad.Select(index => index + 4 * i)).ToArray(),
            };
        }
    }
}
