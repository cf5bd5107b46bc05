#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;

namespace Prowl
{
    /// <summary>The menu command that stores the open scenes' navmesh as a world's map.</summary>
    internal static class NavMeshUpload
    {
        private const string Menu = "Tools/Prowl/Upload NavMesh", Title = "Upload NavMesh to Prowl";
        private const int MaxShownWarnings = 5;

        private static bool isRunning;

        [MenuItem(Menu, true)]
        public static bool CanRun() => !isRunning;

        [MenuItem(Menu)]
        public static async void Run()
        {
            isRunning = true;
            try
            {
                string? outcome = await UploadAsync(ChosenWorld());
                if (outcome != null) EditorUtility.DisplayDialog(Title, outcome, "OK");
            }
            catch (OperationCanceledException)
            {
                Debug.Log("Prowl: the upload was cancelled. The service may have stored the map already.");
            }
            catch (Exception fault) when (fault is ProwlException or ArgumentException or InvalidOperationException)
            {
                string help = fault is ProwlException { Status: 401 or 403 } ? $"\n\n{AdminToken.Help}" : "";
                EditorUtility.DisplayDialog(Title, $"The upload failed: {fault.Message}{help}", "OK");
            }
            finally
            {
                isRunning = false;
            }
        }

        /// <summary>Returns what to tell the user, or null if they chose to keep the old map.</summary>
        private static async Task<string?> UploadAsync(ProwlWorld world)
        {
            // The scene may be closed during an await, so everything is read from it first.
            string map = world.Map, url = world.ServiceUrl;
            if (string.IsNullOrEmpty(map))
            {
                throw new InvalidOperationException($"the world \"{world.name}\" has no Map. Type an id for it there.");
            }
            var warnings = new List<string>();
            Navmesh navmesh = BakedNavmesh(world, warnings);
            var uploader = new MapUploader(url, AdminToken.Value);
            MapSummary summary;
            try
            {
                summary = await SendAsync(uploader, map, navmesh, replace: false);
            }
            catch (ProwlException refusal) when (refusal.Status == 412)
            {
                string question = $"{url} already has a map \"{map}\". Replace it? Games that are using it " +
                    "change at once. A navmesh keeps its doors and obstacles, but takes this scene's links and " +
                    "areas in place of its own, and its markers if it has any. The old map stays in its history.";
                if (!EditorUtility.DisplayDialog(Title, question, "Replace", "Cancel")) return null;
                summary = await SendAsync(uploader, map, navmesh, replace: true);
            }
            string more = warnings.Count > MaxShownWarnings ? "\nThe console lists the rest." : "";
            return $"Stored the map \"{map}\" at {url}: {summary}." +
                string.Concat(warnings.Take(MaxShownWarnings).Select(warning => $"\n{warning}")) + more;
        }

        private static async Task<MapSummary> SendAsync(MapUploader uploader, string map, Navmesh navmesh, bool replace)
        {
            using var stop = new CancellationTokenSource();
            int progress = Progress.Start(Title, map, Progress.Options.Indefinite);
            Progress.RegisterCancelCallback(progress, () =>
            {
                stop.Cancel();
                return true;
            });
            try
            {
                return await uploader.UploadAsync(map, navmesh, replace, stop.Token);
            }
            finally
            {
                if (Progress.Exists(progress)) Progress.Remove(progress);
            }
        }

        private static Navmesh BakedNavmesh(ProwlWorld world, List<string> warnings)
        {
            NavMeshTriangulation mesh = NavMesh.CalculateTriangulation();
            if (mesh.indices == null || mesh.indices.Length == 0)
            {
                throw new InvalidOperationException("the open scenes have no navmesh. Bake one first.");
            }
            var navmesh = new Navmesh(world.Plane, mesh.vertices.Select(world.ToProwl), mesh.indices);
            navmesh.Areas = NavMeshAreas.Of(mesh);
            navmesh.Links = NavMeshLinks.Of(InOpenScenes<Behaviour>(includeInactive: false), navmesh, world, warnings);
            navmesh.Markers = MarkersOf(world);
            return navmesh;
        }

        /// <summary>Returns null if the scenes have none, which keeps the markers that the map has.</summary>
        private static WorldObject[]? MarkersOf(ProwlWorld world)
        {
            var markers = new Dictionary<string, WorldObject>();
            foreach (ProwlMarker marker in InOpenScenes<ProwlMarker>(includeInactive: false))
            {
                string id = marker.NextId(markers.ContainsKey);
                markers.Add(id, marker.ToObject(id, world));
            }
            return markers.Count > 0 ? markers.Values.ToArray() : null;
        }

        private static IEnumerable<T> InOpenScenes<T>(bool includeInactive) => Enumerable
            .Range(0, SceneManager.sceneCount)
            .Select(SceneManager.GetSceneAt)
            .Where(scene => scene.isLoaded)
            .SelectMany(scene => scene.GetRootGameObjects())
            .Where(root => includeInactive || root.activeSelf)
            .SelectMany(root => root.GetComponentsInChildren<T>(includeInactive));

        private static ProwlWorld ChosenWorld()
        {
            GameObject selected = Selection.activeGameObject;
            if (selected != null && selected.TryGetComponent(out ProwlWorld chosen)) return chosen;
            List<ProwlWorld> worlds = InOpenScenes<ProwlWorld>(includeInactive: true).ToList();
            return worlds.Count == 1 ? worlds[0] : throw new InvalidOperationException(worlds.Count == 0
                ? "the open scenes have no ProwlWorld. Add one, and give it a Map."
                : "the open scenes have several worlds. Select the one whose map this is.");
        }
    }
}
