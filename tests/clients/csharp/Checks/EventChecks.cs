using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIn;
using UnityEngine;
using UnityEngine.Events;
using static Prowl.Tests.Stage;

namespace Prowl.Tests
{
    internal static class EventChecks
    {
        public static void TheFirstExampleOfTheManualHurtsThePlayer()
        {
            New<FirstMonster>("Player", 6);
            Expect.Soon(() => Engine.Console.Count > 0, () => Engine.Frame(Frame));
            Expect.Logged("info: Hit for");
        }

        public static void EachEventReachesTheWorldAndItsSource()
        {
            ProwlWorld world = NewWorld();
            ProwlAgent ogre = NewAgent("ogre"), grunt = NewAgent("grunt", 90);
            ProwlTarget player = New<ProwlTarget>("Player", 3);
            player.MaxHp = 50;
            int hurts = 0;
            player.OnHurt.AddListener(_ => hurts++);
            SortedSet<string> all = Listen(world.On), ogres = Listen(ogre.On), grunts = Listen(grunt.On);
            grunt.Hurt(500);
            PlayUntil(() => hurts == 1);
            ogre.SetVariable("rage", 1);
            PlayUntil(() => all.Contains("Custom:custom"));
            ogre.Hurt(500, player);
            PlayUntil(() => grunt.IsAlive);
            Expect.Equal("Died:died Respawned:respawn", string.Join(" ", grunts));
            Expect.Equal("Custom:custom Damage:damage Despawned:despawn Died:died Fired:fire Impact:impact Lost:lost " +
                "Skill:skill Spotted:spotted", string.Join(" ", ogres));
            Expect.That(all.SetEquals(ogres.Concat(grunts)));
            Expect.Equal(50 - 7f * hurts, player.Hp);
        }

        public static void ATaskIsFinishedFromItsListener()
        {
            NewWorld();
            ProwlAgent porter = NewAgent("porter");
            porter.On.Task.AddListener(_ => porter.FinishTask());
            PlayUntil(() => porter.Decision.State == "done");
        }

        public static void DespawningDoesWhatWasChosen()
        {
            ProwlWorld world = NewWorld();
            ProwlAgent usual = NewAgent("ogre"), destroyed = NewAgent("ogre", 5), kept = NewAgent("ogre", 10);
            (destroyed.WhenDespawned, kept.WhenDespawned) = (DespawnAction.Destroy, DespawnAction.DisableAgent);
            usual.On.Despawned.AddListener(_ => throw new NotSupportedException("the game's own bug"));
            foreach (ProwlAgent agent in new[] { usual, destroyed, kept }) agent.Hp = 0;
            PlayUntil(() => Ids(world).Length == 0);
            Expect.That(!usual.gameObject.activeSelf && destroyed == null);
            Expect.That(kept.gameObject.activeSelf && !kept.enabled);
            Expect.Logged("the game's own bug");
        }

        public static void AnAgentThatIsRecycledAsItDespawnsLivesOn()
        {
            NewWorld();
            ProwlAgent agent = NewAgent("ogre");
            agent.Hp = 0;
            agent.On.Despawned.AddListener(_ =>
            {
                agent.gameObject.SetActive(false);
                agent.gameObject.SetActive(true);
            });
            PlayUntil(() => agent.Hp == 250);
            Expect.That(agent.gameObject.activeSelf);
        }

        public static void AListenerMayDestroyOrDisableAnything()
        {
            ProwlWorld world = NewWorld();
            ProwlAgent[] ogres = { NewAgent("ogre"), NewAgent("ogre", 3), NewAgent("ogre", 6), NewAgent("ogre", 9) };
            New<ProwlTarget>("Player", 5, 0, 4);
            int wrongCalls = 0;
            ogres[0].On.Spotted.AddListener(_ =>
            {
                UnityEngine.Object.Destroy(ogres[0].gameObject);
                ogres[1].gameObject.SetActive(false);
            });
            ogres[1].On.Spotted.AddListener(_ => wrongCalls++);
            ogres[2].On.Spotted.AddListener(_ => world.enabled = false);
            ogres[3].On.Spotted.AddListener(_ => wrongCalls++);
            PlayUntil(() => !world.enabled);
            Play(1);
            world.enabled = true;
            ogres[2].enabled = ogres[3].enabled = false;
            Play(8);
            Expect.Equal((0, "Player"), (wrongCalls, Ids(world)));
        }

