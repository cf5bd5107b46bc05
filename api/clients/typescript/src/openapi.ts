// Generated from api/openapi.yaml by `make generate`. Do not edit.
export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        LeftOut: null | "" | never[] | Record<string, never>;
        /** @description A position or a direction. `{}` is the origin. */
        Vector: {
            /**
             * @description Along x, in the game's units.
             * @default 0
             */
            x?: number;
            /**
             * @description Along y, in the game's units. This is height on an `xz` map.
             * @default 0
             */
            y?: number;
            /**
             * @description Along z, in the game's units. This is height on an `xy` map.
             * @default 0
             */
            z?: number;
        };
        /** @description A position or a direction. A body or item with a coordinate past 1e7 is out of the world for that tick. */
        TickVector: {
            /**
             * @description Along x, in the game's units.
             * @default 0
             */
            x?: number;
            /**
             * @description Along y, in the game's units. This is height on an `xz` map.
             * @default 0
             */
            y?: number;
            /**
             * @description Along z, in the game's units. This is height on an `xy` map.
             * @default 0
             */
            z?: number;
        };
        /** @description How an agent senses, thinks and acts. */
        Monster: {
            /** @description Where an editor finds this file's schema. Prowl ignores it. */
            $schema?: string;
            /** @description Notes for people. Prowl ignores them. */
            description?: string;
            /**
             * @description An `npc` cannot use skills.
             * @default monster
             * @enum {string}
             */
            kind?: "monster" | "npc";
            /**
             * @description The agent's HP when unhurt.
             * @default 100
             */
            max_hp?: number;
            /**
             * @description The body's radius, for walls, crowds and shots.
             * @default 0.5
             */
            radius?: number;
            /** @description The body's height, for attacks; by default 2, or the body's width if that is more. */
            height?: number;
            /** @description The id of the patrol path that the agent walks. */
            path?: string;
            /** @description Words that `tagged()` tests for. Each of the monster's agents has them. */
            tags?: string[];
            /**
             * @description Seconds between thinks; 0 is every tick. A hit or a changed variable makes the agent think at once.
             * @default 0
             */
            think_interval?: number;
            /** @description How the agent moves and turns. */
            movement?: components["schemas"]["Movement"];
            /** @description What the agent sees and hears. */
            senses?: components["schemas"]["Senses"];
            /** @description How the agent chooses a target. */
            targeting?: components["schemas"]["Targeting"];
            /** @description What happens after the agent dies. */
            death?: components["schemas"]["Death"];
            /** @description Named numbers, for the monster's expressions. */
            params?: {
                [key: string]: number;
            };
            /** @description The attacks, heals and summons that `use_skill` can name. */
            skills?: components["schemas"]["Skill"][];
            /** @description The root of the behaviour tree, which has at most 1,024 nodes and is at most 32 deep. */
            brain: components["schemas"]["BrainNode"];
        };
        /** @description Each number may be an expression in a string, which is worked out on each tick. */
        Movement: {
            /**
             * @description `fly` passes over whatever stops only feet. `platform` runs, jumps, falls and climbs in a side view.
             * @default walk
             * @enum {string}
             */
            mode?: "walk" | "fly" | "platform";
            /**
             * @description Units a second.
             * @default 5
             */
            speed?: number | string;
            /** @description For `fly`, how far above the floor the agent flies; by default, 2. */
            altitude?: number | string;
            /** @description For `platform`, the units a second that a fall gains in each second; by default, 30. */
            gravity?: number | string;
            /** @description For `platform`, how high the agent can jump; by default, 2. */
            jump_height?: number | string;
            /** @description For `platform`, how far across the agent can jump; by default, 4. */
            jump_distance?: number | string;
            /**
             * @description The most degrees that the agent turns in a second; 0 is no limit.
             * @default 0
             */
            turn_rate?: number | string;
            /**
             * @description Eases a turn, so that after t seconds exp(-turn_ease * t) of the angle is left; 0 is no easing.
             * @default 0
             */
            turn_ease?: number | string;
            /**
             * @description Makes a vehicle, which moves only along its facing.
             * @default false
             */
            forward_only?: boolean;
            /**
             * @description Gives the agent an `aim` that turns independently of its body.
             * @default false
             */
            turret?: boolean;
            /**
             * @description Makes a side-scroller, which moves, faces and arrives on this axis alone.
             * @enum {string}
             */
            axis?: "x";
            /**
             * @description Whether the agent steers round other agents.
             * @default true
             */
            avoid?: boolean;
            /**
             * @description Whether the agent routes through closed doors that are not locked, and sends `open_door` at each.
             * @default false
             */
            opens_doors?: boolean;
            /** @description Costs by kind, such as `mud`, in place of the `cost` of each area or link of that kind. */
            costs?: {
                [key: string]: number | string;
            };
            /** @description The kinds of area and link that are never used. */
            forbid?: string[];
        };
        /** @description Each number may be an expression in a string, which is worked out on each tick. */
        Senses: {
            /**
             * @description How far the agent sees, in a straight line.
             * @default 10
             */
            sight?: number | string;
            /** @description How far the agent sees its current target; by default, `sight`. */
            lose_sight?: number | string;
            /**
             * @description The full width of the vision cone, in degrees.
             * @default 360
             */
            fov?: number | string;
            /**
             * @description The distance within which the agent sees in every direction.
             * @default 0
             */
            near?: number | string;
            /**
             * @description Whether the agent sees through walls.
             * @default false
             */
            through_walls?: boolean;
            /**
             * @description How far the eyes are above the agent's position, on a `level-obj` map.
             * @default 1
             */
            eye_height?: number | string;
            /**
             * @description How far the agent hears a loudness of 1, along a walking route.
             * @default 0
             */
            hearing?: number | string;
            /**
             * @description Seconds for which the agent keeps a target that is out of sight.
             * @default 5
             */
            forget_after?: number | string;
            /**
             * @description Seconds to spot an enemy at the edge of sight. A nearer enemy is spotted sooner.
             * @default 0
             */
            notice_time?: number | string;
        };
        Targeting: {
            /**
             * @description Which enemy becomes the target. `weakest` has the least HP, and `threat` has hurt the agent most.
             * @default nearest
             * @enum {string}
             */
            prefer?: "nearest" | "weakest" | "threat";
            /**
             * @description If false, only the brain's nodes take and drop targets.
             * @default true
             */
            automatic?: boolean;
            /**
             * @description Whether an attacker becomes the target, even if unseen.
             * @default true
             */
            retaliate?: boolean;
        };
        Death: {
            /** @description Seconds until the agent respawns where it was first posted. */
            respawn_after?: number;
            /** @description Seconds until the agent is removed. Not with `respawn_after`. */
            despawn_after?: number;
            /** @description The name of an `area` or `summon` skill that lands as the agent dies. */
            skill?: string;
        };
        /** @description An attack, a heal or a summon. It goes through windup, active, recover and cooldown. Each number may be an expression in a string, which is worked out once for each use. */
        Skill: {
            /** @description The name that `use_skill` and `ready()` refer to. */
            name: string;
            /**
             * @description A blow, a shot, a straight run, a skill that lands on its pick or around it, or a call for new agents.
             * @enum {string}
             */
            type: "melee" | "projectile" | "rush" | "direct" | "area" | "summon";
            /** @description The skill can start when its pick is within this distance. Required for `melee`, `projectile` and `rush`. */
            range?: number | string;
            /**
             * @description The skill cannot start when its pick is nearer than this.
             * @default 0
             */
            min_range?: number | string;
            /**
             * @description Whom the skill lands on; by default `allies` if it only heals or helps, and else `enemies`.
             * @enum {string}
             */
            affects?: "enemies" | "allies" | "all";
            /**
             * @description The HP taken from each body that is hit.
             * @default 0
             */
            damage?: number | string;
            /**
             * @description The HP given to each body that is hit.
             * @default 0
             */
            heal?: number | string;
            /** @description The effects that are put on each body that is hit. */
            effects?: components["schemas"]["SkillEffect"][];
            /**
             * @description Seconds of turning to the target before the attack lands.
             * @default 0
             */
            windup?: number | string;
            /**
             * @description Seconds at the end of the windup in which the agent no longer turns.
             * @default 0
             */
            lock?: number | string;
            /**
             * @description Seconds in the phase `active`.
             * @default 0
             */
            active?: number | string;
            /**
             * @description Seconds in the phase `recover`.
             * @default 0
             */
            recover?: number | string;
            /**
             * @description Seconds from the skill's end until it is ready again.
             * @default 0
             */
            cooldown?: number | string;
            /** @description A random cooldown that starts when the agent appears or respawns. */
            first_cooldown?: components["schemas"]["FirstCooldown"];
            /**
             * @description Whether other actions of a `parallel` keep moving the agent during the skill.
             * @default false
             */
            moving?: boolean;
            /**
             * @description Whether the blow or shot passes through walls.
             * @default false
             */
            through_walls?: boolean;
            /**
             * @description Whether range alone starts the skill, with no need for sight, a clear line or aim.
             * @default false
             */
            blind?: boolean;
            /** @description For `melee`, with no `box`, the degrees that the swing covers; by default, 180. */
            arc?: number | string;
            /** @description For `projectile`, the degrees by which the aim may be off the target; by default, 10. */
            aim_within?: number | string;
            /** @description For `melee`, a square in which every enemy is hurt. */
            box?: components["schemas"]["Box"];
            /** @description For `projectile`, which requires this: the shot's speed in units a second. */
            speed?: number | string;
            /**
             * @description For `projectile`, how far ahead the shot starts.
             * @default 0
             */
            muzzle?: number | string;
            /** @description For `projectile`, the seconds that the shot flies; by default 5, or enough to fly its `range`. */
            life?: number | string;
            /**
             * @description For `projectile`, the radius of the splash damage.
             * @default 0
             */
            splash?: number | string;
            /**
             * @description With `inverse`, splash damage is divided by any distance over 1.
             * @default none
             * @enum {string}
             */
            falloff?: "none" | "inverse";
            /**
             * @description For `projectile`, how far the shot is aimed ahead of a moving target, from 0 to 1.
             * @default 0
             */
            lead?: number | string;
            /**
             * @description For `projectile`, the most degrees by which a shot is off its aim.
             * @default 0
             */
            spread?: number | string;
            /**
             * @description For `projectile`, whether the shot arcs over bodies and low obstacles, and bursts where it was aimed.
             * @default false
             */
            lob?: boolean;
            /** @description For `projectile`, the shots in a volley; for `summon`, the agents that appear, up to 16. By default, 1. */
            count?: number | string;
            /** @description For `area`, which requires this, how far from its centre the skill lands; for `summon`, how far away the agents may appear. */
            radius?: number | string;
            /** @description For `summon`, which requires this: the id of the new agents' monster. */
            monster?: string;
            /** @description For `summon`, the most of the agent's summons that may be alive at once; by default, 16. */
            limit?: number | string;
            /** @description For `rush`, a multiplier on the agent's speed; by default, 1. */
            speed_factor?: number | string;
            /** @description For `rush`, how far the agent runs; by default, `range`. */
            distance?: number | string;
        } & (unknown & unknown & unknown & unknown & unknown);
        /** @description An effect that a skill puts on each body that it lands on. */
        SkillEffect: {
            /** @description The name that `has()` tests for. A body has one effect of each name. */
            name: string;
            /** @description How long the effect lasts. */
            seconds: number | string;
            /**
             * @description Multiplies the body's speed; 0 roots the body.
             * @default 1
             */
            speed?: number | string;
            /**
             * @description Multiplies the damage that the body deals.
             * @default 1
             */
            damage_dealt?: number | string;
            /**
             * @description Multiplies the damage that the body takes; 0 makes the body immune.
             * @default 1
             */
            damage_taken?: number | string;
            /**
             * @description The HP that the body gains in each second. A negative number is damage.
             * @default 0
             */
            hp_per_second?: number | string;
            /**
             * @description Cuts an agent's skill short and stops its brain.
             * @default false
             */
            stun?: boolean;
            /**
             * @description Forces an agent to take the effect's source as its target.
             * @default false
             */
            taunt?: boolean;
        };
        FirstCooldown: {
            /**
             * @description The fewest seconds.
             * @default 0
             */
            min?: number | string;
            /** @description The most seconds. */
            max: number | string;
        };
        Box: {
            /**
             * @description How far the square's centre is ahead of the agent.
             * @default 0
             */
            ahead?: number | string;
            /** @description Half the length of a side. */
            half: number | string;
        };
        /** @description A node of a brain. Each of its numbers may be an expression in a string. A pick is `self`, `target`, `clue`, `home`, `leash`, or the `as` of a `pick` node. Any pick P has `P.exists`, `.distance`, `.angle`, `.route_distance`, `.reachable`, `.visible`, `.speed`, `.x`, `.y` and `.z`, and a body also has `.alive`, `.hp`, `.hp_ratio`, `.threat`, `.is_self` and `.var.NAME`. The functions on picks are `distance(P, Q)`, `sees(P, Q)`, `angle(P, Q, R)`, `off_facing(P, Q)`, `tagged(P, tag)` and `has(P, effect)`. An expression may also use `random(a, b)`, `clamp(x, a, b)` and `dt`. */
        BrainNode: {
            /**
             * @description The node's type.
             * @enum {string}
             */
            do: "rules" | "states" | "sequence" | "selector" | "parallel" | "utility" | "random" | "invert" | "succeed" | "repeat" | "idle" | "wait" | "patrol" | "chase" | "investigate" | "return_home" | "move_to" | "wander" | "flee" | "keep_distance" | "face_target" | "follow" | "use_skill" | "perform" | "check" | "select_target" | "drop_target" | "pick" | "forget" | "raise_alarm" | "clear_alarm" | "set" | "emit";
            /** @description The node's name in the decision's `state`, in `interrupts` and in transitions. */
            name?: string;
            /**
             * @description A condition, such as `target.distance < 2`. If false, the node fails.
             * @example self.hp
             * @example self.hp_ratio
             * @example self.hurt
             * @example self.home_distance
             * @example self.leash_distance
             * @example self.age
             * @example self.fight_time
             * @example self.suspicion
             * @example dt
             * @example target.exists
             * @example target.alive
             * @example target.visible
             * @example target.distance
             * @example target.angle
             * @example target.speed
             * @example target.route_distance
             * @example target.reachable
             * @example target.unseen_for
             * @example target.sightings
             * @example target.hp
             * @example target.hp_ratio
             * @example target.threat
             * @example enemy.visible
             * @example enemy.heard
             * @example enemy.count
             * @example enemy.distance
             * @example ally.count
             * @example ally.distance
             * @example clue.exists
             * @example clue.distance
             * @example clue.age
             * @example alarm.active
             */
            when?: number | string | boolean;
            /** @description The animation that the decision reports while this node or a descendant runs. */
            animation?: string;
            /**
             * @description The node fails after running for this many seconds; 0 is never.
             * @default 0
             */
            timeout?: components["schemas"]["Quantity"];
            /**
             * @description Seconds after the node ends in which it cannot start again.
             * @default 0
             */
            cooldown?: components["schemas"]["Quantity"];
            /**
             * @description Under `rules`, the node keeps control until it ends.
             * @default false
             */
            hold?: boolean;
            /** @description Under `rules`, the names of siblings with `hold` that this node may interrupt. */
            interrupts?: string[];
            /** @description Under `states`, the transitions out of this state. The first whose condition is true is taken. */
            transitions?: components["schemas"]["Transition"][];
            /** @description Under `utility`, the child with the highest score runs; by default, 0. */
            score?: number | string | boolean;
            /** @description Under `random`, this child's relative chance; by default, 1. */
            weight?: components["schemas"]["Quantity"];
            /** @description The node runs only while its agent holds one of a few tokens that its team shares. */
            claim?: components["schemas"]["Claim"];
            /** @description The child nodes, for the types from `rules` to `repeat`. */
            children?: components["schemas"]["BrainNode"][];
        } & (components["schemas"]["IdleNode"] | components["schemas"]["RulesNode"] | components["schemas"]["StatesNode"] | components["schemas"]["SequenceNode"] | components["schemas"]["SelectorNode"] | components["schemas"]["ParallelNode"] | components["schemas"]["UtilityNode"] | components["schemas"]["RandomNode"] | components["schemas"]["InvertNode"] | components["schemas"]["SucceedNode"] | components["schemas"]["RepeatNode"] | components["schemas"]["WaitNode"] | components["schemas"]["PatrolNode"] | components["schemas"]["ChaseNode"] | components["schemas"]["InvestigateNode"] | components["schemas"]["ReturnHomeNode"] | components["schemas"]["MoveToNode"] | components["schemas"]["WanderNode"] | components["schemas"]["FleeNode"] | components["schemas"]["KeepDistanceNode"] | components["schemas"]["FaceTargetNode"] | components["schemas"]["FollowNode"] | components["schemas"]["UseSkillNode"] | components["schemas"]["PerformNode"] | components["schemas"]["CheckNode"] | components["schemas"]["SelectTargetNode"] | components["schemas"]["DropTargetNode"] | components["schemas"]["PickNode"] | components["schemas"]["ForgetNode"] | components["schemas"]["RaiseAlarmNode"] | components["schemas"]["ClearAlarmNode"] | components["schemas"]["SetNode"] | components["schemas"]["EmitNode"]);
        Quantity: number | string | boolean;
        Claim: {
            /** @description Claims of one name share their tokens. */
            name: string;
            /**
             * @description How many agents of a team may hold a token at once.
             * @default 1
             */
            max?: components["schemas"]["Quantity"];
            /** @description The pick that the tokens are counted for; by default, the target. */
            on?: string;
        };
        Transition: {
            /** @description The transition's name in a trace. */
            name?: string;
            /**
             * @description A condition, which may also read `state.time`.
             * @default true
             * @example state.time
             * @example state.done
             * @example state.failed
             */
            when?: number | string | boolean;
            /** @description The name of the state to go to. */
            to: string;
        };
        IdleNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Stands for ever.
             * @constant
             */
            do: "idle";
        };
        WaitNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Stands for a time, then succeeds.
             * @constant
             */
            do: "wait";
            /** @description How long the agent stands. */
            seconds: number | string | boolean;
        };
        PatrolNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Walks the agent's patrol path.
             * @constant
             */
            do: "patrol";
            /** @description Units a second; by default, the monster's speed. */
            speed?: components["schemas"]["Quantity"];
        };
        ChaseNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Goes to the target, or to another pick.
             * @constant
             */
            do: "chase";
            /** @description The pick to act on; by default, the target. */
            on?: string;
            /** @description Units a second; by default, the monster's speed. */
            speed?: components["schemas"]["Quantity"];
            /** @description The distance at which the node succeeds; by default, when the bodies touch. */
            stop_at?: components["schemas"]["Quantity"];
            /**
             * @description The most degrees by which the agent's heading sways.
             * @default 0
             */
            jitter?: components["schemas"]["Quantity"];
        };
        InvestigateNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Goes to the agent's clue, looks about and forgets the clue.
             * @constant
             */
            do: "investigate";
            /** @description Units a second; by default, the monster's speed. */
            speed?: components["schemas"]["Quantity"];
            /**
             * @description The distance that counts as being there.
             * @default 0.5
             */
            arrive?: components["schemas"]["Quantity"];
            /**
             * @description How long the agent stays at the clue.
             * @default 0
             */
            seconds?: components["schemas"]["Quantity"];
            /**
             * @description What the node does once the agent is as near as it can get to an unreachable clue.
             * @default wait
             * @enum {string}
             */
            unreachable?: "wait" | "fail";
        };
        ReturnHomeNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Ends the fight and walks all the way back, ignoring enemies.
             * @constant
             */
            do: "return_home";
            /** @description Units a second; by default, the monster's speed. */
            speed?: components["schemas"]["Quantity"];
            /**
             * @description The distance that counts as being there.
             * @default 1
             */
            arrive?: components["schemas"]["Quantity"];
            /**
             * @description `leash` is where the agent's last fight began, and `spawn` is where the agent was first posted.
             * @default leash
             * @enum {string}
             */
            to?: "leash" | "spawn";
            /**
             * @description Whether the agent takes targets on the way, as a guard would.
             * @default false
             */
            alert?: boolean;
        };
        MoveToNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Goes to a place.
             * @constant
             */
            do: "move_to";
            /** @description Units a second; by default, the monster's speed. */
            speed?: components["schemas"]["Quantity"];
            /** @description The distance that counts as being there; by default 0.5, but a tenth of the agent's radius for a picked place, and touching for a body. */
            arrive?: components["schemas"]["Quantity"];
            /** @description The pick to go to, in place of `position`. */
            on?: string;
            /** @description The destination. Its coordinates may be expressions. */
            position?: {
                /**
                 * @description Along x, in the game's units.
                 * @default 0
                 */
                x?: number | string | boolean;
                /**
                 * @description Along y, in the game's units.
                 * @default 0
                 */
                y?: number | string | boolean;
                /**
                 * @description Along z, in the game's units.
                 * @default 0
                 */
                z?: number | string | boolean;
            };
        };
        WanderNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Goes to a random place whose route stays near a centre.
             * @constant
             */
            do: "wander";
            /** @description The pick that is the centre; by default, `home`. */
            on?: string;
            /** @description Units a second; by default, the monster's speed. */
            speed?: components["schemas"]["Quantity"];
            /**
             * @description The distance that counts as being there.
             * @default 0.5
             */
            arrive?: components["schemas"]["Quantity"];
            /** @description How far the destination may be from the centre. */
            radius: number | string | boolean;
        };
        FleeNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Runs from the target, or from another pick.
             * @constant
             */
            do: "flee";
            /** @description The pick to act on; by default, the target. */
            on?: string;
            /** @description Units a second; by default, the monster's speed. */
            speed?: components["schemas"]["Quantity"];
            /** @description The distance from the target at which the node succeeds. */
            distance: number | string | boolean;
        };
        KeepDistanceNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Stays within a band of distance, in view of the target.
             * @constant
             */
            do: "keep_distance";
            /** @description The pick to act on; by default, the target. */
            on?: string;
            /** @description Units a second; by default, the monster's speed. */
            speed?: components["schemas"]["Quantity"];
            /**
             * @description The agent backs off when the target is nearer than this.
             * @default 0
             */
            min?: components["schemas"]["Quantity"];
            /** @description The agent closes in when the target is farther than this; by default, never. */
            max?: components["schemas"]["Quantity"];
        };
        FaceTargetNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Turns to the target, or to another pick, for as long as there is one.
             * @constant
             */
            do: "face_target";
            /** @description The pick to act on; by default, the target. */
            on?: string;
        };
        FollowNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Keeps a place beside a leader, at the leader's pace, and never ends. With neither `ahead` nor `right`, it trails the leader.
             * @constant
             */
            do: "follow";
            /** @description The pick that leads; by default, the target. */
            on?: string;
            /** @description The most units a second; by default, the monster's speed. */
            speed?: components["schemas"]["Quantity"];
            /** @description How far the place is in front of the leader. A negative number is behind. */
            ahead?: number | string | boolean;
            /** @description How far the place is to the leader's right. A negative number is to the left. */
            right?: number | string | boolean;
        };
        UseSkillNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Runs a skill, if the skill is ready and can land on its pick.
             * @constant
             */
            do: "use_skill";
            /** @description The pick to act on; by default, the target. */
            on?: string;
            /** @description The name of one of the monster's skills. */
            skill: string;
        };
        PerformNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Stands until the game posts a `task_result`.
             * @constant
             */
            do: "perform";
            /** @description What the decision tells the game to do. */
            task: string;
        };
        CheckNode: {
            name?: unknown;
            /** @description The condition, such as `target.visible`. */
            when: number | string | boolean;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Succeeds at once if `when` is true.
             * @constant
             */
            do: "check";
        };
        SelectTargetNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Takes as the target the preferred enemy in sight, or an attacker.
             * @constant
             */
            do: "select_target";
        };
        DropTargetNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Drops the agent's target.
             * @constant
             */
            do: "drop_target";
        };
        PickNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            /** @description The candidate with the highest score wins; by default, `-it.distance`. */
            score?: number | string | boolean;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Gives a name to the best body, object or place. With no candidate it fails, and clears the name.
             * @constant
             */
            do: "pick";
            /** @description The pick's name. `target` sets the agent's target, among bodies and without `exclusive`. */
            as: string;
            /**
             * @description The candidates. `objects` include the map's markers, and `places` are points that the agent can walk to.
             * @enum {string}
             */
            among: "enemies" | "allies" | "neutrals" | "dead" | "objects" | "places";
            /** @description The pick from which `within` is measured; by default, `self`. */
            around?: string;
            /** @description How far from `around` a candidate may be; by default, the agent's `sight`. */
            within?: components["schemas"]["Quantity"];
            /**
             * @description A condition that a candidate must meet, in which `it` is the candidate.
             * @default true
             * @example it.exists
             * @example it.distance
             * @example it.angle
             * @example it.route_distance
             * @example it.reachable
             * @example it.x
             * @example it.y
             * @example it.z
             * @example it.visible
             * @example it.speed
             * @example it.alive
             * @example it.hp
             * @example it.hp_ratio
             * @example it.threat
             * @example it.is_self
             */
            where?: number | string | boolean;
            /**
             * @description Passes over what an ally holds by an exclusive pick, and places within a body's width of that.
             * @default false
             */
            exclusive?: boolean;
        };
        ForgetNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Clears a pick.
             * @constant
             */
            do: "forget";
            /** @description The name of one of the brain's picks, `target` or `clue`. */
            pick: string;
        };
        RaiseAlarmNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Tells the agent's team where the target or the clue is.
             * @constant
             */
            do: "raise_alarm";
            /**
             * @description How far the alarm reaches from that position; 0 is the whole map.
             * @default 0
             */
            radius?: components["schemas"]["Quantity"];
            /** @description The pick whose position the alarm reports; by default, the target or else the clue. */
            on?: string;
            /**
             * @description Gives the target itself to the agents that the alarm reaches and that have none.
             * @default false
             */
            assist?: boolean;
        };
        ClearAlarmNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Ends the team's alarms that reach the agent or that the agent has just investigated.
             * @constant
             */
            do: "clear_alarm";
        };
        SetNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Sets a variable.
             * @constant
             */
            do: "set";
            /** @description The agent's own `var.NAME`, or a shared `global.NAME`. */
            variable: string;
            /** @description The new value. */
            value: number | string | boolean;
        };
        EmitNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /**
             * @description Sends the game a `custom` event.
             * @constant
             */
            do: "emit";
            /** @description The event's `name`. */
            event: string;
            /** @description The event's `amount`. */
            amount?: number | string | boolean;
        };
        RulesNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            children: unknown;
            /**
             * @description At each think, runs the first child that can start.
             * @constant
             */
            do: "rules";
        };
        StatesNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            children: unknown;
            /**
             * @description A state machine whose states are its children. It starts in the first child.
             * @constant
             */
            do: "states";
            /** @description Transitions that are tested before those of the current state. */
            any_state?: components["schemas"]["Transition"][];
            /**
             * @description After two transitions in quick succession, the machine takes at most one transition in this many seconds.
             * @default 0
             */
            debounce?: components["schemas"]["Quantity"];
        };
        SequenceNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            children: unknown;
            /**
             * @description Runs its children in order until a child fails.
             * @constant
             */
            do: "sequence";
            /**
             * @description Tests this node's `check` children again while this node runs (`self`), while a later sibling runs (`lower_priority`), or both.
             * @default none
             * @enum {string}
             */
            abort?: "none" | "self" | "lower_priority" | "both";
        };
        SelectorNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            children: unknown;
            /**
             * @description Runs its children in order until a child succeeds.
             * @constant
             */
            do: "selector";
            /**
             * @description Tests this node's `check` children again while this node runs (`self`), while a later sibling runs (`lower_priority`), or both.
             * @default none
             * @enum {string}
             */
            abort?: "none" | "self" | "lower_priority" | "both";
        };
        ParallelNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            children: unknown;
            /**
             * @description Runs all its children, and ends when the first child in the list ends.
             * @constant
             */
            do: "parallel";
        };
        UtilityNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            children: unknown;
            /**
             * @description At each think, runs the child with the highest `score`.
             * @constant
             */
            do: "utility";
            /**
             * @description Added to the score of the child that is running.
             * @default 0
             */
            stickiness?: components["schemas"]["Quantity"];
        };
        RandomNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            children: unknown;
            /**
             * @description Runs one child, chosen at random by `weight`.
             * @constant
             */
            do: "random";
        };
        InvertNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /** @description The one node under it. */
            children: unknown;
            /**
             * @description Runs its child, and swaps success and failure.
             * @constant
             */
            do: "invert";
        };
        SucceedNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /** @description The one node under it. */
            children: unknown;
            /**
             * @description Runs its child, and succeeds however the child ends.
             * @constant
             */
            do: "succeed";
        };
        RepeatNode: {
            name?: unknown;
            when?: unknown;
            animation?: unknown;
            timeout?: unknown;
            cooldown?: unknown;
            hold?: unknown;
            interrupts?: unknown;
            transitions?: unknown;
            score?: unknown;
            weight?: unknown;
            claim?: unknown;
            /** @description The one node under it. */
            children: unknown;
            /**
             * @description Runs its child repeatedly, and fails if the child fails.
             * @constant
             */
            do: "repeat";
            /**
             * @description How many times; 0 is for ever.
             * @default 0
             */
            count?: components["schemas"]["Quantity"];
        };
        /** @description A patrol path. */
        Path: {
            /** @description Where an editor finds this file's schema. Prowl ignores it. */
            $schema?: string;
            /** @description Notes for people. Prowl ignores them. */
            description?: string;
            /** @description The waypoints. With a single waypoint, the agent stands guard there. */
            points: components["schemas"]["PathPoint"][];
            /**
             * @description The order in which the points are walked.
             * @default loop
             * @enum {string}
             */
            mode?: "loop" | "once" | "ping_pong" | "random";
            /**
             * @description The point that an agent heads for at the start.
             * @default first
             * @enum {string}
             */
            start?: "first" | "nearest" | "random";
            /**
             * @description The distance on the ground that counts as being at a point.
             * @default 0.5
             */
            arrive?: number;
            /**
             * @description Seconds to stand at each point.
             * @default 0
             */
            wait?: number;
        };
        PathPoint: {
            /**
             * @description Along x, in the game's units.
             * @default 0
             */
            x?: number;
            /**
             * @description Along y, in the game's units. This is height on an `xz` map.
             * @default 0
             */
            y?: number;
            /**
             * @description Along z, in the game's units. This is height on an `xy` map.
             * @default 0
             */
            z?: number;
            /** @description Seconds to stand here, in place of the path's `wait`. */
            wait?: number;
            /** @description The direction that an agent faces while it waits here. */
            facing?: components["schemas"]["Vector"];
        };
        /** @description A level. It has at most one of `bounds`, `grid`, `navmesh` and `level`; with none, the ground has no edge. */
        Map: {
            /** @description Where an editor finds this file's schema. Prowl ignores it. */
            $schema?: string;
            /** @description Notes for people. Prowl ignores them. */
            description?: string;
            /**
             * @description The plane of the ground. The third axis is height.
             * @enum {string}
             */
            plane: "xy" | "xz";
            /** @description The floor's outline, in either winding. */
            bounds?: components["schemas"]["Vector"][];
            /** @description The floor as square cells. */
            grid?: components["schemas"]["Grid"];
            /** @description The floor as triangles. */
            navmesh?: components["schemas"]["Navmesh"];
            /** @description A level's raw triangles, in which Prowl finds the floor. */
            level?: components["schemas"]["Level"];
            /**
             * @description In a side view, which way is up; by default `+y`. Only a map on the plane `xz` may have `+z` or `-z`.
             * @enum {string}
             */
            up?: "+y" | "-y" | "+z" | "-z";
            /** @description Walls that stand on the floor. */
            obstacles?: components["schemas"]["Obstacle"][];
            /** @description Walls that are there only while a request has their ids in `closed_doors`. */
            doors?: components["schemas"]["Door"][];
            /** @description Jumps, ladders, teleporters and other ways between two places on the floor. */
            links?: components["schemas"]["Link"][];
            /** @description Ground with its own cost or speed. Where areas overlap, the later one applies. */
            areas?: components["schemas"]["Area"][];
            /** @description Objects that are always there for a brain to pick, such as guard posts and hiding places. */
            markers?: components["schemas"]["PlacedObject"][];
        };
        Grid: {
            /** @description Rows of equal length, in which `.` is floor, `#` is wall and `~` blocks walking but not sight or shots. `legend` names other characters. */
            rows: string[];
            /** @description What the grid's own characters stand for. */
            legend?: {
                [key: string]: components["schemas"]["LegendEntry"];
            };
            /**
             * @description The width of a cell.
             * @default 1
             */
            cell?: number;
            /** @description The corner where the first row and column start. */
            origin?: components["schemas"]["Vector"];
        };
        LegendEntry: {
            /** @description The game's word for this ground, such as `mud`, for `costs` and `forbid`. A platformer climbs a `ladder`. */
            kind?: string;
            /**
             * @description What each unit of length here counts as to a route.
             * @default 1
             */
            cost?: number;
            /**
             * @description Multiplies the speed of an agent here.
             * @default 1
             */
            speed?: number;
            /**
             * @description Makes the cells block walking but not sight or shots, as `~` does.
             * @default false
             */
            see_through?: boolean;
            /**
             * @description Makes the cells one-way platforms, and not an area.
             * @default false
             */
            one_way?: boolean;
        };
        Navmesh: {
            /** @description The triangles' corners. */
            vertices: components["schemas"]["Vector"][];
            /** @description Three indices into `vertices` for each triangle, counted from 0. */
            indices: number[];
            /**
             * @description The largest height difference at which two edges are joined.
             * @default 0.5
             */
            max_step?: number;
        };
        Level: {
            /** @description The triangles' corners. */
            vertices: components["schemas"]["Vector"][];
            /** @description Three indices into `vertices` for each triangle, counted from 0. */
            indices: number[];
            /**
             * @description A body's height.
             * @default 2
             */
            height?: number;
            /**
             * @description A body's radius.
             * @default 0.5
             */
            radius?: number;
            /**
             * @description The highest step.
             * @default 0.5
             */
            climb?: number;
            /**
             * @description The steepest floor, in degrees.
             * @default 45
             */
            slope?: number;
            /** @description The width of a voxel; by default about a third of the radius. */
            cell?: number;
            /**
             * @description The highest ledge at which the bake makes a `drop` link; 0 makes none.
             * @default 0
             */
            drop_height?: number;
            /**
             * @description The widest gap at which the bake makes a `jump` link; 0 makes none.
             * @default 0
             */
            jump_distance?: number;
        };
        Obstacle: {
            /** @description The obstacle's outline, in either winding. */
            points: components["schemas"]["Vector"][];
            /**
             * @description Whether sight and shots pass through the obstacle.
             * @default false
             */
            see_through?: boolean;
            /**
             * @description Makes a one-way platform, which blocks nothing. A platformer or a side-scroller stands on its top.
             * @default false
             */
            one_way?: boolean;
        };
        Door: {
            /** @description The id that `closed_doors` refers to. */
            id: string;
            /** @description The door's outline, in either winding. */
            points: components["schemas"]["Vector"][];
        };
        Link: {
            /** @description Unique among links and doors. `closed_doors` closes the link by this id. */
            id: string;
            /** @description One end, on the floor. */
            from: components["schemas"]["Vector"];
            /** @description The other end, on the floor. */
            to: components["schemas"]["Vector"];
            /** @description The game's word for the link, such as `jump`, `ladder` or `teleport`. */
            kind?: string;
            /**
             * @description Whether the link leads only from `from` to `to`.
             * @default false
             */
            one_way?: boolean;
            /** @description The time that a crossing takes; by default, the link's length at the agent's speed. */
            seconds?: number;
            /** @description What the link counts as to a route; by default, its length. */
            cost?: number;
        };
        Area: {
            /** @description The game's word for this ground, such as `mud`, for `costs` and `forbid`. A platformer climbs a `ladder`. */
            kind?: string;
            /**
             * @description What each unit of length here counts as to a route.
             * @default 1
             */
            cost?: number;
            /**
             * @description Multiplies the speed of an agent here.
             * @default 1
             */
            speed?: number;
            /** @description The area's outline, in either winding. */
            points: components["schemas"]["Vector"][];
        };
        /** @description Which agents start where on a map. */
        Encounter: {
            /** @description Where an editor finds this file's schema. Prowl ignores it. */
            $schema?: string;
            /** @description Notes for people. Prowl ignores them. */
            description?: string;
            /** @description A map's id. */
            map: string;
            /** @description The agents to place. */
            groups?: components["schemas"]["Group"][];
            /** @description Players, and other bodies that Prowl does not decide for. */
            targets?: components["schemas"]["EncounterTarget"][];
            /** @description The first snapshot's objects, such as levers. */
            objects?: components["schemas"]["PlacedObject"][];
            /** @description How teams stand to each other. Teams that are not listed are enemies, and a later entry wins. */
            relations?: components["schemas"]["Relation"][];
            /** @description The first snapshot's obstacles, such as crates. No agent starts inside one. */
            obstacles?: components["schemas"]["PlacedObstacle"][];
            /** @description The ids of the map's doors and links that are shut at the start. */
            closed_doors?: string[];
            /** @description The ids of the closed doors that `opens_doors` does not open. */
            locked_doors?: string[];
        };
        Group: {
            /** @description A monster's id. */
            monster: string;
            /**
             * @description How many agents.
             * @default 1
             */
            count?: number;
            /** @description The group's centre; by default, the origin. */
            position?: components["schemas"]["Vector"];
            /**
             * @description How far from `position` an agent may start, if there is room for them all.
             * @default 0
             */
            spread?: number;
            /** @description A patrol path's id; by default, the monster's. */
            path?: string;
            /**
             * @description Bodies on different teams are enemies, unless `relations` says otherwise.
             * @default monsters
             */
            team?: string;
            /** @description The direction that the agents face at the start; by default, +x. */
            facing?: components["schemas"]["Vector"];
            /** @description Each agent's HP when unhurt; by default or with 0, the monster's. */
            max_hp?: number;
            /** @description Words that `tagged()` tests for. The agents also have their monster's. */
            tags?: string[];
            /** @description The first values of each agent's own variables, `var.NAME`. */
            variables?: components["schemas"]["Variable"][];
        };
        /** @description Many documents in one file. */
        Bundle: {
            /** @description The maps. */
            maps?: components["schemas"]["MapItem"][];
            /** @description The patrol paths. */
            paths?: components["schemas"]["PathItem"][];
            /** @description The monsters. */
            monsters?: components["schemas"]["MonsterItem"][];
            /** @description The encounters. */
            encounters?: components["schemas"]["EncounterItem"][];
            /** @description Where an editor finds this file's schema. Prowl ignores it. */
            $schema?: string;
            /**
             * @description The version of this file's format.
             * @constant
             */
            bundle: 1;
        };
        /** @description A document, given as exactly one of `document`, `lines` and `base64`. */
        MonsterItem: {
            /** @description Up to 64 letters, digits, `_`, `.` and `-`, with a letter or digit first. */
            id: string;
            /** @description The text of the document's file, split at each line feed. */
            lines?: string[];
            /** @description The bytes of the document's file, in base64. */
            base64?: string;
            /** @description The monster. */
            document?: components["schemas"]["Monster"];
        };
        /** @description A document, given as exactly one of `document`, `lines` and `base64`. */
        PathItem: {
            /** @description Up to 64 letters, digits, `_`, `.` and `-`, with a letter or digit first. */
            id: string;
            /** @description The text of the document's file, split at each line feed. */
            lines?: string[];
            /** @description The bytes of the document's file, in base64. */
            base64?: string;
            /** @description The patrol path. */
            document?: components["schemas"]["Path"];
        };
        /** @description A document, given as exactly one of `document`, `lines` and `base64`. */
        EncounterItem: {
            /** @description Up to 64 letters, digits, `_`, `.` and `-`, with a letter or digit first. */
            id: string;
            /** @description The text of the document's file, split at each line feed. */
            lines?: string[];
            /** @description The bytes of the document's file, in base64. */
            base64?: string;
            /** @description The encounter. */
            document?: components["schemas"]["Encounter"];
            /**
             * @description With false, an encounter that cannot spawn is stored, with a warning.
             * @default true
             */
            strict?: boolean;
        };
        /** @description A document, given as exactly one of `document`, `lines` and `base64`. */
        MapItem: {
            /** @description Up to 64 letters, digits, `_`, `.` and `-`, with a letter or digit first. */
            id: string;
            /** @description The text of the document's file, split at each line feed. */
            lines?: string[];
            /** @description The bytes of the document's file, in base64. */
            base64?: string;
            /** @description The map. */
            document?: components["schemas"]["Map"];
            /**
             * @description The format of a file that is not JSON.
             * @enum {string}
             */
            format?: "movingai" | "tiled" | "navmesh-obj" | "level-obj" | "godot";
            /** @description With `format`, the query parameters of the file's upload. */
            parameters?: components["schemas"]["UploadParameters"];
            /**
             * @description Whether to refuse a Tiled map whose walls are unclear, as an upload does.
             * @default false
             */
            strict?: boolean;
        };
        UploadParameters: {
            /**
             * @description The plane of the ground.
             * @enum {string}
             */
            plane?: "xy" | "xz";
            /** @description The query parameter's number, as text. */
            scale?: string;
            /** @description For `tiled`, a comma-separated list of the layers that are walls. */
            walls?: string;
            /** @description For `tiled`, the layers whose tiles' collision shapes are walls, or `*`. */
            shapes?: string;
            /** @description Which of the file's axes are the game's x, y and z. */
            axes?: string;
            /** @description The query parameter's number, as text. */
            max_step?: string;
            /** @description The query parameter's number, as text. */
            height?: string;
            /** @description The query parameter's number, as text. */
            radius?: string;
            /** @description The query parameter's number, as text. */
            climb?: string;
            /** @description The query parameter's number, as text. */
            slope?: string;
            /** @description The query parameter's number, as text. */
            cell?: string;
            /** @description The query parameter's number, as text. */
            drop_height?: string;
            /** @description The query parameter's number, as text. */
            jump_distance?: string;
        };
        /** @description A merge patch (RFC 7396). Objects merge, `null` takes a field away, and a list is replaced whole. */
        MergePatch: {
            [key: string]: unknown;
        };
        /** @description The world at the start of a tick. */
        Snapshot: {
            /** @description A map's id. */
            map: string;
            /** @description The seconds that this tick decides. */
            dt: number;
            /**
             * @description Seeds every random choice. It can stay the same for a whole match.
             * @default 0
             */
            seed?: number;
            /**
             * @description Stops every agent, shot and timer.
             * @default false
             */
            paused?: boolean;
            /**
             * @description Adds a `trace` to each decision. This needs the read token.
             * @default false
             */
            explain?: boolean;
            /** @description The bodies that Prowl decides for. */
            agents?: components["schemas"]["Agent"][];
            /** @description Players, and other bodies that Prowl does not decide for. */
            targets?: components["schemas"]["Target"][];
            /** @description Things that a brain can pick, such as grenades and levers. Post them on every tick. */
            objects?: components["schemas"]["TickObject"][];
            /** @description How teams stand to each other. Teams that are not listed are enemies, and a later entry wins. */
            relations?: components["schemas"]["Relation"][];
            /** @description Sounds that are heard on this tick alone. */
            noises?: components["schemas"]["Noise"][];
            /** @description Walls for this tick alone, such as towers and crates. Any may move on any tick. */
            obstacles?: components["schemas"]["TickObstacle"][];
            /** @description The ids of the map's doors and links that are shut. */
            closed_doors?: string[];
            /** @description The ids of the closed doors that `opens_doors` does not open. */
            locked_doors?: string[];
            /** @description The last reply's alarms, and any of the game's own. */
            alarms?: components["schemas"]["Alarm"][];
            /** @description The last reply's shots, and any of the game's own. */
            projectiles?: components["schemas"]["Projectile"][];
            /** @description The last reply's effects, less any that the game dispels, and then any of the game's own. */
            effects?: components["schemas"]["Effect"][];
            /** @description The last reply's variables, which every brain reads as `global.NAME`. */
            variables?: components["schemas"]["Variable"][];
        };
        /** @description A body that the game moves, such as a player. */
        Target: {
            /** @description Unique among agents and targets. */
            id: string;
            /** @description The body's position. */
            position: components["schemas"]["TickVector"];
            /** @description Current HP; 0 or less is dead. By default the body is unhurt. */
            hp?: number;
            /**
             * @description A hidden body cannot be seen, but can be heard and hit.
             * @default false
             */
            hidden?: boolean;
            /**
             * @description The body's loudness: 0 is silent, and 1 is footsteps.
             * @default 0
             */
            noise?: number;
            /**
             * @description Multiplies the distance at which the body is seen, for crouching and darkness.
             * @default 1
             */
            visibility?: number;
            /** @description The target's HP when unhurt. 0 counts as left out. */
            max_hp?: number;
            /**
             * @description Bodies on different teams are enemies, unless `relations` says otherwise.
             * @default players
             */
            team?: string;
            /** @description Units a second, used to test shots against the moving target; by default, an estimate. */
            velocity?: components["schemas"]["TickVector"];
            /**
             * @description The target's radius. 0 counts as left out.
             * @default 0.5
             */
            radius?: number;
            /** @description The target's height above its position; by default or with 0, 2 or the target's width if that is more. */
            height?: number;
            /** @description Words that `tagged()` tests for. */
            tags?: string[];
            /** @description The direction that the target faces, for `follow` and `off_facing()`. */
            facing?: components["schemas"]["TickVector"];
            /** @description Numbers that a brain reads as `target.var.NAME`. Post them on every tick. */
            variables?: components["schemas"]["Variable"][];
        };
        EncounterTarget: {
            /** @description Unique among agents and targets. */
            id: string;
            /** @description The target's position. */
            position: components["schemas"]["Vector"];
            /** @description Current HP; 0 or less is dead. By default the body is unhurt. */
            hp?: number;
            /**
             * @description A hidden body cannot be seen, but can be heard and hit.
             * @default false
             */
            hidden?: boolean;
            /**
             * @description The body's loudness: 0 is silent, and 1 is footsteps.
             * @default 0
             */
            noise?: number;
            /**
             * @description Multiplies the distance at which the body is seen, for crouching and darkness.
             * @default 1
             */
            visibility?: number;
            /** @description The target's HP when unhurt. 0 counts as left out. */
            max_hp?: number;
            /**
             * @description Bodies on different teams are enemies, unless `relations` says otherwise.
             * @default players
             */
            team?: string;
            /** @description Units a second, used to test shots against the moving target; by default, an estimate. */
            velocity?: components["schemas"]["Vector"];
            /**
             * @description The target's radius. 0 counts as left out.
             * @default 0.5
             */
            radius?: number;
            /** @description The target's height above its position; by default or with 0, 2 or the target's width if that is more. */
            height?: number;
            /** @description Words that `tagged()` tests for. */
            tags?: string[];
            /** @description The direction that the target faces, for `follow` and `off_facing()`. */
            facing?: components["schemas"]["Vector"];
            /** @description Numbers that a brain reads as `target.var.NAME`. Post them on every tick. */
            variables?: components["schemas"]["Variable"][];
        };
        /** @description A body that Prowl decides for. */
        Agent: {
            /** @description Unique among agents and targets. */
            id: string;
            /** @description The body's position. */
            position: components["schemas"]["TickVector"];
            /** @description Current HP; 0 or less is dead. By default the body is unhurt. */
            hp?: number;
            /**
             * @description A hidden body cannot be seen, but can be heard and hit.
             * @default false
             */
            hidden?: boolean;
            /**
             * @description The body's loudness: 0 is silent, and 1 is footsteps.
             * @default 0
             */
            noise?: number;
            /**
             * @description Multiplies the distance at which the body is seen, for crouching and darkness.
             * @default 1
             */
            visibility?: number;
            /** @description A monster's id. */
            monster: string;
            /** @description The `memory` of the agent's last decision. A new agent has none. */
            memory?: string;
            /** @description The agent's HP when unhurt; by default or with 0, the monster's. */
            max_hp?: number;
            /** @description The agent's height above its position; by default or with 0, the monster's. */
            height?: number;
            /**
             * @description Bodies on different teams are enemies, unless `relations` says otherwise.
             * @default monsters
             */
            team?: string;
            /** @description Words that `tagged()` tests for. The agent also has its monster's. */
            tags?: string[];
            /** @description A direction; by default or if zero, the agent's last facing, or else +x. */
            facing?: components["schemas"]["TickVector"];
            /** @description Units a second, for other agents to avoid by; by default, the agent's last velocity. */
            velocity?: components["schemas"]["TickVector"];
            /** @description A patrol path's id; by default, the monster's. */
            path?: string;
            /** @description The id of a target that the brain cannot drop or change. The agent always knows where that target is. */
            target?: string;
            /** @description The damage that the agent has taken since the last tick. */
            hits?: components["schemas"]["Hit"][];
            /** @description New values for the agent's own variables, `var.NAME`. */
            variables?: components["schemas"]["Variable"][];
            /**
             * @description Ends the `perform` that is running. Post it once.
             * @enum {string}
             */
            task_result?: "success" | "failure";
        };
        /** @description Damage that an agent has taken. */
        Hit: {
            /** @description The id of the attacker. */
            source?: string;
            /**
             * @description The HP lost.
             * @default 0
             */
            amount?: number;
            /** @description Where the attack came from; by default the attacker's position, unless the attacker is hidden. */
            position?: components["schemas"]["TickVector"];
        };
        /** @description A sound that is heard on one tick. */
        Noise: {
            /** @description Where the noise is made. */
            position: components["schemas"]["TickVector"];
            /**
             * @description Multiplies how far the noise is heard; 1 is footsteps.
             * @default 1
             */
            loudness?: number;
        };
        /** @description A thing that a brain can pick, such as a grenade or a lever. It blocks nothing. */
        TickObject: {
            /** @description Unique in its list. */
            id: string;
            /** @description The object's position. */
            position: components["schemas"]["TickVector"];
            /** @description The direction that an agent faces while it waits there. */
            facing?: components["schemas"]["TickVector"];
            /** @description Words that `tagged()` tests for. */
            tags?: string[];
            /** @description Numbers that a brain reads as `it.var.NAME`. */
            variables?: components["schemas"]["Variable"][];
        };
        /** @description A thing that a brain can pick, such as a lever or a guard post. It blocks nothing. */
        PlacedObject: {
            /** @description Unique in its list. */
            id: string;
            /** @description The object's position. */
            position: components["schemas"]["Vector"];
            /** @description The direction that an agent faces while it waits there. */
            facing?: components["schemas"]["Vector"];
            /** @description Words that `tagged()` tests for. */
            tags?: string[];
            /** @description Numbers that a brain reads as `it.var.NAME`. */
            variables?: components["schemas"]["Variable"][];
        };
        /** @description How two teams stand to each other, both ways. */
        Relation: {
            /** @description Two different teams. */
            teams: string[];
            /**
             * @description A neutral is left alone, and takes an attacker for an enemy while the threat lasts.
             * @enum {string}
             */
            stance: "ally" | "neutral" | "enemy";
        };
        /** @description A status effect on a body, such as a stun, a slow, a shield or a poison. */
        Effect: {
            /** @description The name that `has()` tests for. A body has one effect of each name. */
            name: string;
            /** @description The time that the effect has left. */
            seconds: number;
            /**
             * @description Multiplies the body's speed; 0 roots the body.
             * @default 1
             */
            speed?: number;
            /**
             * @description Multiplies the damage that the body deals.
             * @default 1
             */
            damage_dealt?: number;
            /**
             * @description Multiplies the damage that the body takes; 0 makes the body immune.
             * @default 1
             */
            damage_taken?: number;
            /**
             * @description The HP that the body gains in each second. A negative number is damage.
             * @default 0
             */
            hp_per_second?: number;
            /**
             * @description Cuts an agent's skill short and stops its brain.
             * @default false
             */
            stun?: boolean;
            /**
             * @description Forces an agent to take the effect's source as its target.
             * @default false
             */
            taunt?: boolean;
            /** @description The id of the body that has the effect. An effect on an unknown body is dropped. */
            target: string;
            /** @description The id of the body that caused the effect. */
            source?: string;
        };
        /** @description An effect that an attack puts on each body that it lands on. */
        PayloadEffect: {
            /** @description The name that `has()` tests for. A body has one effect of each name. */
            name: string;
            /** @description How long the effect lasts. */
            seconds: number;
            /**
             * @description Multiplies the body's speed; 0 roots the body.
             * @default 1
             */
            speed?: number;
            /**
             * @description Multiplies the damage that the body deals.
             * @default 1
             */
            damage_dealt?: number;
            /**
             * @description Multiplies the damage that the body takes; 0 makes the body immune.
             * @default 1
             */
            damage_taken?: number;
            /**
             * @description The HP that the body gains in each second. A negative number is damage.
             * @default 0
             */
            hp_per_second?: number;
            /**
             * @description Cuts an agent's skill short and stops its brain.
             * @default false
             */
            stun?: boolean;
            /**
             * @description Forces an agent to take the effect's source as its target.
             * @default false
             */
            taunt?: boolean;
        };
        /** @description A wall that lasts for one request. It has either `points`, or a `position` and a `radius`. */
        TickObstacle: {
            /** @description The game's own name for the obstacle, which a tick ignores. */
            id?: string;
            /** @description A polygon's outline, in either winding. */
            points?: components["schemas"]["TickVector"][];
            /** @description A circle's centre. */
            position?: components["schemas"]["TickVector"];
            /**
             * @description A circle's radius. 0 counts as left out.
             * @default 0
             */
            radius?: number;
            /**
             * @description Whether sight and shots pass through the obstacle.
             * @default false
             */
            see_through?: boolean;
            /**
             * @description Makes a one-way platform, which blocks nothing. A platformer or a side-scroller stands on its top.
             * @default false
             */
            one_way?: boolean;
        };
        /** @description A wall that is no part of the map. It has either `points`, or a `position` and a `radius`. */
        PlacedObstacle: {
            /** @description The game's own name for the obstacle, which a tick ignores. */
            id?: string;
            /** @description A polygon's outline, in either winding. */
            points?: components["schemas"]["Vector"][];
            /** @description A circle's centre. */
            position?: components["schemas"]["Vector"];
            /**
             * @description A circle's radius. 0 counts as left out.
             * @default 0
             */
            radius?: number;
            /**
             * @description Whether sight and shots pass through the obstacle.
             * @default false
             */
            see_through?: boolean;
            /**
             * @description Makes a one-way platform, which blocks nothing. A platformer or a side-scroller stands on its top.
             * @default false
             */
            one_way?: boolean;
        };
        /** @description Alerts a team to a position. */
        Alarm: {
            /** @description The position that the alarm reports. */
            position: components["schemas"]["TickVector"];
            /**
             * @description The team that is alerted.
             * @default monsters
             */
            team?: string;
            /** @description The id of the body that the alarm is about. The alarm ends when that body dies or leaves. */
            target?: string;
            /**
             * @description How far the alarm reaches from `position`; 0 is the whole map.
             * @default 0
             */
            radius?: number;
            /**
             * @description Seconds since the alarm was raised. 0 raises it again.
             * @default 0
             */
            age?: number;
            /** @description The `memory` that the last reply gave this item. */
            memory?: string;
        };
        /** @description A shot that Prowl flies. */
        Projectile: {
            /** @description The shot's id in events. */
            id?: string;
            /** @description The id of the shooter, whom the shot never hits. */
            source?: string;
            /** @description The team that the shot spares; by default, the shooter's. */
            team?: string;
            /** @description The shot's position. */
            position: components["schemas"]["TickVector"];
            /** @description Units a second. */
            velocity?: components["schemas"]["TickVector"];
            /**
             * @description The HP taken from each body that is hit.
             * @default 0
             */
            damage?: number;
            /**
             * @description The HP given to each body that is hit.
             * @default 0
             */
            heal?: number;
            /**
             * @description Whom the shot hits; by default `allies` if it heals and does no damage, and else `enemies`.
             * @enum {string}
             */
            affects?: "enemies" | "allies" | "all";
            /** @description The effects that are put on each body that is hit. */
            effects?: components["schemas"]["PayloadEffect"][];
            /** @description Only for a lob, which arcs over bodies and bursts here when its `life` ends. */
            lands_at?: components["schemas"]["TickVector"];
            /**
             * @description The radius of the splash damage.
             * @default 0
             */
            splash?: number;
            /**
             * @description With `inverse`, splash damage is divided by any distance over 1.
             * @default none
             * @enum {string}
             */
            falloff?: "none" | "inverse";
            /**
             * @description Seconds of flight that are left.
             * @default 5
             */
            life?: number;
            /**
             * @description Whether the shot and its splash pass through walls.
             * @default false
             */
            through_walls?: boolean;
            /** @description The `memory` that the last reply gave this item. */
            memory?: string;
        };
        /** @description A named number that a brain's expressions can read. */
        Variable: {
            /** @description The variable's name, with no `var.` or `global.` before it. */
            name: string;
            /**
             * @description The variable's value.
             * @default 0
             */
            value?: number;
        };
        RouteQueries: {
            /**
             * @description How far the routes keep from walls.
             * @default 0
             */
            radius?: number;
            /**
             * @description With `fly`, the routes are a flyer's.
             * @default walk
             * @enum {string}
             */
            mode?: "walk" | "fly";
            /** @description Costs by kind, such as `mud`, in place of the `cost` of each area or link of that kind. */
            costs?: {
                [key: string]: number;
            };
            /** @description The kinds of area and link that are never used. */
            forbid?: string[];
            /**
             * @description Whether the routes go through closed doors that are not locked.
             * @default false
             */
            opens_doors?: boolean;
            /** @description Walls for this request alone. */
            obstacles?: components["schemas"]["PlacedObstacle"][];
            /** @description The ids of the map's doors and links that are shut. */
            closed_doors?: string[];
            /** @description The ids of the closed doors that `opens_doors` does not open. */
            locked_doors?: string[];
            /** @description The pairs of points. */
            queries?: components["schemas"]["Query"][];
        };
        SightQueries: {
            /** @description Walls for this request alone. */
            obstacles?: components["schemas"]["PlacedObstacle"][];
            /** @description The ids of the map's doors and links that are shut. */
            closed_doors?: string[];
            /** @description The pairs of points. */
            queries?: components["schemas"]["Query"][];
        };
        Query: {
            /** @description The start. */
            from: components["schemas"]["Vector"];
            /** @description The end. */
            to: components["schemas"]["Vector"];
        };
        SpawnRequest: {
            /**
             * @description The same seed gives the same places.
             * @default 0
             */
            seed?: number;
        };
        /** @description A match to play, from either an `encounter` or a `snapshot`. */
        Simulation: {
            /** @description Where an editor finds this file's schema. Prowl ignores it. */
            $schema?: string;
            /** @description An encounter's id, to spawn for each seed. */
            encounter?: string;
            /** @description A snapshot to continue from. Its `paused` is ignored. */
            snapshot?: components["schemas"]["SimulationStart"];
            /**
             * @description Seconds to play, rounded up to whole ticks.
             * @default 60
             */
            duration?: number;
            /** @description Seconds in a tick; by default the snapshot's, or else 0.1. */
            dt?: number;
            /** @description One run is played for each seed; by default the snapshot's seed, or 1 for an encounter. */
            seeds?: number[];
            /** @description What the targets do. A target with no script stands still. */
            scripts?: components["schemas"]["Script"][];
            /** @description What the game does to the world and its bodies, and when. */
            changes?: components["schemas"]["WorldChange"][];
            /**
             * @description Seconds from an `open_door` event until a door that is not locked opens.
             * @default 0
             */
            door_seconds?: number;
            /**
             * @description Seconds until a `perform` is told `success`.
             * @default 1
             */
            task_seconds?: number;
            /**
             * @description Whether the answer has each run beside the summary.
             * @default true
             */
            runs?: boolean;
            /**
             * @description Whether each run lists its events and changes of state.
             * @default true
             */
            timeline?: boolean;
            /**
             * @description Whether each run has its snapshots and replies.
             * @default false
             */
            frames?: boolean;
            /**
             * @description Ticks from one frame to the next.
             * @default 1
             */
            frame_every?: number;
            /** @description Documents to use in this request only. They replace stored documents that have the same ids. */
            drafts?: components["schemas"]["Drafts"];
        };
        SimulationStart: {
            /** @description A map's id. */
            map: string;
            /** @description Seconds in a tick, unless the simulation has a `dt`. */
            dt?: number;
            /**
             * @description Seeds every random choice. It can stay the same for a whole match.
             * @default 0
             */
            seed?: number;
            /**
             * @description Stops every agent, shot and timer.
             * @default false
             */
            paused?: boolean;
            /**
             * @description Adds a `trace` to each decision. This needs the read token.
             * @default false
             */
            explain?: boolean;
            /** @description The bodies that Prowl decides for. */
            agents?: components["schemas"]["Agent"][];
            /** @description Players, and other bodies that Prowl does not decide for. */
            targets?: components["schemas"]["Target"][];
            /** @description Things that a brain can pick, such as grenades and levers. Post them on every tick. */
            objects?: components["schemas"]["TickObject"][];
            /** @description How teams stand to each other. Teams that are not listed are enemies, and a later entry wins. */
            relations?: components["schemas"]["Relation"][];
            /** @description Sounds that are heard on this tick alone. */
            noises?: components["schemas"]["Noise"][];
            /** @description Walls for this tick alone, such as towers and crates. Any may move on any tick. */
            obstacles?: components["schemas"]["TickObstacle"][];
            /** @description The ids of the map's doors and links that are shut. */
            closed_doors?: string[];
            /** @description The ids of the closed doors that `opens_doors` does not open. */
            locked_doors?: string[];
            /** @description The last reply's alarms, and any of the game's own. */
            alarms?: components["schemas"]["Alarm"][];
            /** @description The last reply's shots, and any of the game's own. */
            projectiles?: components["schemas"]["Projectile"][];
            /** @description The last reply's effects, less any that the game dispels, and then any of the game's own. */
            effects?: components["schemas"]["Effect"][];
            /** @description The last reply's variables, which every brain reads as `global.NAME`. */
            variables?: components["schemas"]["Variable"][];
        };
        Drafts: {
            /** @description The maps. */
            maps?: components["schemas"]["MapItem"][];
            /** @description The patrol paths. */
            paths?: components["schemas"]["PathItem"][];
            /** @description The monsters. */
            monsters?: components["schemas"]["MonsterItem"][];
            /** @description The encounters. */
            encounters?: components["schemas"]["EncounterItem"][];
            /** @description Where an editor finds this file's schema. Prowl ignores it. */
            $schema?: string;
            /** @description Lets a whole bundle be the drafts. */
            bundle?: number;
        };
        Script: {
            /** @description The id of the target that follows this script. */
            target: string;
            /** @description The id of a patrol path for the target to walk. */
            path?: string;
            /** @description Waypoints for the target to walk, in place of `path`. */
            points?: components["schemas"]["PathPoint"][];
            /**
             * @description The order in which `points` are walked.
             * @default once
             * @enum {string}
             */
            mode?: "loop" | "once" | "ping_pong" | "random";
            /**
             * @description Units a second.
             * @default 3
             */
            speed?: number;
            /** @description The target's loudness while it moves; by default, its own `noise`. */
            noise?: number;
            /** @description How the target gets along its `path` or `points`, as in a monster's `movement`. */
            movement?: components["schemas"]["ScriptMovement"];
            /** @description How the target attacks the nearest living enemy agent that no wall hides. */
            attack?: components["schemas"]["ScriptedAttack"];
        };
        ScriptMovement: {
            /**
             * @description `fly` passes over whatever stops only feet. `platform` runs, jumps, falls and climbs in a side view.
             * @default walk
             * @enum {string}
             */
            mode?: "walk" | "fly" | "platform";
            /** @description For `fly`, how far above the floor the target flies; by default, 2. */
            altitude?: number;
            /** @description For `platform`, the units a second that a fall gains in each second; by default, 30. */
            gravity?: number;
            /** @description For `platform`, how high the target can jump; by default, 2. */
            jump_height?: number;
            /** @description For `platform`, how far across the target can jump; by default, 4. */
            jump_distance?: number;
            /**
             * @description Whether the agent routes through closed doors that are not locked, and sends `open_door` at each.
             * @default false
             */
            opens_doors?: boolean;
            /** @description Costs by kind, such as `mud`, in place of the `cost` of each area or link of that kind. */
            costs?: {
                [key: string]: number;
            };
            /** @description The kinds of area and link that are never used. */
            forbid?: string[];
        };
        WorldChange: {
            /** @description The change is made before the first tick that starts at or after this time. */
            time: number;
            /** @description Obstacles to add. They take the place of any that have the same ids. */
            obstacles?: components["schemas"]["PlacedObstacle"][];
            /** @description The ids of the obstacles to remove. */
            remove_obstacles?: string[];
            /** @description The ids of the doors and links to take out of `closed_doors`. */
            open_doors?: string[];
            /** @description The ids of the doors and links to put in `closed_doors`. */
            close_doors?: string[];
            /** @description The ids of the doors to take out of `locked_doors`. */
            unlock_doors?: string[];
            /** @description The ids of the doors to put in `locked_doors`. */
            lock_doors?: string[];
            /** @description Targets to move or alter at once. */
            targets?: components["schemas"]["TargetChange"][];
            /** @description Objects to add. They take the place of any that have the same ids. */
            objects?: components["schemas"]["PlacedObject"][];
            /** @description The ids of the objects to remove. */
            remove_objects?: string[];
            /** @description Effects to put on bodies. */
            effects?: components["schemas"]["Effect"][];
            /** @description Sounds that are heard on that tick. */
            noises?: components["schemas"]["PlacedNoise"][];
            /** @description Damage that the game deals, to which the bodies' effects apply. */
            hits?: components["schemas"]["ScriptedHit"][];
        };
        /** @description New values for a target. A field that is left out stays as it is. */
        TargetChange: {
            /** @description A target's id. */
            id: string;
            /** @description Where the target is put. */
            position?: components["schemas"]["Vector"];
            /** @description The direction that the target faces. */
            facing?: components["schemas"]["Vector"];
            /** @description Multiplies the distance at which the target is seen. */
            visibility?: number;
            /** @description Whether the target cannot be seen. */
            hidden?: boolean;
            /** @description The target's HP. */
            hp?: number;
            /** @description The target's tags. Here `[]` clears them. */
            tags?: string[];
            /** @description The target's variables. Here `[]` clears them. */
            variables?: components["schemas"]["Variable"][];
        };
        PlacedNoise: {
            /** @description Where the noise is made. */
            position: components["schemas"]["Vector"];
            /**
             * @description Multiplies how far the noise is heard; 1 is footsteps.
             * @default 1
             */
            loudness?: number;
        };
        ScriptedHit: {
            /** @description The id of the body that is hurt. */
            target: string;
            /** @description The id of the attacker. */
            source?: string;
            /** @description The HP that the hit takes, before effects. */
            amount: number;
        };
        ScriptedAttack: {
            /** @description HP that a blow takes. */
            damage: number;
            /** @description How far the attack reaches. */
            range: number;
            /**
             * @description The fewest seconds between blows.
             * @default 1
             */
            interval?: number;
            /** @description The effects that each blow puts on the agent. */
            effects?: components["schemas"]["PayloadEffect"][];
        };
        FullVector: {
            x: number;
            y: number;
            z: number;
        };
        /** @description What a tick decided. Post its `alarms`, `projectiles`, `effects` and `variables` in the next snapshot. */
        Reply: {
            /**
             * Format: int64
             * @description The revision of the stored documents that were used.
             */
            revision: number;
            /** @description In the request's order. */
            agents: components["schemas"]["Decision"][];
            /** @description In order of source. */
            events: components["schemas"]["Event"][];
            alarms: components["schemas"]["CarriedAlarm"][];
            projectiles: components["schemas"]["CarriedProjectile"][];
            effects: components["schemas"]["CarriedEffect"][];
            variables: components["schemas"]["CarriedVariable"][];
            problems: components["schemas"]["TickProblem"][];
        };
        /** @description What an agent does in one tick. */
        Decision: {
            id: string;
            /**
             * @description The `do` of the action that ran, or why none could.
             * @enum {string}
             */
            action: "idle" | "wait" | "patrol" | "chase" | "investigate" | "return_home" | "move_to" | "wander" | "flee" | "keep_distance" | "follow" | "face_target" | "use_skill" | "perform" | "stunned" | "dead";
            /** @description The names of the running nodes from the root down, joined by `/`. */
            state: string;
            /** @description The id of the agent's target, or empty. */
            target: string;
            /** @description Where to be after `dt`. */
            position: components["schemas"]["FullVector"];
            /** @description The corners to pass on the way to `position`, if there are any. */
            via?: components["schemas"]["FullVector"][];
            /** @description The straight step divided by `dt`. */
            velocity: components["schemas"]["FullVector"];
            /** @description The distance walked divided by `dt`. */
            speed: number;
            /** @description The direction that the agent faces, as a unit vector. */
            facing: components["schemas"]["FullVector"];
            /** @description The turret's direction as a unit vector, if the agent has a turret. */
            aim?: components["schemas"]["FullVector"];
            /** @description Signed degrees from the posted facing to the direction that the agent wants to face. */
            turn: number;
            /** @description The running node's `animation`, or else `idle`, `move`, `attack` or `dead`. */
            animation: string;
            /** @description The skill that is running. */
            skill?: string;
            /**
             * @description The running skill's phase after `dt`.
             * @enum {string}
             */
            phase?: "windup" | "locked" | "active" | "recover";
            /** @description Seconds left in the skill's phase after `dt`. */
            phase_left?: number;
            /** @description While an `area` skill runs, where it lands. */
            skill_position?: components["schemas"]["FullVector"];
            /** @description While an `area` skill runs, the radius in which it lands. */
            skill_radius?: number;
            /** @description How near the agent is to noticing an enemy, from 0 to 1. Left out at 0. */
            suspicion?: number;
            /** @description The link that the agent is crossing, if any. */
            link?: components["schemas"]["LinkProgress"];
            /** @description What the running `perform` asks of the game. */
            task?: string;
            /** @description The agent's full HP, unless its monster is unknown. */
            max_hp?: number;
            trace?: components["schemas"]["Trace"];
            /** @description Opaque. Post it back on the next tick. */
            memory: string;
        };
        /** @description A link that an agent is crossing, or a platformer's own jump, drop, fall or climb. */
        LinkProgress: {
            /** @description The link's id, or empty for a platformer's own move. */
            id: string;
            /** @description The link's `kind`. A platformer's own move is a `jump`, `drop`, `fall` or `ladder`. */
            kind: string;
            /** @description How much of the crossing is done after `dt`, from 0 to 1. */
            progress: number;
        };
        /** @description Something that happened in a tick. */
        Event: {
            /** @description The id of the body that caused the event. */
            source: string;
            /** @description The id of the body that the event happened to, or for `spawn` the new agent's id. */
            target?: string;
            /** @description The skill's or effect's name, the `event` of an `emit`, the id of the door to open, or the monster to spawn. */
            name?: string;
            /** @description The shot's id. */
            projectile?: string;
            /** @description The HP to take for `damage`, the HP to add for `heal`, the HP to set for `respawn`, or the `amount` of an `emit`. */
            amount?: number;
            /** @description Where the event happened. */
            position: components["schemas"]["FullVector"];
            /** @description Only with `damage`: where the attack came from. Post it as the hit's `position`. */
            origin?: components["schemas"]["FullVector"];
            /**
             * @description What happened. A later release may add types.
             * @enum {string}
             */
            type: "lost" | "spotted" | "custom" | "skill" | "fire" | "impact" | "damage" | "died" | "despawn" | "respawn" | "open_door" | "spawn" | "heal";
        };
        CarriedAlarm: {
            team: string;
            target: string;
            position: components["schemas"]["FullVector"];
            radius: number;
            age: number;
            /** @description Opaque. Post it back on the next tick. */
            memory: string;
        };
        CarriedProjectile: {
            id: string;
            source: string;
            team: string;
            position: components["schemas"]["FullVector"];
            velocity: components["schemas"]["FullVector"];
            damage: number;
            splash: number;
            /** @enum {string} */
            falloff: "" | "inverse";
            life: number;
            /** @description Only if true. */
            through_walls?: boolean;
            /** @description Only if the shot heals. */
            heal?: number;
            /**
             * @description Left out for a shot that hits enemies and does not heal.
             * @enum {string}
             */
            affects?: "enemies" | "allies" | "all";
            /** @description Only if there are any. */
            effects?: components["schemas"]["CarriedPayloadEffect"][];
            /** @description Only for a lob. */
            lands_at?: components["schemas"]["FullVector"];
            /** @description Opaque. Post it back on the next tick. */
            memory: string;
        };
        CarriedEffect: {
            name: string;
            seconds: number;
            speed: number;
            damage_dealt: number;
            damage_taken: number;
            hp_per_second: number;
            stun: boolean;
            taunt: boolean;
            target: string;
            source: string;
        };
        CarriedPayloadEffect: {
            name: string;
            seconds: number;
            speed: number;
            damage_dealt: number;
            damage_taken: number;
            hp_per_second: number;
            stun: boolean;
            taunt: boolean;
        };
        CarriedVariable: {
            name: string;
            value: number;
        };
        /** @description Something wrong that did not fail the tick. */
        TickProblem: {
            /** @description The agent's or target's id, or empty. */
            agent: string;
            /** @description A JSON pointer into the snapshot. */
            pointer: string;
            /**
             * @description The kind of problem.
             * @enum {string}
             */
            code: "unknown_monster" | "unknown_path" | "unknown_target" | "damaged_memory" | "full_memory" | "no_room" | "unknown_door" | "out_of_world" | "summon_limit" | "effect_limit" | "projectile_limit";
            /** @description What is wrong, for people. */
            detail: string;
        };
        /** @description Why an agent did what it did. A decision has a trace only with `explain`. */
        Trace: {
            sensed: components["schemas"]["Sensed"];
            /** @description Whether the agent thought on this tick. */
            thought: boolean;
            /** @description Why the agent did not think. */
            why_not?: string;
            /** @description The steps of the think, in order. */
            steps: components["schemas"]["TraceStep"][];
            /** @description Pointers to the running nodes, parents first. */
            running: string[];
            /** @description The position that the agent walked toward, if any. */
            goal?: components["schemas"]["FullVector"];
            /** @description Only if true: no route reaches `goal`. */
            goal_cut_off?: boolean;
            /** @description The ids of the next links on the route to `goal`, if any. */
            links?: string[];
            /** @description The kind of the area that the agent is in, if any. */
            area?: string;
            /** @description The id of the door or the link at which the agent is waiting, if any. */
            waits_for?: string;
            /** @description The picks that the agent holds after its think, if any. */
            picks?: {
                name: string;
                /** @description Left out for a place. */
                id?: string;
                position: components["schemas"]["FullVector"];
                /** @description If false, the position is where the body was last known. */
                sensed: boolean;
            }[];
            /** @description The claims that the agent holds or waits for, if any. */
            claims?: {
                name: string;
                /** @description The id of the body or the object that the tokens are counted for, if any. */
                on?: string;
                held: boolean;
            }[];
            /** @description The node that the decision reports. */
            won?: {
                /** @description A JSON pointer into the monster. */
                node: string;
                /** @description The names of the nodes down to this one, joined by `/`. */
                state: string;
                /** @enum {string} */
                do: "rules" | "states" | "sequence" | "selector" | "parallel" | "utility" | "random" | "invert" | "succeed" | "repeat" | "idle" | "wait" | "patrol" | "chase" | "investigate" | "return_home" | "move_to" | "wander" | "flee" | "keep_distance" | "face_target" | "follow" | "use_skill" | "perform" | "check" | "select_target" | "drop_target" | "pick" | "forget" | "raise_alarm" | "clear_alarm" | "set" | "emit";
            };
        };
        Sighting: {
            id: string;
            position: components["schemas"]["FullVector"];
            distance: number;
        };
        /** @description What the agent knew before it thought. */
        Sensed: {
            /** @description How many enemies the agent sees. */
            enemy_count: number;
            /** @description The nearest 16 enemies in sight. */
            enemies: components["schemas"]["Sighting"][];
            /** @description The agent's target. The position is where the target was last seen, or where its last attack came from. */
            target?: {
                id: string;
                position: components["schemas"]["FullVector"];
                distance: number;
                visible: boolean;
            };
            /** @description The noise that the agent heard. */
            heard?: components["schemas"]["Sighting"];
            /** @description The place that `investigate` would go to. */
            clue?: {
                /** @enum {string} */
                kind: "last_seen" | "noise" | "hit" | "alarm";
                position: components["schemas"]["FullVector"];
                /** @description Seconds. */
                age: number;
            };
            /** @description Whether an alarm of the agent's team reaches the agent. */
            alarm: boolean;
            /** @description How near the agent is to noticing an enemy, from 0 to 1. Left out at 0. */
            suspicion?: number;
            /** @description The names of the effects on the agent, if any. */
            effects?: string[];
        };
        TraceStep: {
            /** @description A JSON pointer into the monster. */
            node: string;
            /** @description The names of the nodes down to this one, joined by `/`. */
            state: string;
            /** @enum {string} */
            do: "rules" | "states" | "sequence" | "selector" | "parallel" | "utility" | "random" | "invert" | "succeed" | "repeat" | "idle" | "wait" | "patrol" | "chase" | "investigate" | "return_home" | "move_to" | "wander" | "flee" | "keep_distance" | "face_target" | "follow" | "use_skill" | "perform" | "check" | "select_target" | "drop_target" | "pick" | "forget" | "raise_alarm" | "clear_alarm" | "set" | "emit";
            /** @enum {string} */
            step: "when" | "score" | "weight" | "transition" | "cannot_start" | "started" | "continues" | "holds" | "succeeded" | "failed" | "cut_short" | "pick";
            /** @description Why the node could not start or was interrupted, which transition this is, or the pick's name. */
            detail?: string;
            /** @description For `pick`, how many candidates there were. */
            candidate_count?: number;
            /** @description For `pick`, up to 256 candidates, if there were any. The winner is first, and the rest follow by score. */
            candidates?: components["schemas"]["Candidate"][];
            /** @description The expression that was evaluated. */
            expression?: string;
            value?: components["schemas"]["TraceValue"];
            /** @description Each name that the expression read. */
            values?: {
                name: string;
                value: components["schemas"]["TraceValue"];
            }[];
        };
        Candidate: {
            /** @description Left out for a place. */
            id?: string;
            position: components["schemas"]["FullVector"];
            /** @description Left out if the score was not worked out. */
            score?: components["schemas"]["TraceValue"];
            /**
             * @description The candidate had a lower score, did not meet `where`, or is held by an ally. Left out for the winner.
             * @enum {string}
             */
            passed_over?: "score" | "where" | "taken";
        };
        TraceValue: number | boolean | ("infinity" | "-infinity");
        RouteAnswers: {
            routes: components["schemas"]["Route"][];
        };
        Route: {
            /**
             * @description A partial route ends as near to the goal as possible.
             * @enum {string}
             */
            status: "complete" | "partial";
            /** @description Measured on the ground. */
            length: number;
            /** @description The start, the corners and the end. */
            points: components["schemas"]["FullVector"][];
            /** @description The length with the costs of areas and links, if that differs from `length`. */
            cost?: number;
            /** @description The ids of the links that the route crosses, in order, if any. */
            links?: string[];
        };
        SightAnswers: {
            visible: boolean[];
        };
        /** @description A snapshot of an encounter's start. */
        FirstSnapshot: {
            map: string;
            dt: number;
            seed: number;
            agents: components["schemas"]["SpawnedAgent"][];
            targets: components["schemas"]["SpawnedTarget"][];
            obstacles?: components["schemas"]["SpawnedObstacle"][];
            objects?: components["schemas"]["ListedObject"][];
            relations?: components["schemas"]["Relation"][];
            closed_doors?: string[];
            locked_doors?: string[];
        };
        ListedObject: {
            facing?: components["schemas"]["FullVector"];
            tags?: string[];
            variables?: components["schemas"]["CarriedVariable"][];
            id: string;
            position: components["schemas"]["FullVector"];
        };
        SpawnedObstacle: {
            id?: string;
            points?: components["schemas"]["FullVector"][];
            position?: components["schemas"]["FullVector"];
            radius?: number;
            see_through?: boolean;
            one_way?: boolean;
        };
        SpawnedAgent: {
            facing?: components["schemas"]["FullVector"];
            tags?: string[];
            variables?: components["schemas"]["CarriedVariable"][];
            id: string;
            team?: string;
            position: components["schemas"]["FullVector"];
            hp: number;
            max_hp?: number;
            monster: string;
            path?: string;
        };
        SpawnedTarget: {
            facing?: components["schemas"]["FullVector"];
            tags?: string[];
            variables?: components["schemas"]["CarriedVariable"][];
            id: string;
            team?: string;
            position: components["schemas"]["FullVector"];
            hp?: number;
            visibility?: number;
            max_hp?: number;
            radius?: number;
            height?: number;
            noise?: number;
            velocity?: components["schemas"]["FullVector"];
            hidden?: boolean;
        };
        /** @description The result of a simulation. Times are seconds from the start. */
        SimulationResult: {
            /**
             * Format: int64
             * @description The revision of the stored documents that were used.
             */
            revision: number;
            dt: number;
            /** @description The seconds that were played. */
            duration: number;
            summary: components["schemas"]["Summary"];
            /** @description A run for each seed, if `runs` was true. */
            runs: components["schemas"]["Run"][];
        };
        /** @description One match. The figures are for all its agents together. */
        Run: {
            /** @description The time of the first damage dealt, if any. */
            time_to_first_hit?: number;
            /** @description The time of the first kill, if any. */
            time_to_kill?: number;
            /** @description The time of the first death, if any. */
            time_to_death?: number;
            damage_dealt: number;
            damage_taken: number;
            healing_done: number;
            healing_taken: number;
            kills: number;
            deaths: number;
            /** @description How many links were entered, with a platformer's own jumps, drops, falls and climbs. */
            links_crossed: number;
            /** @description The time at which a target was first taken, if ever. */
            time_to_first_sighting?: number;
            seed: number;
            agents: components["schemas"]["AgentOutcome"][];
            targets: components["schemas"]["TargetOutcome"][];
            problems: components["schemas"]["RunProblem"][];
            /** @description In order of time. */
            timeline?: components["schemas"]["TimelineEntry"][];
            frames?: components["schemas"]["Frame"][];
        };
        /** @description An agent at the end of the run. */
        AgentOutcome: {
            /** @description The time of the first damage dealt, if any. */
            time_to_first_hit?: number;
            /** @description The time of the first kill, if any. */
            time_to_kill?: number;
            /** @description The time of the first death, if any. */
            time_to_death?: number;
            damage_dealt: number;
            damage_taken: number;
            healing_done: number;
            healing_taken: number;
            kills: number;
            deaths: number;
            /** @description How many links were entered, with a platformer's own jumps, drops, falls and climbs. */
            links_crossed: number;
            /** @description The time at which a target was first taken, if ever. */
            time_to_first_sighting?: number;
            id: string;
            team: string;
            position: components["schemas"]["FullVector"];
            hp?: number;
            monster: string;
            /** @description Longest first. */
            states: components["schemas"]["StateTime"][];
        };
        /** @description A target at the end of the run. */
        TargetOutcome: {
            /** @description The time of the first damage dealt, if any. */
            time_to_first_hit?: number;
            /** @description The time of the first kill, if any. */
            time_to_kill?: number;
            /** @description The time of the first death, if any. */
            time_to_death?: number;
            damage_dealt: number;
            damage_taken: number;
            healing_done: number;
            healing_taken: number;
            kills: number;
            deaths: number;
            /** @description How many links were entered, with a platformer's own jumps, drops, falls and climbs. */
            links_crossed: number;
            id: string;
            team: string;
            position: components["schemas"]["FullVector"];
            hp?: number;
        };
        StateTime: {
            /** @description A decision's `state`, or its `action` if the state is empty. */
            state: string;
            /** @description In a summary, the mean for one agent. */
            seconds: number;
            /** @description The fraction of the whole time, from 0 to 1. */
            share: number;
        };
        /** @description The first occurrence of a tick's problem, or a problem with a script. */
        RunProblem: {
            /** @description The agent's or target's id, or empty. */
            agent: string;
            /** @description A JSON pointer into the snapshot. */
            pointer: string;
            /** @description A tick's code, or `unreachable`. */
            code: string;
            /** @description What is wrong, for people. */
            detail: string;
            time: number;
        };
        /** @description An event; with the type `state`, a change in an agent's state or action; or with `link`, the start of a crossing. */
        TimelineEntry: {
            /** @description The id of the body that caused the event. */
            source: string;
            /** @description The id of the body that the event happened to, or for `spawn` the new agent's id. */
            target?: string;
            /** @description The skill's or effect's name, the `event` of an `emit`, the id of the door to open, or the monster to spawn. */
            name?: string;
            /** @description The shot's id. */
            projectile?: string;
            /** @description The HP to take for `damage`, the HP to add for `heal`, the HP to set for `respawn`, or the `amount` of an `emit`. */
            amount?: number;
            /** @description Where the event happened. */
            position: components["schemas"]["FullVector"];
            /** @description Only with `damage`: where the attack came from. Post it as the hit's `position`. */
            origin?: components["schemas"]["FullVector"];
            time: number;
            /** @description Counted from 0. */
            tick: number;
            /** @enum {string} */
            type: "lost" | "spotted" | "custom" | "skill" | "fire" | "impact" | "damage" | "died" | "despawn" | "respawn" | "open_door" | "spawn" | "heal" | "state" | "link";
            /** @description With the type `link`, the link's kind. `name` is then its id. */
            kind?: string;
            /** @description The names of the running nodes from the root down, joined by `/`. */
            state?: string;
            /**
             * @description The `do` of the action that ran, or why none could.
             * @enum {string}
             */
            action?: "idle" | "wait" | "patrol" | "chase" | "investigate" | "return_home" | "move_to" | "wander" | "flee" | "keep_distance" | "follow" | "face_target" | "use_skill" | "perform" | "stunned" | "dead";
        };
        /** @description One tick's snapshot and reply. */
        Frame: {
            time: number;
            /** @description Counted from 0. */
            tick: number;
            snapshot: components["schemas"]["Snapshot"];
            reply: components["schemas"]["Reply"];
        };
        /** @description The runs' figures together. */
        Summary: {
            time_to_first_sighting: components["schemas"]["Spread"];
            time_to_first_hit: components["schemas"]["Spread"];
            time_to_kill: components["schemas"]["Spread"];
            time_to_death: components["schemas"]["Spread"];
            damage_dealt: components["schemas"]["Spread"];
            damage_taken: components["schemas"]["Spread"];
            healing_done: components["schemas"]["Spread"];
            healing_taken: components["schemas"]["Spread"];
            kills: components["schemas"]["Spread"];
            deaths: components["schemas"]["Spread"];
            links_crossed: components["schemas"]["Spread"];
            runs: number;
            monsters: components["schemas"]["MonsterSummary"][];
            targets: components["schemas"]["TargetSummary"][];
        };
        /** @description Figures over every agent of one monster and team, in every run. */
        MonsterSummary: {
            time_to_first_sighting: components["schemas"]["Spread"];
            time_to_first_hit: components["schemas"]["Spread"];
            time_to_kill: components["schemas"]["Spread"];
            time_to_death: components["schemas"]["Spread"];
            damage_dealt: components["schemas"]["Spread"];
            damage_taken: components["schemas"]["Spread"];
            healing_done: components["schemas"]["Spread"];
            healing_taken: components["schemas"]["Spread"];
            kills: components["schemas"]["Spread"];
            deaths: components["schemas"]["Spread"];
            links_crossed: components["schemas"]["Spread"];
            monster: string;
            team: string;
            /** @description The mean number of these agents in a run, with those that were summoned. */
            count: number;
            /** @description Longest first. */
            states: components["schemas"]["StateTime"][];
        };
        /** @description Figures for one target over every run. */
        TargetSummary: {
            time_to_first_sighting: components["schemas"]["Spread"];
            time_to_first_hit: components["schemas"]["Spread"];
            time_to_kill: components["schemas"]["Spread"];
            time_to_death: components["schemas"]["Spread"];
            damage_dealt: components["schemas"]["Spread"];
            damage_taken: components["schemas"]["Spread"];
            healing_done: components["schemas"]["Spread"];
            healing_taken: components["schemas"]["Spread"];
            kills: components["schemas"]["Spread"];
            deaths: components["schemas"]["Spread"];
            links_crossed: components["schemas"]["Spread"];
            id: string;
        };
        /** @description How a figure varied. With a `count` of 0, the rest are left out. */
        Spread: {
            /** @description How many values there were; for a time, how often it happened. */
            count: number;
            mean?: number;
            median?: number;
            min?: number;
            max?: number;
        };
        Edit: {
            id: string;
            /** @description An uploaded map file's format. */
            format?: string;
            /** @description The query parameters of the map file's upload. */
            parameters?: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description The new revision. In a dry run, the current revision, or 0 if the document does not exist.
             */
            revision: number;
            /** @description True if nothing was stored. */
            dry_run?: boolean;
            summary?: components["schemas"]["MapSummary"];
            /** @description Only if the edit leaves encounters that cannot spawn; up to 20 of them. */
            warnings?: components["schemas"]["Warning"][];
        };
        Warning: {
            /** @description The encounter's id. */
            encounter: string;
            /** @description A JSON pointer into the encounter. */
            pointer: string;
            /** @description The code with which a spawn is refused. */
            code: string;
            detail: string;
        };
        /** @description Figures about the mesh that was baked from a map. */
        MapSummary: {
            /** @enum {string} */
            plane: "xy" | "xz";
            /** @description The low corner of the map's bounding box. */
            origin: components["schemas"]["FullVector"];
            /** @description The size of the bounding box. */
            size: components["schemas"]["FullVector"];
            /** @description True if the ground has no edge. */
            endless: boolean;
            /** @description The floor's area, seen from above. Left out for an endless map. */
            walkable_area?: number;
            /** @description The number of separate parts of the floor, with every door open. */
            islands: number;
            doors: number;
            links: number;
            areas: number;
            markers: number;
            /** @description For `level-obj`, the width of the voxels that the map was baked with. */
            cell?: number;
            /** @description The first 100 Tiled layers or Godot regions that were used. */
            layers: string[];
        };
        Mesh: {
            id: string;
            /** Format: int64 */
            revision: number;
            summary: components["schemas"]["MapSummary"];
            floor: {
                vertices: components["schemas"]["FullVector"][];
                /** @description Three indices into `vertices` for each triangle. */
                indices: number[];
            };
            /** @description For each triangle of the floor, its island, from 0. */
            islands: number[];
            /** @description The areas that block walking but not sight. */
            see_through: {
                vertices: components["schemas"]["FullVector"][];
                /** @description Three indices into `vertices` for each triangle. */
                indices: number[];
            };
            walls: components["schemas"]["MeshWall"][];
            doors: components["schemas"]["MeshDoor"][];
            links: components["schemas"]["MeshLink"][];
            areas: components["schemas"]["MeshArea"][];
            markers: components["schemas"]["ListedObject"][];
            /** @description The outlines of the one-way platforms. */
            one_way: {
                points: components["schemas"]["FullVector"][];
            }[];
            /**
             * @description In a side view, which way is up.
             * @enum {string}
             */
            up: "+y" | "-y" | "+z" | "-z";
        };
        MeshLink: {
            id: string;
            kind: string;
            from: components["schemas"]["FullVector"];
            to: components["schemas"]["FullVector"];
            one_way: boolean;
            /** @description Only if the link has its own. */
            seconds?: number;
            /** @description Only if the link has its own. */
            cost?: number;
        };
        MeshArea: {
            vertices: components["schemas"]["FullVector"][];
            /** @description Three indices into `vertices` for each triangle. */
            indices: number[];
            kind: string;
            cost: number;
            speed: number;
        };
        MeshWall: {
            from: components["schemas"]["FullVector"];
            to: components["schemas"]["FullVector"];
            /** @description True if the wall blocks walking but not sight. */
            see_through: boolean;
        };
        MeshDoor: {
            vertices: components["schemas"]["FullVector"][];
            /** @description Three indices into `vertices` for each triangle. */
            indices: number[];
            id: string;
        };
        BundleEdit: {
            /**
             * Format: int64
             * @description The store's revision now.
             */
            revision: number;
            changes: components["schemas"]["Change"][];
            /** @description True if nothing was stored. */
            dry_run?: boolean;
            /** @description Only if the edit leaves encounters that cannot spawn; up to 20 of them. */
            warnings?: components["schemas"]["Warning"][];
        };
        Purge: {
            /**
             * Format: int64
             * @description The store's revision.
             */
            revision: number;
            /**
             * Format: int64
             * @description The oldest revision that can still be fetched.
             */
            oldest_revision: number;
            /** @description How many old versions of documents were deleted. */
            purged: number;
            /** @description True if nothing was stored. */
            dry_run?: boolean;
        };
        Change: {
            /** @enum {string} */
            kind: "maps" | "paths" | "monsters" | "encounters";
            id: string;
            /** @enum {string} */
            change: "created" | "updated" | "deleted";
            /** @description Only for a map that is an uploaded file. */
            summary?: components["schemas"]["MapSummary"];
        };
        DocumentPage: {
            items: components["schemas"]["DocumentEntry"][];
            /** @description The path and query of the next page, or empty on the last. */
            next: string;
        };
        DocumentEntry: {
            id: string;
            /** @description An uploaded map file's format. */
            format?: string;
            /** @description The query parameters of the map file's upload. */
            parameters?: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description The revision of the edit that stored this version.
             */
            revision: number;
            /**
             * Format: date-time
             * @description The time of that edit, in UTC.
             */
            time: string;
        };
        HistoryPage: {
            items: components["schemas"]["HistoryEntry"][];
            /** @description The path and query of the next page, or empty on the last. */
            next: string;
        };
        HistoryEntry: {
            id: string;
            /** @description An uploaded map file's format. */
            format?: string;
            /** @description The query parameters of the map file's upload. */
            parameters?: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description The revision of the edit that stored this version.
             */
            revision: number;
            /**
             * Format: date-time
             * @description The time of that edit, in UTC.
             */
            time: string;
            /** @description Whether this edit deleted the document. */
            deleted: boolean;
            /** @description Why the revision exists, if Prowl made it to upgrade a preset. */
            note?: string;
        };
        Manifest: {
            /** @description The store's unique id. Its backups and replicas have the same id. */
            store: string;
            /** Format: int64 */
            revision: number;
            /**
             * Format: int64
             * @description The oldest revision that this server can serve.
             */
            oldest_revision: number;
            /** @description The documents whose last edit is a delete, as `kind/id`. A replica lists none. */
            deleted: string[];
            /** @description The ranges of revisions that the store skipped when it was restored from a copy. */
            gaps: {
                /** Format: int64 */
                first: number;
                /** Format: int64 */
                last: number;
            }[];
            maps: components["schemas"]["DocumentEntry"][];
            paths: components["schemas"]["DocumentEntry"][];
            monsters: components["schemas"]["DocumentEntry"][];
            encounters: components["schemas"]["DocumentEntry"][];
        };
        Health: {
            /** @constant */
            status: "ok";
        };
        /** @description An error response, in the format of RFC 9457. */
        Problem: {
            type: string;
            /** @description The status in words. */
            title: string;
            status: number;
            /** @description The first fault, and how many more there are. */
            detail: string;
            /** @description The first 100 faults. */
            errors: components["schemas"]["Fault"][];
        };
        Fault: {
            /** @description A JSON pointer into the body, or empty. */
            pointer: string;
            /** @description The kind of fault, such as `unknown_field`, `out_of_range` or `limit`. */
            code: string;
            /** @description What is wrong, for people. */
            detail: string;
            /** @description For a fault in text, counted from 1. */
            line?: number;
            /** @description For a fault in text, counted from 1. */
            column?: number;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
