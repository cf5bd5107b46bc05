using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using StandIn;
using UnityEngine;
using static Prowl.Tests.Stage;

namespace Prowl.Tests
{
    internal static class TacticsChecks
    {
        public static void SummonsAreMadeFromPrefabsAndAgainByARestore()
        {
            ProwlWorld world = NewWorld();
            world.Prefabs.Add(new MonsterPrefab { Monster = "imp", Prefab = ImpPrefab() });
            ProwlAgent boss = NewAgent("summoner", 10, 0, 10);
            boss.Team = "hell";
            var imps = new List<ProwlAgent>();
            boss.On.Spawned.AddListener(spawn =>
            {
                imps.Add((ProwlAgent)world.Find(spawn.Target)!);
                Expect.Near(spawn.Position.ToUnity(), imps[^1].transform.position);
            });
            Play(20);
            Expect.Equal(2, imps.Count);
            Expect.That(imps.All(imp => imp is { Monster: "imp", Team: "hell", Path: "", Hp: 7 }));
            Expect.That(imps.All(imp => imp.transform.parent == world.transform));
            Expect.Equal("add", world.Core!.Agents[1].Tags.Single());
            string saved = world.Save(), ids = Ids(world), id = imps[0].IdInWorld;
            imps[0].Hurt(7);
            PlayUntil(() => imps[0] == null);
            world.Restore(saved);
            Play(8);
            Expect.Equal(ids, Ids(world));
            Expect.Equal(7, world.Find(id)!.Hp);
        }

        public static void ASummonsWithNoPrefabIsOfferedAndElseLeftOutWithOneWarning()
        {
            ProwlWorld world = NewWorld();
            int offers = 0;
            world.OnSpawnNeeded.AddListener(agent =>
            {
                Expect.That(agent.IsSummoned);
                if (offers++ == 0) agent.GiveTo(ImpPrefab());
            });
            NewAgent("summoner", 10);
            NewAgent("summoner", 90);
            Play(20);
            Expect.Logged("Prefabs has no \"imp\"");
            Expect.Equal((4, 3), (offers, world.Core!.Agents.Count));
        }

        public static void TheCoreSaysOnceThatSummonsNeedAHandler()
        {
            var logged = new List<string>();
            var options = new WorldOptions { Url = Environment.GetEnvironmentVariable("PROWL_URL"), Log = logged.Add };
            using var world = new World("open-xy", options);
            world.Add(new Agent("boss", "summoner", default));
            Expect.Soon(() => world.Agents.Count == 3, () => world.Update(Frame));
            Expect.Has("World.Spawned", logged.Single());
        }

        public static void AStunnedHealerHealsOnceItIsDispelled()
        {
            NewWorld();
            ProwlAgent medic = NewAgent("medic");
            ProwlTarget player = New<ProwlTarget>("Player", 3);
            (player.Team, player.MaxHp) = ("monsters", 100);
            player.Hp = 40;
            var heard = new List<string>();
            player.OnHealed.AddListener(heal => heard.Add($"healed {heal.Amount}"));
            player.OnEffectStarted.AddListener(change => heard.Add($"{change.Effect.Name} {player.SpeedFactor}"));
            player.OnEffectEnded.AddListener(change => heard.Add($"ended {player.SpeedFactor}"));
            var bash = new Effect { Name = "bash", Seconds = 60, Stun = true };
            medic.AddEffect(bash);
            bash.Stun = medic.GetEffects()[0].Stun = false;
            Play(20);
            Expect.Equal((true, "stunned", 40f), (medic.IsStunned, medic.Decision.Action, player.Hp!.Value));
            Expect.That(medic.Dispel("bash") && !medic.HasEffect("bash"));
            Play(60);
            Expect.Equal("healed 25, blessed 2, ended 1", string.Join(", ", heard));
            Expect.Equal(65, player.Hp);
        }

        public static void AnObjectIsPostedWhileItIsEnabledAndKeepsItsVariablesInASave()
        {
            ProwlWorld world = NewWorld();
            double found = 0;
            NewAgent("sapper").On.Custom.AddListener(emitted => found = emitted.Amount);
            ProwlObject bomb = New<ProwlObject>("Bomb", 3);
            bomb.Tags = new[] { "bomb", "" };
            PlayUntil(() => found == 3);
            bomb.SetVariable("fuse", 0.5);
            bomb.transform.position = new Vector3(5, 0, 0);
            PlayUntil(() => found == 5.5);
            string saved = world.Save();
            bomb.SetVariable("fuse", 9);
            world.Restore(saved);
            Expect.Equal(0.5, bomb.Variables.Single().Value);
            bomb.enabled = false;
            world.Restore(saved);
            Play(8);
            Expect.Equal(0, world.Core!.Objects.Count);
            New<ProwlObject>("Bad").SetVariable("fuse", double.NaN);
            Play(8);
            Expect.Logged("\"Bad\" is disabled");
        }

        public static void ATargetPostsOnlyWhatItIsGiven()
        {
            ProwlWorld world = NewWorld();
            ProwlTarget player = New<ProwlTarget>("Player");
            Expect.That(!Regex.IsMatch(world.Save(), "facing|visibility|tags"));
            (player.FacesWithTransform, player.Visibility, player.Tags) = (true, 0, new[] { "thief" });
            player.SetVariable("gold", 7);
            string saved = world.Save();
            Expect.Has("\"tags\":[\"thief\"],\"visibility\":0,\"facing\":{\"z\":1}", saved);
            (player.Visibility, player.Tags[0]) = (1, "saint");
            player.SetVariable("gold", 0);
            world.Restore(saved);
            Expect.Equal((0f, "thief", 7.0), (player.Visibility, player.Tags[0], player.GetVariable("gold")));
        }

        /// <summary>The test reads the map "marked".</summary>
        public static void ItUploadsMarkersAndASceneWithNoneKeepsThem()
        {
            UploadChecks.WorldWithRamp().Map = "marked";
            ProwlMarker post = New<ProwlMarker>("Post", 1, 0, 2), plain = New<ProwlMarker>("Post", 1);
            (post.Tags, post.HasFacing) = (new[] { "post" }, true);
            post.SetVariable("rank", 2);
            Designer.Agrees = true;
            Expect.Has("Stored", UploadChecks.Upload());
            post.gameObject.SetActive(false);
            plain.gameObject.SetActive(false);
            Expect.Has("Stored", UploadChecks.Upload());
        }

        private static ProwlAgent ImpPrefab()
        {
            ProwlAgent prefab = NewAgent("grunt", name: "Imp");
            prefab.gameObject.SetActive(false);
            (prefab.MaxHp, prefab.Tags, prefab.Path) = (7, new[] { "add" }, "not-for-summons");
            return prefab;
        }
    }
}