        public static void AKnockbackInAListenerIsKept()
        {
            NewWorld();
            ProwlAgent victim = NewAgent("porter", 4);
            victim.Team = "players";
            NewAgent("ogre");
            victim.OnHurt.AddListener(_ => victim.transform.position += new Vector3(2, 0, 0));
            PlayUntil(() => victim.Hp < 100);
            Play(12);
            Expect.Near(new Vector3(6, 0, 0), victim.transform.position);
        }

        public static void ABlowIsSavedWithWhereItCameFrom()
        {
            ProwlWorld world = NewWorld();
            world.ApplyDamage = false;
            ProwlAgent porter = NewAgent("porter");
            ProwlTarget player = New<ProwlTarget>("Player", 9);
            void ExpectHit(string fields) => Expect.That(
                world.Save().Contains($"\"hits\":[{{\"source\":\"Player\",{fields}}}]"), world.Save());
            Play(8);
            player.transform.position = new Vector3(8, 0, 0);
            porter.Hurt(1, player);
            ExpectHit("\"amount\":1,\"position\":{\"x\":8}");
            porter.Hurt(1, player, new Vector3(0, 0, 5));
            ExpectHit("\"amount\":2,\"position\":{\"z\":5}");
            Play(12);
            player.Hidden = true;
            porter.Hurt(3, player);
            ExpectHit("\"amount\":3");
            porter.OnHurt.AddListener(_ => porter.Hurt(4, player));
            world.Core!.Fire(new Shot { Source = "Player", Position = new(6, 0), Velocity = new(-9, 0), Damage = 8 });
            PlayUntil(() => porter.Hp == 91);
            ExpectHit("\"amount\":4,\"position\":{\"x\":6}");
        }

        public static void HeightsAndATargetsVelocityAreSaved()
        {
            ProwlWorld world = NewWorld();
            ProwlAgent porter = NewAgent("porter");
            ProwlTarget player = New<ProwlTarget>("Player", 9);
            (porter.Height, player.Height) = (3, 0.5f);
            for (int i = 0; i < 12; i++)
            {
                player.transform.position += new Vector3(2 * Frame, 0, 0);
                Play(1);
            }
            string saved = world.Save();
            Expect.That(saved.Contains("\"velocity\":{\"x\":2}"), saved);
            player.Velocity = new Vector3(0, 0, 7);
            Expect.That(world.Save().Contains("\"velocity\":{\"z\":7}"));
            player.Velocity = null;
            player.Teleport(new Vector3(10, 0, 0));
            Expect.That(!world.Save().Contains("velocity") && player.transform.position.x == 10);
            porter.Height = player.Height = 0;
            world.Restore(saved);
            Expect.Equal((3f, 0.5f), (porter.Height, player.Height));
        }

        public static void AnAgentThatFallsForEverIsToldOnceAndLeftAlone()
        {
            NewWorld();
            ProwlAgent porter = NewAgent("porter");
            for (int i = 0; i <= 20; i++)
            {
                porter.transform.position = new Vector3(0, -i * (1 << 24), 0);
                Play(1);
            }
            Play(12);
            Expect.Near(new Vector3(0, -20 * (1 << 24), 0), porter.transform.position);
            Expect.Logged("limit on a coordinate");
        }

        public static void ErrorsAndProblemsAreToldAndLoggedOnce()
        {
            ProwlWorld world = NewWorld();
            world.Map = "nowhere";
            NewAgent("grnut");
            int errors = 0;
            Problem? problem = null;
            world.OnError.AddListener(_ => errors++);
            world.OnProblem.AddListener(found => problem = found);
            Expect.Soon(() => errors == 3, () => Engine.Frame(Frame));
            world.Map = "";
            Play(12);
            Expect.Equal("unknown_monster", problem?.Code);
            Expect.Logged("nowhere");
            Expect.Logged("grnut");
        }

        private static SortedSet<string> Listen(ProwlEvents events)
        {
            var heard = new SortedSet<string>(StringComparer.Ordinal);
            foreach (FieldInfo field in typeof(ProwlEvents).GetFields())
            {
                var listeners = field.GetValue(events) as UnityEvent<ProwlEvent>;
                listeners?.AddListener(e => heard.Add($"{field.Name}:{e.Type}"));
            }
            return heard;
        }
    }
}
