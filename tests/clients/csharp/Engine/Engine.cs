using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;

namespace StandIn
{
    /// <summary>
    /// The player loop, which the tests drive. The rest of this folder stands in for the parts of Unity that the
    /// package calls, as Unity's manual describes them.
    /// </summary>
    public static class Engine
    {
        private static readonly MainThread Main = new();

        public static bool IsPlaying { get; set; } = true;
        public static RuntimePlatform Platform { get; set; }
        public static NavMeshTriangulation BakedNavMesh { get; set; }
        public static List<(string Name, float Cost)> NavMeshAreas { get; } =
            new() { ("Walkable", 1), ("Not Walkable", 1), ("Jump", 2) };

        public static List<string> Console { get; } = new();
        public static List<GameObject> Objects { get; } = new();
        public static int OpenWebRequests { get; internal set; }

        internal static Scene ActiveScene { get; private set; }
        internal static List<MonoBehaviour> Scripts { get; } = new();
        internal static List<GameObject> Doomed { get; } = new();

        /// <summary>Statics keep their values, as with domain reload off.</summary>
        public static void EnterPlayMode(Assembly game)
        {
            SynchronizationContext.SetSynchronizationContext(Main);
            IEnumerable<MethodInfo> hooks = game.GetTypes()
                .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.NonPublic))
                .Where(method => method.IsDefined(typeof(RuntimeInitializeOnLoadMethodAttribute)));
            foreach (MethodInfo hook in hooks) hook.Invoke(null, null);
        }

        /// <summary>Adds a scene, which new objects then go into.</summary>
        public static void AddScene() => ActiveScene = new Scene(SceneManager.sceneCount++);

        public static void UnloadScenes()
        {
            Doomed.AddRange(Objects);
            DestroyDoomed();
        }

        public static void Frame(float realSeconds)
        {
            Time.deltaTime = realSeconds * Time.timeScale;
            MonoBehaviour[] ordered = Scripts
                .OrderBy(script => script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0).ToArray();
            foreach (MonoBehaviour script in ordered) script.RunStart();
            foreach (MonoBehaviour script in ordered) script.RunUpdate();
            foreach (MonoBehaviour script in ordered) script.RunLateUpdate();
            RunPostedWork();
            DestroyDoomed();
        }

        public static void RunPostedWork()
        {
            while (Main.Work.TryDequeue(out Action work)) work();
        }

        public static void RequireMainThread()
        {
            if (SynchronizationContext.Current != Main) throw new InvalidOperationException("not the main thread");
        }

        private static void DestroyDoomed()
        {
            GameObject[] objects =
                Doomed.Where(each => each != null).SelectMany(each => each.Family).Distinct().ToArray();
            MonoBehaviour[] scripts = objects.SelectMany(each => each.Scripts).ToArray();
            Doomed.Clear();
            foreach (MonoBehaviour script in scripts)
            {
                script.RunDestroy();
                script.IsDestroyed = true;
            }
            foreach (GameObject each in objects) each.IsDestroyed = each.transform.IsDestroyed = true;
            Scripts.RemoveAll(script => script.IsDestroyed);
            Objects.RemoveAll(each => each.IsDestroyed);
        }

        private sealed class MainThread : SynchronizationContext
        {
            public ConcurrentQueue<Action> Work { get; } = new();

            public override void Post(SendOrPostCallback d, object state) => Work.Enqueue(() => d(state));
        }
    }
}
