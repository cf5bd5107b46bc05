openapi: 3.1.0
info:
  title: Prowl
  version: 0.14.0
  summary: Enemy AI for games, as an HTTP service.
  description: |
    A game posts a snapshot of its world on each tick, and gets a decision for each agent. Designers shape those
    decisions with stored documents: monsters, patrol paths, maps and encounters.

    - Distances are in the game's own units, times in seconds and angles in degrees.
    - A request is refused if it has an unknown field, enum value or query parameter. A reply may gain fields and enum values.
    - A limit on the length of text counts bytes of UTF-8, where these schemas can only count characters.
    - Expressions, geometry, the names of other things and rules between fields are checked by the service alone.
    - Each `GET` also answers to `HEAD`. A method that a path does not have gets a 405 with `Allow`.
    - A field with a `default` is optional. For openapi-typescript, that takes `--default-non-nullable=false`.
servers:
  - url: http://localhost:8740
security: [{token: []}, {}]
tags:
  - {name: play, description: What a running game asks.}
  - {name: monsters, description: "How agents sense, think and act."}
  - {name: paths, description: The paths that agents patrol.}
  - {name: maps, description: "Floors, walls, doors, links and areas."}
  - {name: encounters, description: Which agents start where on a map.}
  - {name: bundle, description: Every document at once.}
  - {name: service, description: "Probes, metrics, and this description."}

# YAML anchors that the rest of this file merges in. Numbers are written so that YAML 1.1 and 1.2 read them alike.
x-parts:
  values:
    - &left-out {$ref: "#/components/schemas/LeftOut"}
    - &vector {$ref: "#/components/schemas/Vector"}
    - &tick-vector {$ref: "#/components/schemas/TickVector"}
    - &id {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$"}
    - &text {type: string, minLength: 1}
    - &name {type: string, minLength: 1, maxLength: 128}
    - &closed {type: object, additionalProperties: false}
  # A field that may be left out. Only null does that for a number or a switch.
  optional:
    - &switch {type: [boolean, "null"]}
    - &number {type: [number, "null"]}
    - &amount {<<: *number, minimum: 0, maximum: 1000000000000000}
    - &seconds {<<: *number, minimum: 0, maximum: 1000000000}
    - &length {<<: *number, minimum: 0, maximum: 10000000}
    - &radius {<<: *number, minimum: 0, maximum: 1000000}
    - &coordinate {<<: *number, minimum: -10000000, maximum: 10000000}
    - &dt {<<: *number, exclusiveMinimum: 0, maximum: 10}
    - &seed {type: [integer, "null"], minimum: -9.223372036854775808e+18, maximum: 1.8446744073709551616e+19}
    - &maybe-text {anyOf: [{type: string}, *left-out]}
    - &maybe-name {anyOf: [{type: string, maxLength: 128}, *left-out]}
    - &maybe-names {anyOf: [{type: array, items: {type: string, maxLength: 128}}, *left-out]}
    - &tags {anyOf: [{type: array, maxItems: 32, items: {type: string, maxLength: 128}}, *left-out]}
    - &posted-variables {anyOf: [{type: array, maxItems: 256, items: {$ref: "#/components/schemas/Variable"}}, *left-out]}
    - &factor {<<: *number, minimum: 0, maximum: 1000, default: 1, x-presence: true}
    - &cost {type: number, minimum: 1, maximum: 1000000}
    - &maybe-vector {anyOf: [*vector, *left-out]}
    - &maybe-tick-vector {anyOf: [*tick-vector, *left-out]}
    - &memory {anyOf: [{type: string, maxLength: 4096}, *left-out], contentEncoding: base64url}
    - &schema {<<: *maybe-text, description: "Where an editor finds this file's schema. Prowl ignores it."}
    - &notes {<<: *maybe-text, description: Notes for people. Prowl ignores them.}
  # In a brain, a skill, `senses` and `movement`, a number may be an expression.
  expressions:
    - &formula {type: [number, string, boolean], minLength: 1, maxLength: 1024}
    - &quantity {<<: *formula, minimum: 0, maximum: 1000000000}
    - &maybe-formula {anyOf: [*formula, *left-out]}
    - &maybe-quantity {anyOf: [{$ref: "#/components/schemas/Quantity"}, *left-out]}
    - &maybe-flag {anyOf: [{type: boolean}, *left-out], default: false}
    - &maybe-part {anyOf: [{<<: *formula, minimum: -10000000, maximum: 10000000}, *left-out]}
    - &given {type: [number, string], minLength: 1, maxLength: 1024}
    - &any-number {<<: *given, type: [number, string, "null"]}
    - &any-amount {<<: [*any-number, *amount]}
    - &any-seconds {<<: [*any-number, *seconds]}
    - &any-length {<<: [*any-number, *length]}
    - &any-factor {<<: *any-amount, maximum: 1000, default: 1}
  replies:
    - &point {$ref: "#/components/schemas/FullVector"}
    - &revision {type: integer, format: int64, minimum: 0}
    - &etag {description: The revision in quotes., schema: {type: string, pattern: '^"[0-9]+"$'}}
    - &tagged {ETag: {$ref: "#/components/headers/ETag"}}
    - &problem {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
  # Fields that several schemas have.
  fields:
    - &node {name: true, when: true, animation: true, timeout: true, cooldown: true, hold: true, interrupts: true,
             transitions: true, score: true, weight: true, claim: true}
    - &parent {<<: *node, children: true}
    - &decorator {<<: *node, children: {maxItems: 1, description: The one node under it.}}
    - &lists
      maps:
        anyOf: [{type: array, items: {$ref: "#/components/schemas/MapItem"}}, *left-out]
        description: The maps.
      paths:
        anyOf: [{type: array, items: {$ref: "#/components/schemas/PathItem"}}, *left-out]
        description: The patrol paths.
      monsters:
        anyOf: [{type: array, items: {$ref: "#/components/schemas/MonsterItem"}}, *left-out]
        description: The monsters.
      encounters:
        anyOf: [{type: array, items: {$ref: "#/components/schemas/EncounterItem"}}, *left-out]
        description: The encounters.
    - &file
      id: {<<: *id, description: "Up to 64 letters, digits, `_`, `.` and `-`, with a letter or digit first."}
      lines:
        anyOf: [{type: array, items: {type: string}}, *left-out]
        description: The text of the document's file, split at each line feed.
      base64: {<<: *maybe-text, description: "The bytes of the document's file, in base64."}
    - &body
      id: {<<: *name, description: Unique among agents and targets.}
      position: {<<: *tick-vector, description: The body's position.}
      hp: {<<: *number, x-presence: true, description: Current HP; 0 or less is dead. By default the body is unhurt.}
      hidden: {<<: *switch, default: false, description: "A hidden body cannot be seen, but can be heard and hit."}
      noise: {<<: *amount, default: 0, description: "The body's loudness: 0 is silent, and 1 is footsteps."}
      visibility:
        <<: *amount
        default: 1
        x-presence: true
        description: Multiplies the distance at which the body is seen, for crouching and darkness.
    - &effect
      name: {<<: *name, description: The name that `has()` tests for. A body has one effect of each name.}
      seconds: {<<: *seconds, type: number, x-presence: true, description: The time that the effect has left.}
      speed: {<<: *factor, description: Multiplies the body's speed; 0 roots the body.}
      damage_dealt: {<<: *factor, description: Multiplies the damage that the body deals.}
      damage_taken: {<<: *factor, description: Multiplies the damage that the body takes; 0 makes the body immune.}
      hp_per_second:
        <<: *amount
        minimum: -1000000000000000
        default: 0
        description: The HP that the body gains in each second. A negative number is damage.
      stun: {<<: *switch, default: false, description: Cuts an agent's skill short and stops its brain.}
      taunt: {<<: *switch, default: false, description: Forces an agent to take the effect's source as its target.}
    - &carried-effect
      name: {type: string}
      seconds: {type: number}
      speed: {type: number}
      damage_dealt: {type: number}
      damage_taken: {type: number}
      hp_per_second: {type: number}
      stun: {type: boolean}
      taunt: {type: boolean}
    - &affects {anyOf: [{type: string, enum: [enemies, allies, all]}, *left-out]}
    - &event
      source: {type: string, description: The id of the body that caused the event.}
      target: {type: string, description: "The id of the body that the event happened to, or for `spawn` the new agent's id."}
      name: {type: string, description: "The skill's or effect's name, the `event` of an `emit`, the id of the door to open, or the monster to spawn."}
      projectile: {type: string, description: The shot's id.}
      amount:
        type: number
        x-presence: true
        description: The HP to take for `damage`, the HP to add for `heal`, the HP to set for `respawn`, or the `amount` of an `emit`.
      position: {<<: *point, description: Where the event happened.}
      origin: {<<: *point, description: "Only with `damage`: where the attack came from. Post it as the hit's `position`."}
    - &costs
      anyOf: [{type: object, maxProperties: 64, propertyNames: {minLength: 1, maxLength: 128}, additionalProperties: *cost}, *left-out]
      description: Costs by kind, such as `mud`, in place of the `cost` of each area or link of that kind.
    - &forbid
      anyOf: [{type: array, maxItems: 64, items: *name}, *left-out]
      description: The kinds of area and link that are never used.
    - &terrain
      kind: {<<: *maybe-name, description: "The game's word for this ground, such as `mud`, for `costs` and `forbid`. A platformer climbs a `ladder`."}
      cost: {<<: [*number, *cost], default: 1, description: What each unit of length here counts as to a route.}
      speed: {<<: *number, minimum: 0.001, maximum: 1000, default: 1, description: Multiplies the speed of an agent here.}
    - &placed {id: {type: string}, team: {type: string}, position: *point, hp: {type: number}}
    - &moment {time: {type: number}, tick: {type: integer, description: Counted from 0.}}
    - &figures
      time_to_first_hit: {type: number, description: "The time of the first damage dealt, if any."}
      time_to_kill: {type: number, description: "The time of the first kill, if any."}
      time_to_death: {type: number, description: "The time of the first death, if any."}
      damage_dealt: {type: number}
      damage_taken: {type: number}
      healing_done: {type: number}
      healing_taken: {type: number}
      kills: {type: integer}
      deaths: {type: integer}
      links_crossed: {type: integer, description: "How many links were entered, with a platformer's own jumps, drops, falls and climbs."}
    - &agent-figures
      <<: *figures
      time_to_first_sighting: {type: number, description: "The time at which a target was first taken, if ever."}
    - &spreads
      time_to_first_sighting: &spread {$ref: "#/components/schemas/Spread"}
      time_to_first_hit: *spread
      time_to_kill: *spread
      time_to_death: *spread
      damage_dealt: *spread
      damage_taken: *spread
      healing_done: *spread
      healing_taken: *spread
      kills: *spread
      deaths: *spread
      links_crossed: *spread
    - &stored
      id: {type: string}
      format: {type: string, description: An uploaded map file's format.}
      parameters: {type: object, additionalProperties: {type: string}, description: The query parameters of the map file's upload.}
  refusals:
    - &not-found {$ref: "#/components/responses/NotFound"}
    - &stale {$ref: "#/components/responses/PreconditionFailed"}
    - &refusals
      "401": {$ref: "#/components/responses/Unauthorized"}
      "403": {$ref: "#/components/responses/Forbidden"}
      "422": {$ref: "#/components/responses/Invalid"}
      "503": {$ref: "#/components/responses/Unavailable"}
    - &body-refusals
      <<: *refusals
      "400": {$ref: "#/components/responses/Unparsable"}
      "413": {$ref: "#/components/responses/TooLarge"}
    - &read-refusals
      <<: *refusals
      "304": {$ref: "#/components/responses/NotModified"}
      "404": *not-found
      "412": *stale
  parameters:
    - &id-parameter {$ref: "#/components/parameters/Id"}
    - &revision-parameters [*id-parameter, {$ref: "#/components/parameters/Revision"}]
    - &limit {$ref: "#/components/parameters/Limit"}
    - &dry-run {$ref: "#/components/parameters/DryRun"}
    - &if-match {$ref: "#/components/parameters/IfMatch"}
    - &if-none-match {$ref: "#/components/parameters/IfNoneMatch"}
    - &edit-parameters [*dry-run, *if-match, *if-none-match]

paths:
  /v1/tick:
    post:
      operationId: tick
      tags: [play]
      summary: Decide what each agent does next
      description: The reply depends only on the snapshot and the stored documents. It has the same content type as the snapshot.
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Snapshot"}}
          application/x-protobuf: {schema: {type: string, format: binary, description: prowl.v1.Snapshot of api/tick.proto.}}
      responses:
        <<: *body-refusals
        "200":
          description: The decisions.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Reply"}}
            application/x-protobuf: {schema: {type: string, format: binary, description: prowl.v1.Reply of api/tick.proto.}}
  /v1/maps/{id}/routes:
    parameters: [*id-parameter]
    post:
      operationId: findRoutes
      tags: [play]
      summary: Find routes between pairs of points
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/RouteQueries"}}}}
      responses:
        <<: *body-refusals
        "200":
          description: A route for each query.
          content: {application/json: {schema: {$ref: "#/components/schemas/RouteAnswers"}}}
        "404": *not-found
  /v1/maps/{id}/sight:
    parameters: [*id-parameter]
    post:
      operationId: testSight
      tags: [play]
      summary: Test whether pairs of points can see each other
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/SightQueries"}}}}
      responses:
        <<: *body-refusals
        "200":
          description: An answer for each query.
          content: {application/json: {schema: {$ref: "#/components/schemas/SightAnswers"}}}
        "404": *not-found
  /v1/maps/{id}/mesh:
    parameters: [*id-parameter]
    get:
      operationId: getMesh
      tags: [maps]
      summary: Get the mesh that was baked from a map
      parameters:
        - name: format
          in: query
          description: By default, SVG if `Accept` names `image/svg+xml`, and otherwise JSON.
          schema: {type: string, enum: [json, svg]}
      responses:
        <<: *refusals
        "404": *not-found
        "200":
          description: The map's floor, walls, doors, links and areas.
          headers: {Vary: {description: The format depends on `Accept`., schema: {type: string}}}
          content:
            application/json: {schema: {$ref: "#/components/schemas/Mesh"}}
            image/svg+xml: {schema: {type: string, description: A picture from above.}}
  /v1/encounters/{id}/spawn:
    parameters: [*id-parameter]
    post:
      operationId: spawn
      tags: [play]
      summary: Place an encounter's agents
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/SpawnRequest"}}}}
      responses:
        <<: *body-refusals
        "200":
          description: A snapshot that is ready for a tick.
          content: {application/json: {schema: {$ref: "#/components/schemas/FirstSnapshot"}}}
        "404": *not-found
  /v1/simulate:
    post:
      operationId: simulate
      tags: [play]
      summary: Play a match with no game attached
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Simulation"}}}}
      responses:
        <<: *body-refusals
        "200":
          description: What happened.
          content: {application/json: {schema: {$ref: "#/components/schemas/SimulationResult"}}}

  # The operations on monsters are written out, and the other kinds merge them in.
  /v1/monsters:
    get: &list
      operationId: listMonsters
      tags: [monsters]
      summary: List the documents of this kind, in order of id
      parameters:
        - *limit
        - {name: after, in: query, description: Start after this id., schema: {type: string}}
      responses:
        <<: *refusals
        "200":
          description: A page.
          content: {application/json: {schema: {$ref: "#/components/schemas/DocumentPage"}}}
  /v1/monsters/{id}:
    parameters: [*id-parameter]
    get: &get
      operationId: getMonster
      tags: [monsters]
      summary: Get the document as it was put
      parameters: [*if-match, *if-none-match]
      responses: &monster-responses
        <<: *read-refusals
        "200":
          description: The monster.
          headers: *tagged
          content: &monster {application/json: {schema: {$ref: "#/components/schemas/Monster"}}}
    put: &put
      operationId: putMonster
      tags: [monsters]
      summary: Create or replace the document
      parameters: *edit-parameters
      requestBody: {required: true, content: *monster}
      responses:
        <<: *body-refusals
        "200": &updated {$ref: "#/components/responses/Updated"}
        "201": &created {$ref: "#/components/responses/Created"}
        "412": *stale
    patch: &patch
      operationId: patchMonster
      tags: [monsters]
      summary: Change a part of the document
      description: The whole patched document is checked, and the pointers in errors refer to that document.
      parameters: *edit-parameters
      requestBody:
        required: true
        content: {application/merge-patch+json: {schema: {$ref: "#/components/schemas/MergePatch"}}}
      responses: {<<: *body-refusals, "200": *updated, "404": *not-found, "412": *stale}
    delete: &delete
      operationId: deleteMonster
      tags: [monsters]
      summary: Delete the document, and keep its history
      parameters: *edit-parameters
      responses:
        <<: *refusals
        "204": &deleted {description: "The document is deleted, or in a dry run would be."}
        "404": *not-found
        "409": {$ref: "#/components/responses/InUse"}
        "412": *stale
  /v1/monsters/{id}/revisions:
    parameters: [*id-parameter]
    get: &history
      operationId: listMonsterRevisions
      tags: [monsters]
      summary: List the document's history, newest first
      parameters:
        - *limit
        - {name: after, in: query, description: List only the revisions older than this., schema: *revision}
      responses:
        <<: *refusals
        "200":
          description: A page.
          content: {application/json: {schema: {$ref: "#/components/schemas/HistoryPage"}}}
        "404": *not-found
  /v1/monsters/{id}/revisions/{revision}:
    parameters: *revision-parameters
    get: &get-revision
      operationId: getMonsterRevision
      tags: [monsters]
      summary: Get the document as one edit left it
      parameters: [*if-match, *if-none-match]
      responses: *monster-responses
  /v1/monsters/{id}/revisions/{revision}/restore:
    parameters: *revision-parameters
    post: &restore
      operationId: restoreMonster
      tags: [monsters]
      summary: Put an old revision again, as a new edit
      parameters: *edit-parameters
      responses: {<<: *refusals, "200": *updated, "201": *created, "404": *not-found, "412": *stale}

  /v1/paths:
    get: {<<: *list, operationId: listPaths, tags: [paths]}
  /v1/paths/{id}:
    parameters: [*id-parameter]
    get:
      <<: *get
      operationId: getPath
      tags: [paths]
      responses: &path-responses
        <<: *read-refusals
        "200":
          description: The patrol path.
          headers: *tagged
          content: &path {application/json: {schema: {$ref: "#/components/schemas/Path"}}}
    put: {<<: *put, operationId: putPath, tags: [paths], requestBody: {required: true, content: *path}}
    patch: {<<: *patch, operationId: patchPath, tags: [paths]}
    delete: {<<: *delete, operationId: deletePath, tags: [paths]}
  /v1/paths/{id}/revisions:
    parameters: [*id-parameter]
    get: {<<: *history, operationId: listPathRevisions, tags: [paths]}
  /v1/paths/{id}/revisions/{revision}:
    parameters: *revision-parameters
    get: {<<: *get-revision, operationId: getPathRevision, tags: [paths], responses: *path-responses}
  /v1/paths/{id}/revisions/{revision}/restore:
    parameters: *revision-parameters
    post: {<<: *restore, operationId: restorePath, tags: [paths]}

  /v1/maps:
    get: {<<: *list, operationId: listMaps, tags: [maps]}
  /v1/maps/{id}:
    parameters: [*id-parameter]
    get:
      <<: *get
      operationId: getMap
      tags: [maps]
      responses: &map-responses
        <<: *read-refusals
        "200":
          description: The map, as JSON or as the file that was uploaded.
          headers: *tagged
          content: &map
            application/json: {schema: {$ref: "#/components/schemas/Map"}}
            text/plain: {schema: {type: string, description: A map file in the given `format`.}}
    put:
      <<: *put
      operationId: putMap
      tags: [maps]
      parameters:
        - *dry-run
        - *if-match
        - *if-none-match
        - name: format
          in: query
          description: Says that the body is a map file of this format, and not JSON.
          schema: &format {type: string, enum: [movingai, tiled, navmesh-obj, level-obj, godot]}
        - name: plane
          in: query
          description: With `format`, the plane that the ground lies in; `xy` for `movingai` and `tiled`, else `xz`.
          schema: {type: string, enum: [xy, xz]}
        - name: scale
          in: query
          description: With `format`, the game units in one cell, pixel or unit of the file.
          schema: {type: number, minimum: 0.0001, maximum: 10000000, default: 1}
        - name: walls
          in: query
          description: For `tiled`, a comma-separated list of the layers that are walls.
          schema: {type: string}
        - name: shapes
          in: query
          description: For `tiled`, a comma-separated list of the layers whose tiles' collision shapes are walls; `*` is every visible layer.
          schema: {type: string}
        - name: axes
          in: query
          description: For OBJ and `godot`, which of the file's axes are the game's x, y and z.
          schema: {type: string, pattern: "^[-+]?[xyzXYZ],[-+]?[xyzXYZ],[-+]?[xyzXYZ]$", default: "x,y,z"}
        - name: max_step
          in: query
          description: For `navmesh-obj` and `godot`, the largest height difference at which two edges are joined. For `godot` the default is 0.25 times `scale`.
          schema: {type: number, minimum: 0, maximum: 10000000, default: 0.5}
        - name: height
          in: query
          description: For `level-obj`, a body's height.
          schema: {type: number, minimum: 0.001, maximum: 10000000, default: 2}
        - name: radius
          in: query
          description: For `level-obj`, a body's radius.
          schema: {type: number, minimum: 0, maximum: 10000000, default: 0.5}
        - name: climb
          in: query
          description: For `level-obj`, the highest step.
          schema: {type: number, minimum: 0, maximum: 10000000, default: 0.5}
        - name: slope
          in: query
          description: For `level-obj`, the steepest floor, in degrees.
          schema: {type: number, minimum: 0, maximum: 85, default: 45}
        - name: cell
          in: query
          description: For `level-obj`, the width of a voxel; by default about a third of the radius.
          schema: {type: number, minimum: 0.001, maximum: 10000000}
        - name: drop_height
          in: query
          description: For `level-obj`, the highest ledge at which the bake makes a `drop` link; 0 makes none.
          schema: {type: number, minimum: 0, maximum: 10000000, default: 0}
        - name: jump_distance
          in: query
          description: For `level-obj`, the widest gap at which the bake makes a `jump` link; 0 makes none.
          schema: {type: number, minimum: 0, maximum: 10000000, default: 0}
      requestBody: {required: true, content: *map}
    patch: {<<: *patch, operationId: patchMap, tags: [maps]}
    delete: {<<: *delete, operationId: deleteMap, tags: [maps]}
  /v1/maps/{id}/revisions:
    parameters: [*id-parameter]
    get: {<<: *history, operationId: listMapRevisions, tags: [maps]}
  /v1/maps/{id}/revisions/{revision}:
    parameters: *revision-parameters
    get: {<<: *get-revision, operationId: getMapRevision, tags: [maps], responses: *map-responses}
  /v1/maps/{id}/revisions/{revision}/restore:
    parameters: *revision-parameters
    post: {<<: *restore, operationId: restoreMap, tags: [maps]}

  /v1/encounters:
    get: {<<: *list, operationId: listEncounters, tags: [encounters]}
  /v1/encounters/{id}:
    parameters: [*id-parameter]
    get:
      <<: *get
      operationId: getEncounter
      tags: [encounters]
      responses: &encounter-responses
        <<: *read-refusals
        "200":
          description: The encounter.
          headers: *tagged
          content: &encounter {application/json: {schema: {$ref: "#/components/schemas/Encounter"}}}
    put: {<<: *put, operationId: putEncounter, tags: [encounters], requestBody: {required: true, content: *encounter}}
    patch: {<<: *patch, operationId: patchEncounter, tags: [encounters]}
    delete:
      <<: *delete
      operationId: deleteEncounter
      tags: [encounters]
      responses: {<<: *refusals, "204": *deleted, "404": *not-found, "412": *stale}
  /v1/encounters/{id}/revisions:
    parameters: [*id-parameter]
    get: {<<: *history, operationId: listEncounterRevisions, tags: [encounters]}
  /v1/encounters/{id}/revisions/{revision}:
    parameters: *revision-parameters
    get: {<<: *get-revision, operationId: getEncounterRevision, tags: [encounters], responses: *encounter-responses}
  /v1/encounters/{id}/revisions/{revision}/restore:
    parameters: *revision-parameters
    post: {<<: *restore, operationId: restoreEncounter, tags: [encounters]}

  /v1/bundle:
    get:
      operationId: getBundle
      tags: [bundle]
      summary: Get every document
      parameters:
        - {name: revision, in: query, description: Get the documents as they were after this edit., schema: *revision}
        - name: exact
          in: query
          description: Give each document as `lines`, byte for byte as it was put.
          schema: {type: boolean, default: false}
        - name: manifest
          in: query
          description: List only the documents and their revisions, as a replica does. No other parameter may be given with this one.
          schema: {type: boolean, default: false}
        - *if-match
        - *if-none-match
      responses:
        <<: *read-refusals
        "200":
          description: The bundle, whose `ETag` is the store's revision; or the manifest, whose `ETag` is opaque.
          headers: *tagged
          content:
            application/json: &bundle {schema: {$ref: "#/components/schemas/Bundle"}}
            application/vnd.prowl.manifest+json: {schema: {$ref: "#/components/schemas/Manifest"}}
    put: &put-bundle
      operationId: replaceBundle
      tags: [bundle]
      summary: Store the bundle's documents, and delete all others
      description: The whole bundle is stored as one revision, or nothing is stored.
      parameters:
        - *dry-run
        - *if-match
        - *if-none-match
        - name: since
          in: query
          description: The revision at which the bundle was fetched. Other edits since then are kept, and a conflict is a 409.
          schema: {type: integer, minimum: 1}
      requestBody: {required: true, content: {application/json: *bundle}}
      responses:
        <<: *body-refusals
        "200":
          description: What changed.
          headers: &edit-tagged {ETag: {$ref: "#/components/headers/EditETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/BundleEdit"}}}
        "409": {description: A document has been changed both here and in the store., content: *problem}
        "412": *stale
    post: {<<: *put-bundle, operationId: mergeBundle, summary: "Store the bundle's documents, and keep all others"}

  /v1/history:
    delete:
      operationId: purgeHistory
      tags: [bundle]
      summary: Purge old history
      description: A purge cannot be undone. It changes no current document, and adds no revision.
      parameters:
        - name: before
          in: query
          required: true
          description: The oldest revision to keep; or a date in UTC, to keep the store as it was when that day began.
          schema: {type: string, pattern: '^([0-9]+|[0-9]{4}-[0-9]{2}-[0-9]{2})$'}
        - *dry-run
      responses:
        <<: *refusals
        "200":
          description: What was purged.
          content: {application/json: {schema: {$ref: "#/components/schemas/Purge"}}}

  /healthz:
    get: &probe
      operationId: getHealth
      tags: [service]
      summary: Ask whether the process is alive
      security: []
      responses: &probe-responses
        "200": {description: The process is alive., content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}}
        "403": {$ref: "#/components/responses/Forbidden"}
  /readyz:
    get:
      <<: *probe
      operationId: getReadiness
      summary: Ask whether the service is ready for ticks
      responses: {<<: *probe-responses, "503": {$ref: "#/components/responses/Unavailable"}}
  /metrics:
    get:
      operationId: getMetrics
      tags: [service]
      summary: Get the figures for Prometheus
      responses:
        "200": {description: Prometheus's text format., content: {text/plain: {schema: {type: string}}}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
  /openapi.json:
    get:
      operationId: getOpenApi
      tags: [service]
      summary: Get this description
      responses:
        <<: *refusals
        "200":
          description: An OpenAPI 3.1 document.
          content: &any-object {application/json: {schema: {type: object, additionalProperties: true}}}
  /:
    get:
      operationId: getStudio
      tags: [service]
      summary: Open the studio in a browser
      security: []
      parameters: [&held-file {name: If-None-Match, in: header, description: The ETag of a cached copy., schema: {type: string}}]
      responses:
        "200":
          description: The studio's page.
          headers: &file-headers
            ETag: {required: true, description: The ETag changes when the file does., schema: {type: string}}
            Content-Security-Policy: {required: true, description: The policy allows only this origin., schema: {type: string}}
          content: {text/html: &any-text {schema: {type: string}}}
        "304": &same-file {description: The copy is up to date., headers: *file-headers}
        "403": {$ref: "#/components/responses/Forbidden"}
  /studio/{folder}/{file}:
    get:
      operationId: getStudioFile
      tags: [service]
      summary: Get a file that the studio's page names
      description: The files' names and contents may change in any release.
      security: []
      parameters:
        - {name: folder, in: path, required: true, description: The file's folder., schema: {type: string}}
        - {name: file, in: path, required: true, description: The file's name., schema: {type: string}}
        - *held-file
      responses:
        "200":
          description: The file.
          headers: *file-headers
          content: {text/javascript: *any-text, text/css: *any-text, image/svg+xml: *any-text}
        "304": *same-file
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
  /schemas/{name}.json:
    get:
      operationId: getSchema
      tags: [service]
      summary: Get a JSON Schema for an editor
      parameters:
        - name: name
          in: path
          required: true
          description: What the schema is for.
          schema: {type: string, enum: [monster, path, map, encounter, bundle, snapshot, simulation]}
      responses:
        <<: *refusals
        "200": {description: A JSON Schema of draft 2020-12 that needs no other file., content: *any-object}
        "404": *not-found

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: >-
        The game token may tick without `explain`, ask for routes, sight and spawns, and get this description and the
        schemas. The read token may also use `explain`, and get anything. The admin token may also edit and simulate.
        A service with no token serves loopback only, and needs none.

  parameters:
    Id: {name: id, in: path, required: true, description: The document's id., schema: *id}
    Revision:
      name: revision
      in: path
      required: true
      description: A revision from the document's history.
      schema: {<<: *revision, minimum: 1}
    Limit:
      name: limit
      in: query
      description: The most items on a page. By default, one page has every item.
      schema: {type: integer, minimum: 1, maximum: 100000}
    DryRun:
      name: dry_run
      in: query
      description: Answer as the edit would be answered, and store nothing.
      schema: {type: boolean, default: false}
    IfMatch:
      name: If-Match
      in: header
      description: Proceed only if the `ETag` is one of these, or with `*` only if the document exists.
      schema: {type: string}
    IfNoneMatch:
      name: If-None-Match
      in: header
      description: Proceed only if the `ETag` is none of these, or with `*` only if the document does not exist.
      schema: {type: string}

  headers:
    ETag: {<<: *etag, required: true}
    EditETag: {<<: *etag, description: The revision in quotes. A dry run has none.}

  responses:
    Created:
      description: The document is new.
      headers: *edit-tagged
      content: &edit {application/json: {schema: {$ref: "#/components/schemas/Edit"}}}
    Updated: {description: The document is replaced., headers: *edit-tagged, content: *edit}
    NotModified: {description: "`If-None-Match` has the current tag.", headers: *tagged}
    Unparsable: {description: The body does not parse. The error has a line and a column., content: *problem}
    Unauthorized:
      description: The token is missing or wrong.
      headers: {WWW-Authenticate: {required: true, schema: {type: string, const: Bearer}}}
      content: *problem
    Forbidden:
      description: >-
        The request needs the read token (`needs_read`) or the admin token (`needs_admin`), or is an edit on a replica.
        Or the service has no tokens, and `Host` or `Origin` is not a loopback name.
      content: *problem
    NotFound: {description: "There is no such document, revision, schema or file.", content: *problem}
    InUse: {description: Other documents refer to this document. There is an error for each of them., content: *problem}
    PreconditionFailed:
      description: "`If-Match` or `If-None-Match` does not hold. The code is `precondition_failed`."
      headers: {ETag: {<<: *etag, description: "The current revision in quotes, if the document exists."}}
      content: *problem
    TooLarge: {description: The request or its response is over a size limit., content: *problem}
    Invalid: {description: "The body or the query is wrong, or asks for too much work.", content: *problem}
    Unavailable:
      description: >-
        Nothing was done. The code is `busy`, `out_of_memory`, `not_ready` or `stopping`; or for the database
        `disk_full`, `read_only` or `store_failed`.
      headers: {Retry-After: {required: true, description: Seconds to wait., schema: {type: string, pattern: "^[0-9]+$"}}}
      content: *problem

  # The service cuts /schemas/*.json out of these, so what a request reaches uses only JSON Schema's own keywords,
  # and `x-` keys, which validators ignore. The studio shows a field with `x-skill-type` only in skills of those types,
  # a field with `x-parent-type` only in nodes whose parent has that type, and a field with `x-modes` only in a
  # `movement` whose `mode` is one of those.
  schemas:
    # The empty values that a serializer writes for a field that is not set.
    LeftOut:
      # This schema has no description, since an editor would show it in place of the field's own.
      anyOf: [{type: "null"}, {const: ""}, {const: []}, {type: object, maxProperties: 0}]
    Vector:
      <<: *closed
      description: A position or a direction. `{}` is the origin.
      properties: &xyz
        x: {<<: *coordinate, default: 0, description: "Along x, in the game's units."}
        "y": {<<: *coordinate, default: 0, description: "Along y, in the game's units. This is height on an `xz` map."}
        z: {<<: *coordinate, default: 0, description: "Along z, in the game's units. This is height on an `xy` map."}
    TickVector:
      <<: *closed
      description: A position or a direction. A body or item with a coordinate past 1e7 is out of the world for that tick.
      x-message: Vector
      x-field-numbers: {x: 1, "y": 2, z: 3}
      properties:
        x: {<<: *number, default: 0, description: "Along x, in the game's units."}
        "y": {<<: *number, default: 0, description: "Along y, in the game's units. This is height on an `xz` map."}
        z: {<<: *number, default: 0, description: "Along z, in the game's units. This is height on an `xy` map."}

    # Monsters

    Monster:
      <<: *closed
      description: How an agent senses, thinks and acts.
      required: [brain]
      properties:
        $schema: *schema
        description: *notes
        kind:
          anyOf: [{type: string, enum: [monster, npc]}, *left-out]
          default: monster
          description: An `npc` cannot use skills.
        max_hp: {<<: *amount, exclusiveMinimum: 0, default: 100, description: The agent's HP when unhurt.}
        radius: {<<: *radius, default: 0.5, description: "The body's radius, for walls, crowds and shots."}
        height: {<<: *length, description: "The body's height, for attacks; by default 2, or the body's width if that is more."}
        path: {<<: *maybe-name, description: The id of the patrol path that the agent walks.}
        tags: {<<: *tags, description: Words that `tagged()` tests for. Each of the monster's agents has them.}
        think_interval:
          <<: *seconds
          default: 0
          description: Seconds between thinks; 0 is every tick. A hit or a changed variable makes the agent think at once.
        movement: {anyOf: [{$ref: "#/components/schemas/Movement"}, *left-out], description: How the agent moves and turns.}
        senses: {anyOf: [{$ref: "#/components/schemas/Senses"}, *left-out], description: What the agent sees and hears.}
        targeting: {anyOf: [{$ref: "#/components/schemas/Targeting"}, *left-out], description: How the agent chooses a target.}
        death: {anyOf: [{$ref: "#/components/schemas/Death"}, *left-out], description: What happens after the agent dies.}
        params:
          anyOf:
            - type: object
              propertyNames: {pattern: "^[A-Za-z_][A-Za-z0-9_]*$"}
              additionalProperties: {type: number}
            - *left-out
          description: Named numbers, for the monster's expressions.
        skills:
          anyOf: [{type: array, maxItems: 64, items: {$ref: "#/components/schemas/Skill"}}, *left-out]
          description: The attacks, heals and summons that `use_skill` can name.
        brain:
          $ref: "#/components/schemas/BrainNode"
          description: The root of the behaviour tree, which has at most 1,024 nodes and is at most 32 deep.
    Movement:
      <<: *closed
      description: Each number may be an expression in a string, which is worked out on each tick.
      properties:
        mode: &movement-mode
          anyOf: [{type: string, enum: [walk, fly, platform]}, *left-out]
          default: walk
          description: "`fly` passes over whatever stops only feet. `platform` runs, jumps, falls and climbs in a side view."
        speed: {<<: *any-length, default: 5, description: Units a second.}
        altitude:
          <<: *any-length
          x-modes: [fly]
          description: For `fly`, how far above the floor the agent flies; by default, 2.
        gravity:
          <<: *any-length
          x-modes: [platform]
          description: For `platform`, the units a second that a fall gains in each second; by default, 30.
        jump_height:
          <<: *any-length
          x-modes: [platform]
          description: For `platform`, how high the agent can jump; by default, 2.
        jump_distance:
          <<: *any-length
          x-modes: [platform]
          description: For `platform`, how far across the agent can jump; by default, 4.
        turn_rate: {<<: *any-length, default: 0, description: The most degrees that the agent turns in a second; 0 is no limit.}
        turn_ease:
          <<: *any-length
          default: 0
          description: Eases a turn, so that after t seconds exp(-turn_ease * t) of the angle is left; 0 is no easing.
        forward_only:
          <<: *switch
          default: false
          x-modes: [walk, fly]
          description: Makes a vehicle, which moves only along its facing.
        turret: {<<: *switch, default: false, description: Gives the agent an `aim` that turns independently of its body.}
        axis:
          anyOf: [{type: string, enum: [x]}, *left-out]
          x-modes: [walk, fly]
          description: Makes a side-scroller, which moves, faces and arrives on this axis alone.
        avoid: {<<: *switch, default: true, description: Whether the agent steers round other agents.}
        opens_doors: &opens-doors
          <<: *switch
          default: false
          description: Whether the agent routes through closed doors that are not locked, and sends `open_door` at each.
        costs:
          <<: *costs
          anyOf:
            - {type: object, maxProperties: 64, propertyNames: {minLength: 1, maxLength: 128}, additionalProperties: {<<: [*given, *cost]}}
            - *left-out
        forbid: *forbid
      if: &is-platformer {required: [mode], properties: {mode: {const: platform}}}
      then: &has-gravity {properties: {gravity: {exclusiveMinimum: 0}}}
    Senses:
      <<: *closed
      description: Each number may be an expression in a string, which is worked out on each tick.
      properties:
        sight: {<<: *any-amount, default: 10, description: "How far the agent sees, in a straight line."}
        lose_sight: {<<: *any-amount, description: "How far the agent sees its current target; by default, `sight`."}
        fov: {<<: *any-amount, maximum: 360, default: 360, description: "The full width of the vision cone, in degrees."}
        near: {<<: *any-amount, default: 0, description: The distance within which the agent sees in every direction.}
        through_walls: {<<: *switch, default: false, description: Whether the agent sees through walls.}
        eye_height: {<<: *any-length, default: 1, description: "How far the eyes are above the agent's position, on a `level-obj` map."}
        hearing: {<<: *any-amount, default: 0, description: "How far the agent hears a loudness of 1, along a walking route."}
        forget_after: {<<: *any-seconds, default: 5, description: Seconds for which the agent keeps a target that is out of sight.}
        notice_time:
          <<: *any-seconds
          default: 0
          description: Seconds to spot an enemy at the edge of sight. A nearer enemy is spotted sooner.
    Targeting:
      <<: *closed
      properties:
        prefer:
          anyOf: [{type: string, enum: [nearest, weakest, threat]}, *left-out]
          default: nearest
          description: Which enemy becomes the target. `weakest` has the least HP, and `threat` has hurt the agent most.
        automatic: {<<: *switch, default: true, description: "If false, only the brain's nodes take and drop targets."}
        retaliate: {<<: *switch, default: true, description: "Whether an attacker becomes the target, even if unseen."}
    Death:
      <<: *closed
      properties:
        respawn_after: {<<: *seconds, description: Seconds until the agent respawns where it was first posted.}
        despawn_after: {<<: *seconds, description: Seconds until the agent is removed. Not with `respawn_after`.}
        skill: {<<: *maybe-name, description: The name of an `area` or `summon` skill that lands as the agent dies.}
    Skill:
      <<: *closed
      description: >-
        An attack, a heal or a summon. It goes through windup, active, recover and cooldown. Each number may be an
        expression in a string, which is worked out once for each use.
      required: [name, type]
      properties:
        name: {<<: *name, description: The name that `use_skill` and `ready()` refer to.}
        type:
          type: string
          enum: [melee, projectile, rush, direct, area, summon]
          description: A blow, a shot, a straight run, a skill that lands on its pick or around it, or a call for new agents.
        range: {<<: *any-amount, description: "The skill can start when its pick is within this distance. Required for `melee`, `projectile` and `rush`."}
        min_range: {<<: *any-amount, default: 0, description: The skill cannot start when its pick is nearer than this.}
        affects:
          <<: *affects
          description: Whom the skill lands on; by default `allies` if it only heals or helps, and else `enemies`.
        damage: {<<: *any-amount, default: 0, description: The HP taken from each body that is hit.}
        heal: {<<: *any-amount, default: 0, description: The HP given to each body that is hit.}
        effects:
          anyOf: [{type: array, maxItems: 8, items: {$ref: "#/components/schemas/SkillEffect"}}, *left-out]
          description: The effects that are put on each body that is hit.
        windup: {<<: *any-seconds, default: 0, description: Seconds of turning to the target before the attack lands.}
        lock: {<<: *any-seconds, default: 0, description: Seconds at the end of the windup in which the agent no longer turns.}
        active: {<<: *any-seconds, default: 0, description: Seconds in the phase `active`.}
        recover: {<<: *any-seconds, default: 0, description: Seconds in the phase `recover`.}
        cooldown: {<<: *any-seconds, default: 0, description: Seconds from the skill's end until it is ready again.}
        first_cooldown:
          anyOf: [{$ref: "#/components/schemas/FirstCooldown"}, *left-out]
          description: A random cooldown that starts when the agent appears or respawns.
        moving: {<<: *switch, default: false, description: Whether other actions of a `parallel` keep moving the agent during the skill.}
        through_walls: {<<: *switch, default: false, description: Whether the blow or shot passes through walls.}
        blind:
          <<: *switch
          default: false
          description: Whether range alone starts the skill, with no need for sight, a clear line or aim.
        arc:
          <<: *any-amount
          maximum: 360
          x-skill-type: melee
          description: For `melee`, with no `box`, the degrees that the swing covers; by default, 180.
        aim_within:
          <<: *any-amount
          maximum: 180
          x-skill-type: projectile
          description: For `projectile`, the degrees by which the aim may be off the target; by default, 10.
        box:
          anyOf: [{$ref: "#/components/schemas/Box"}, *left-out]
          x-skill-type: melee
          description: For `melee`, a square in which every enemy is hurt.
        speed:
          <<: *any-length
          x-skill-type: projectile
          description: "For `projectile`, which requires this: the shot's speed in units a second."
        muzzle:
          <<: *any-length
          default: 0
          x-skill-type: projectile
          description: "For `projectile`, how far ahead the shot starts."
        life:
          <<: *any-seconds
          x-skill-type: projectile
          description: For `projectile`, the seconds that the shot flies; by default 5, or enough to fly its `range`.
        splash:
          <<: *any-length
          default: 0
          x-skill-type: projectile
          description: For `projectile`, the radius of the splash damage.
        falloff: &falloff
          anyOf: [{type: string, enum: [none, inverse]}, *left-out]
          default: none
          description: With `inverse`, splash damage is divided by any distance over 1.
        lead:
          <<: *any-amount
          maximum: 1
          default: 0
          x-skill-type: projectile
          description: For `projectile`, how far the shot is aimed ahead of a moving target, from 0 to 1.
        spread:
          <<: *any-amount
          maximum: 180
          default: 0
          x-skill-type: projectile
          description: For `projectile`, the most degrees by which a shot is off its aim.
        lob:
          <<: *switch
          default: false
          x-skill-type: projectile
          description: For `projectile`, whether the shot arcs over bodies and low obstacles, and bursts where it was aimed.
        count:
          <<: &any-count {<<: *any-number, type: [integer, string, "null"], minimum: 0}
          maximum: 32
          x-skill-type: [projectile, summon]
          description: For `projectile`, the shots in a volley; for `summon`, the agents that appear, up to 16. By default, 1.
        radius:
          <<: *any-length
          x-skill-type: [area, summon]
          description: For `area`, which requires this, how far from its centre the skill lands; for `summon`, how far away the agents may appear.
        monster:
          <<: *maybe-name
          x-skill-type: summon
          description: "For `summon`, which requires this: the id of the new agents' monster."
        limit:
          <<: *any-count
          maximum: 64
          x-skill-type: summon
          description: For `summon`, the most of the agent's summons that may be alive at once; by default, 16.
        speed_factor:
          <<: *any-length
          x-skill-type: rush
          description: For `rush`, a multiplier on the agent's speed; by default, 1.
        distance:
          <<: *any-length
          x-skill-type: rush
          description: For `rush`, how far the agent runs; by default, `range`.
      allOf:
        - if: {required: [type], properties: {type: {enum: [melee, projectile, rush]}}}
          then: {required: [range], properties: {range: *given}}
        - if: {required: [type], properties: {type: {const: projectile}}}
          then:
            required: [speed]
            properties: {speed: &positive {<<: *given, exclusiveMinimum: 0}, life: {exclusiveMinimum: 0}, count: {minimum: 1}}
        - if: {required: [type], properties: {type: {const: rush}}}
          then: {properties: {speed_factor: {exclusiveMinimum: 0}, distance: {exclusiveMinimum: 0}}}
        - if: {required: [type], properties: {type: {const: area}}}
          then: {required: [radius], properties: {radius: *positive}}
        - if: {required: [type], properties: {type: {const: summon}}}
          then: {required: [monster], properties: {monster: *text, count: {minimum: 1, maximum: 16}, limit: {minimum: 1}}}
    SkillEffect:
      <<: *closed
      description: An effect that a skill puts on each body that it lands on.
      required: [name, seconds]
      properties:
        <<: *effect
        seconds: {<<: [*given, *seconds], description: How long the effect lasts.}
        speed: {<<: *any-factor, description: Multiplies the body's speed; 0 roots the body.}
        damage_dealt: {<<: *any-factor, description: Multiplies the damage that the body deals.}
        damage_taken: {<<: *any-factor, description: Multiplies the damage that the body takes; 0 makes the body immune.}
        hp_per_second:
          <<: *any-amount
          minimum: -1000000000000000
          default: 0
          description: The HP that the body gains in each second. A negative number is damage.
    FirstCooldown:
      <<: *closed
      required: [max]
      properties:
        min: {<<: *any-seconds, default: 0, description: The fewest seconds.}
        max: {<<: [*given, *seconds], description: The most seconds.}
    Box:
      <<: *closed
      required: [half]
      properties:
        ahead: {<<: [*any-number, *coordinate], default: 0, description: How far the square's centre is ahead of the agent.}
        half: {<<: *given, exclusiveMinimum: 0, maximum: 10000000, description: Half the length of a side.}

    # Brains. A validator tries every branch of a `oneOf`, so if the branches recursed, its time would grow as a power
    # of the depth. BrainNode therefore checks the children and the shared fields, and a branch only allows them.

    BrainNode:
      type: object
      description: >-
        A node of a brain. Each of its numbers may be an expression in a string. A pick is `self`, `target`, `clue`,
        `home`, `leash`, or the `as` of a `pick` node. Any pick P has `P.exists`, `.distance`, `.angle`,
        `.route_distance`, `.reachable`, `.visible`, `.speed`, `.x`, `.y` and `.z`, and a body also has `.alive`,
        `.hp`, `.hp_ratio`, `.threat`, `.is_self` and `.var.NAME`. The functions on picks are `distance(P, Q)`,
        `sees(P, Q)`, `angle(P, Q, R)`, `off_facing(P, Q)`, `tagged(P, tag)` and `has(P, effect)`. An expression may
        also use `random(a, b)`, `clamp(x, a, b)` and `dt`.
      required: [do]
      properties:
        do:
          type: string
          enum: &node-types [
            rules, states, sequence, selector, parallel, utility, random, invert, succeed, repeat,
            idle, wait, patrol, chase, investigate, return_home, move_to, wander, flee, keep_distance, face_target,
            follow, use_skill, perform, check, select_target, drop_target, pick, forget, raise_alarm, clear_alarm, set,
            emit]
          description: The node's type.
        name: {<<: *maybe-name, description: "The node's name in the decision's `state`, in `interrupts` and in transitions."}
        when:
          <<: *maybe-formula
          description: A condition, such as `target.distance < 2`. If false, the node fails.
          # For an editor to offer: every name that is not a pick's, and the usual ones that are. PickNode has them all.
          examples: [
            self.hp, self.hp_ratio, self.hurt, self.home_distance, self.leash_distance, self.age, self.fight_time,
            self.suspicion, dt, target.exists, target.alive, target.visible, target.distance, target.angle, target.speed,
            target.route_distance, target.reachable, target.unseen_for, target.sightings, target.hp, target.hp_ratio,
            target.threat, enemy.visible, enemy.heard, enemy.count, enemy.distance, ally.count, ally.distance,
            clue.exists, clue.distance, clue.age, alarm.active]
        animation: {<<: *maybe-name, description: The animation that the decision reports while this node or a descendant runs.}
        timeout: {<<: *maybe-quantity, default: 0, description: The node fails after running for this many seconds; 0 is never.}
        cooldown: {<<: *maybe-quantity, default: 0, description: Seconds after the node ends in which it cannot start again.}
        hold:
          <<: *switch
          default: false
          x-parent-type: rules
          description: Under `rules`, the node keeps control until it ends.
        interrupts:
          <<: *maybe-names
          x-parent-type: rules
          description: Under `rules`, the names of siblings with `hold` that this node may interrupt.
        transitions:
          anyOf: &transitions [{type: array, items: {$ref: "#/components/schemas/Transition"}}, *left-out]
          x-parent-type: states
          description: Under `states`, the transitions out of this state. The first whose condition is true is taken.
        score:
          <<: *maybe-formula
          x-parent-type: utility
          description: Under `utility`, the child with the highest score runs; by default, 0.
        weight:
          <<: *maybe-quantity
          x-parent-type: random
          description: Under `random`, this child's relative chance; by default, 1.
        claim:
          anyOf: [{$ref: "#/components/schemas/Claim"}, *left-out]
          description: The node runs only while its agent holds one of a few tokens that its team shares.
        children:
          type: array
          minItems: 1
          items: {$ref: "#/components/schemas/BrainNode"}
          description: The child nodes, for the types from `rules` to `repeat`.
      oneOf:
        # First, since an editor checks a node with an unknown `do` against the first branch.
        - $ref: "#/components/schemas/IdleNode"
        - $ref: "#/components/schemas/RulesNode"
        - $ref: "#/components/schemas/StatesNode"
        - $ref: "#/components/schemas/SequenceNode"
        - $ref: "#/components/schemas/SelectorNode"
        - $ref: "#/components/schemas/ParallelNode"
        - $ref: "#/components/schemas/UtilityNode"
        - $ref: "#/components/schemas/RandomNode"
        - $ref: "#/components/schemas/InvertNode"
        - $ref: "#/components/schemas/SucceedNode"
        - $ref: "#/components/schemas/RepeatNode"
        - $ref: "#/components/schemas/WaitNode"
        - $ref: "#/components/schemas/PatrolNode"
        - $ref: "#/components/schemas/ChaseNode"
        - $ref: "#/components/schemas/InvestigateNode"
        - $ref: "#/components/schemas/ReturnHomeNode"
        - $ref: "#/components/schemas/MoveToNode"
        - $ref: "#/components/schemas/WanderNode"
        - $ref: "#/components/schemas/FleeNode"
        - $ref: "#/components/schemas/KeepDistanceNode"
        - $ref: "#/components/schemas/FaceTargetNode"
        - $ref: "#/components/schemas/FollowNode"
        - $ref: "#/components/schemas/UseSkillNode"
        - $ref: "#/components/schemas/PerformNode"
        - $ref: "#/components/schemas/CheckNode"
        - $ref: "#/components/schemas/SelectTargetNode"
        - $ref: "#/components/schemas/DropTargetNode"
        - $ref: "#/components/schemas/PickNode"
        - $ref: "#/components/schemas/ForgetNode"
        - $ref: "#/components/schemas/RaiseAlarmNode"
        - $ref: "#/components/schemas/ClearAlarmNode"
        - $ref: "#/components/schemas/SetNode"
        - $ref: "#/components/schemas/EmitNode"
    Quantity: *quantity
    Claim:
      <<: *closed
      required: [name]
      properties:
        name: {<<: *name, description: Claims of one name share their tokens.}
        max: {<<: *maybe-quantity, default: 1, description: How many agents of a team may hold a token at once.}
        "on": {<<: *maybe-name, description: "The pick that the tokens are counted for; by default, the target."}
    Transition:
      <<: *closed
      required: [to]
      properties:
        name: {<<: *maybe-name, description: The transition's name in a trace.}
        when:
          <<: *maybe-formula
          default: true
          description: A condition, which may also read `state.time`.
          examples: [state.time, state.done, state.failed]
        to: {<<: *name, description: The name of the state to go to.}

    IdleNode: &leaf
      <<: *closed
      required: [do]
      properties:
        <<: *node
        do: {const: idle, description: Stands for ever.}
    WaitNode:
      <<: *closed
      required: [do, seconds]
      properties:
        <<: *node
        do: {const: wait, description: "Stands for a time, then succeeds."}
        seconds: {<<: *quantity, description: How long the agent stands.}
    PatrolNode:
      <<: *leaf
      properties:
        <<: *node
        do: {const: patrol, description: Walks the agent's patrol path.}
        speed: &pace {<<: *maybe-quantity, description: "Units a second; by default, the monster's speed."}
    ChaseNode:
      <<: *leaf
      properties:
        <<: *node
        do: {const: chase, description: "Goes to the target, or to another pick."}
        "on": &on {<<: *maybe-name, description: "The pick to act on; by default, the target."}
        speed: *pace
        stop_at: {<<: *maybe-quantity, description: "The distance at which the node succeeds; by default, when the bodies touch."}
        jitter: {<<: *maybe-quantity, default: 0, description: The most degrees by which the agent's heading sways.}
    InvestigateNode:
      <<: *leaf
      properties:
        <<: *node
        do: {const: investigate, description: "Goes to the agent's clue, looks about and forgets the clue."}
        speed: *pace
        arrive: &arrive {<<: *maybe-quantity, default: 0.5, description: The distance that counts as being there.}
        seconds: {<<: *maybe-quantity, default: 0, description: How long the agent stays at the clue.}
        unreachable:
          anyOf: [{type: string, enum: [wait, fail]}, *left-out]
          default: wait
          description: What the node does once the agent is as near as it can get to an unreachable clue.
    ReturnHomeNode:
      <<: *leaf
      properties:
        <<: *node
        do: {const: return_home, description: "Ends the fight and walks all the way back, ignoring enemies."}
        speed: *pace
        arrive: {<<: *arrive, default: 1}
        to:
          anyOf: [{type: string, enum: [leash, spawn]}, *left-out]
          default: leash
          description: "`leash` is where the agent's last fight began, and `spawn` is where the agent was first posted."
        alert: {<<: *maybe-flag, description: "Whether the agent takes targets on the way, as a guard would."}
    MoveToNode:
      <<: *closed
      required: [do]
      properties:
        <<: *node
        do: {const: move_to, description: Goes to a place.}
        speed: *pace
        arrive:
          <<: *maybe-quantity
          description: >-
            The distance that counts as being there; by default 0.5, but a tenth of the agent's radius for a picked
            place, and touching for a body.
        "on": {<<: *maybe-name, description: "The pick to go to, in place of `position`."}
        position:
          anyOf:
            - <<: *closed
              properties:
                x: {<<: *maybe-part, default: 0, description: "Along x, in the game's units."}
                "y": {<<: *maybe-part, default: 0, description: "Along y, in the game's units."}
                z: {<<: *maybe-part, default: 0, description: "Along z, in the game's units."}
            - *left-out
          description: The destination. Its coordinates may be expressions.
      if: {properties: {"on": *left-out}}
      then: {required: [position], properties: {position: {type: object}}}
    WanderNode:
      <<: *closed
      required: [do, radius]
      properties:
        <<: *node
        do: {const: wander, description: Goes to a random place whose route stays near a centre.}
        "on": {<<: *maybe-name, description: "The pick that is the centre; by default, `home`."}
        speed: *pace
        arrive: *arrive
        radius: {<<: *quantity, description: How far the destination may be from the centre.}
    FleeNode:
      <<: *closed
      required: [do, distance]
      properties:
        <<: *node
        do: {const: flee, description: "Runs from the target, or from another pick."}
        "on": *on
        speed: *pace
        distance: {<<: *quantity, description: The distance from the target at which the node succeeds.}
    KeepDistanceNode:
      <<: *leaf
      properties:
        <<: *node
        do: {const: keep_distance, description: "Stays within a band of distance, in view of the target."}
        "on": *on
        speed: *pace
        min: {<<: *maybe-quantity, default: 0, description: The agent backs off when the target is nearer than this.}
        max: {<<: *maybe-quantity, description: "The agent closes in when the target is farther than this; by default, never."}
    FaceTargetNode:
      <<: *leaf
      properties:
        <<: *node
        do: {const: face_target, description: "Turns to the target, or to another pick, for as long as there is one."}
        "on": *on
    FollowNode:
      <<: *leaf
      properties:
        <<: *node
        do: {const: follow, description: "Keeps a place beside a leader, at the leader's pace, and never ends. With neither `ahead` nor `right`, it trails the leader."}
        "on": {<<: *maybe-name, description: "The pick that leads; by default, the target."}
        speed: {<<: *maybe-quantity, description: "The most units a second; by default, the monster's speed."}
        ahead: {<<: *maybe-formula, description: How far the place is in front of the leader. A negative number is behind.}
        right: {<<: *maybe-formula, description: How far the place is to the leader's right. A negative number is to the left.}
    UseSkillNode:
      <<: *closed
      required: [do, skill]
      properties:
        <<: *node
        do: {const: use_skill, description: "Runs a skill, if the skill is ready and can land on its pick."}
        "on": *on
        skill: {<<: *name, description: The name of one of the monster's skills.}
    PerformNode:
      <<: *closed
      required: [do, task]
      properties:
        <<: *node
        do: {const: perform, description: Stands until the game posts a `task_result`.}
        task: {<<: *name, description: What the decision tells the game to do.}

    CheckNode:
      <<: *closed
      required: [do, when]
      properties:
        <<: *node
        do: {const: check, description: Succeeds at once if `when` is true.}
        when: {<<: *formula, description: "The condition, such as `target.visible`."}
    SelectTargetNode:
      <<: *leaf
      properties:
        <<: *node
        do: {const: select_target, description: "Takes as the target the preferred enemy in sight, or an attacker."}
    DropTargetNode:
      <<: *leaf
      properties: {<<: *node, do: {const: drop_target, description: Drops the agent's target.}}
    PickNode:
      <<: *closed
      required: [do, as, among]
      properties:
        <<: *node
        do: {const: pick, description: "Gives a name to the best body, object or place. With no candidate it fails, and clears the name."}
        as: {<<: *name, description: "The pick's name. `target` sets the agent's target, among bodies and without `exclusive`."}
        among:
          type: string
          enum: [enemies, allies, neutrals, dead, objects, places]
          description: The candidates. `objects` include the map's markers, and `places` are points that the agent can walk to.
        around: {<<: *maybe-name, description: "The pick from which `within` is measured; by default, `self`."}
        within: {<<: *maybe-quantity, description: "How far from `around` a candidate may be; by default, the agent's `sight`."}
        where:
          <<: *maybe-formula
          default: true
          description: A condition that a candidate must meet, in which `it` is the candidate.
          examples: [it.exists, it.distance, it.angle, it.route_distance, it.reachable, it.x, it.y, it.z, it.visible,
                     it.speed, it.alive, it.hp, it.hp_ratio, it.threat, it.is_self]
        score: {<<: *maybe-formula, description: "The candidate with the highest score wins; by default, `-it.distance`."}
        exclusive:
          <<: *maybe-flag
          description: Passes over what an ally holds by an exclusive pick, and places within a body's width of that.
    ForgetNode:
      <<: *closed
      required: [do, pick]
      properties:
        <<: *node
        do: {const: forget, description: Clears a pick.}
        pick: {<<: *name, description: "The name of one of the brain's picks, `target` or `clue`."}
    RaiseAlarmNode:
      <<: *leaf
      properties:
        <<: *node
        do: {const: raise_alarm, description: Tells the agent's team where the target or the clue is.}
        radius: {<<: *maybe-quantity, default: 0, description: How far the alarm reaches from that position; 0 is the whole map.}
        "on": {<<: *maybe-name, description: "The pick whose position the alarm reports; by default, the target or else the clue."}
        assist: {<<: *maybe-flag, description: Gives the target itself to the agents that the alarm reaches and that have none.}
    ClearAlarmNode:
      <<: *leaf
      properties:
        <<: *node
        do: {const: clear_alarm, description: Ends the team's alarms that reach the agent or that the agent has just investigated.}
    SetNode:
      <<: *closed
      required: [do, variable, value]
      properties:
        <<: *node
        do: {const: set, description: Sets a variable.}
        variable: {<<: *text, maxLength: 1024, description: "The agent's own `var.NAME`, or a shared `global.NAME`."}
        value: {<<: *formula, description: The new value.}
    EmitNode:
      <<: *closed
      required: [do, event]
      properties:
        <<: *node
        do: {const: emit, description: Sends the game a `custom` event.}
        event: {<<: *name, description: The event's `name`.}
        amount: {<<: *maybe-formula, description: The event's `amount`.}

    RulesNode: &composite
      <<: *closed
      required: [do, children]
      properties:
        <<: *parent
        do: {const: rules, description: "At each think, runs the first child that can start."}
    StatesNode:
      <<: *composite
      properties:
        <<: *parent
        do: {const: states, description: A state machine whose states are its children. It starts in the first child.}
        any_state: {anyOf: *transitions, description: Transitions that are tested before those of the current state.}
        debounce:
          <<: *maybe-quantity
          default: 0
          description: After two transitions in quick succession, the machine takes at most one transition in this many seconds.
    SequenceNode:
      <<: *composite
      properties:
        <<: *parent
        do: {const: sequence, description: Runs its children in order until a child fails.}
        abort: &abort
          anyOf: [{type: string, enum: [none, self, lower_priority, both]}, *left-out]
          default: none
          description: Tests this node's `check` children again while this node runs (`self`), while a later sibling runs (`lower_priority`), or both.
    SelectorNode:
      <<: *composite
      properties:
        <<: *parent
        do: {const: selector, description: Runs its children in order until a child succeeds.}
        abort: *abort
    ParallelNode:
      <<: *composite
      properties: {<<: *parent, do: {const: parallel, description: "Runs all its children, and ends when the first child in the list ends."}}
    UtilityNode:
      <<: *composite
      properties:
        <<: *parent
        do: {const: utility, description: "At each think, runs the child with the highest `score`."}
        stickiness: {<<: *maybe-quantity, default: 0, description: Added to the score of the child that is running.}
    RandomNode:
      <<: *composite
      properties: {<<: *parent, do: {const: random, description: "Runs one child, chosen at random by `weight`."}}
    InvertNode:
      <<: *composite
      properties:
        <<: *decorator
        do: {const: invert, description: "Runs its child, and swaps success and failure."}
    SucceedNode:
      <<: *composite
      properties: {<<: *decorator, do: {const: succeed, description: "Runs its child, and succeeds however the child ends."}}
    RepeatNode:
      <<: *composite
      properties:
        <<: *decorator
        do: {const: repeat, description: "Runs its child repeatedly, and fails if the child fails."}
        count: {<<: *maybe-quantity, default: 0, description: "How many times; 0 is for ever."}

    # Paths, maps and encounters

    Path:
      <<: *closed
      description: A patrol path.
      required: [points]
      properties:
        $schema: *schema
        description: *notes
        points:
          type: array
          minItems: 1
          items: {$ref: "#/components/schemas/PathPoint"}
          description: The waypoints. With a single waypoint, the agent stands guard there.
        mode: &mode
          anyOf: [{type: string, enum: [loop, once, ping_pong, random]}, *left-out]
          default: loop
          description: The order in which the points are walked.
        start:
          anyOf: [{type: string, enum: [first, nearest, random]}, *left-out]
          default: first
          description: The point that an agent heads for at the start.
        arrive: {<<: *length, default: 0.5, description: The distance on the ground that counts as being at a point.}
        wait: {<<: *seconds, default: 0, description: Seconds to stand at each point.}
    PathPoint:
      <<: *closed
      properties:
        <<: *xyz
        wait: {<<: *seconds, description: "Seconds to stand here, in place of the path's `wait`."}
        facing: {<<: *maybe-vector, description: The direction that an agent faces while it waits here.}
    Map:
      <<: *closed
      description: A level. It has at most one of `bounds`, `grid`, `navmesh` and `level`; with none, the ground has no edge.
      required: [plane]
      properties:
        $schema: *schema
        description: *notes
        plane: {type: string, enum: [xy, xz], description: The plane of the ground. The third axis is height.}
        bounds:
          anyOf: [&outline {type: array, minItems: 3, items: *vector}, *left-out]
          description: The floor's outline, in either winding.
        grid: {anyOf: [{$ref: "#/components/schemas/Grid"}, *left-out], description: The floor as square cells.}
        navmesh: {anyOf: [{$ref: "#/components/schemas/Navmesh"}, *left-out], description: The floor as triangles.}
        level: {anyOf: [{$ref: "#/components/schemas/Level"}, *left-out], description: "A level's raw triangles, in which Prowl finds the floor."}
        up:
          anyOf: [{type: string, enum: [+y, -y, +z, -z]}, *left-out]
          description: In a side view, which way is up; by default `+y`. Only a map on the plane `xz` may have `+z` or `-z`.
        obstacles:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/Obstacle"}}, *left-out]
          description: Walls that stand on the floor.
        doors:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/Door"}}, *left-out]
          description: Walls that are there only while a request has their ids in `closed_doors`.
        links:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/Link"}}, *left-out]
          description: Jumps, ladders, teleporters and other ways between two places on the floor.
        areas:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/Area"}}, *left-out]
          description: Ground with its own cost or speed. Where areas overlap, the later one applies.
        markers:
          anyOf: [{type: array, maxItems: 100000, items: {$ref: "#/components/schemas/PlacedObject"}}, *left-out]
          description: Objects that are always there for a brain to pick, such as guard posts and hiding places.
    Grid:
      <<: *closed
      required: [rows]
      properties:
        rows:
          type: array
          minItems: 1
          maxItems: 4096
          items: {type: string, maxLength: 4096}
          description: Rows of equal length, in which `.` is floor, `#` is wall and `~` blocks walking but not sight or shots. `legend` names other characters.
        legend:
          anyOf:
            - type: object
              maxProperties: 255
              propertyNames: {minLength: 1, maxLength: 1, pattern: "^[^.#~]"}
              additionalProperties: {$ref: "#/components/schemas/LegendEntry"}
            - *left-out
          description: What the grid's own characters stand for.
        cell: {<<: *length, minimum: 0.0001, default: 1, description: The width of a cell.}
        origin: {<<: *maybe-vector, description: The corner where the first row and column start.}
    LegendEntry:
      <<: *closed
      properties:
        <<: *terrain
        see_through: {<<: *switch, default: false, description: "Makes the cells block walking but not sight or shots, as `~` does."}
        one_way: {<<: *switch, default: false, description: "Makes the cells one-way platforms, and not an area."}
    Navmesh:
      <<: *closed
      required: [vertices, indices]
      properties:
        vertices: &vertices {type: array, minItems: 1, items: *vector, description: The triangles' corners.}
        indices: &indices
          type: array
          minItems: 3
          items: {type: integer, minimum: 0}
          description: Three indices into `vertices` for each triangle, counted from 0.
        max_step: {<<: *length, default: 0.5, description: The largest height difference at which two edges are joined.}
    Level:
      <<: *closed
      required: [vertices, indices]
      properties:
        vertices: *vertices
        indices: *indices
        height: {<<: *length, minimum: 0.001, default: 2, description: A body's height.}
        radius: {<<: *length, default: 0.5, description: A body's radius.}
        climb: {<<: *length, default: 0.5, description: The highest step.}
        slope: {<<: *length, maximum: 85, default: 45, description: "The steepest floor, in degrees."}
        cell: {<<: *length, minimum: 0.001, description: "The width of a voxel; by default about a third of the radius."}
        drop_height: {<<: *length, default: 0, description: The highest ledge at which the bake makes a `drop` link; 0 makes none.}
        jump_distance: {<<: *length, default: 0, description: The widest gap at which the bake makes a `jump` link; 0 makes none.}
    Obstacle:
      <<: *closed
      required: [points]
      properties:
        points: {<<: *outline, description: "The obstacle's outline, in either winding."}
        see_through: &see-through {<<: *switch, default: false, description: Whether sight and shots pass through the obstacle.}
        one_way: &one-way
          <<: *switch
          default: false
          description: Makes a one-way platform, which blocks nothing. A platformer or a side-scroller stands on its top.
    Door:
      <<: *closed
      required: [id, points]
      properties:
        id: {<<: *name, description: The id that `closed_doors` refers to.}
        points: {<<: *outline, description: "The door's outline, in either winding."}
    Link:
      <<: *closed
      required: [id, from, to]
      properties:
        id: {<<: *name, description: Unique among links and doors. `closed_doors` closes the link by this id.}
        from: {<<: *vector, description: "One end, on the floor."}
        to: {<<: *vector, description: "The other end, on the floor."}
        kind: {<<: *maybe-name, description: "The game's word for the link, such as `jump`, `ladder` or `teleport`."}
        one_way: {<<: *switch, default: false, description: Whether the link leads only from `from` to `to`.}
        seconds: {<<: *seconds, description: "The time that a crossing takes; by default, the link's length at the agent's speed."}
        cost: {<<: *length, description: "What the link counts as to a route; by default, its length."}
    Area:
      <<: *closed
      required: [points]
      properties:
        points: {<<: *outline, description: "The area's outline, in either winding."}
        <<: *terrain
    Encounter:
      <<: *closed
      description: Which agents start where on a map.
      required: [map]
      properties:
        $schema: *schema
        description: *notes
        map: {<<: *name, description: A map's id.}
        groups:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/Group"}}, *left-out]
          description: The agents to place.
        targets: &targets
          anyOf: [{type: array, items: {$ref: "#/components/schemas/EncounterTarget"}}, *left-out]
          description: Players, and other bodies that Prowl does not decide for.
        objects:
          anyOf: &placed-objects [{type: array, maxItems: 10000, items: {$ref: "#/components/schemas/PlacedObject"}}, *left-out]
          description: The first snapshot's objects, such as levers.
        relations: &relations
          anyOf: [{type: array, maxItems: 10000, items: {$ref: "#/components/schemas/Relation"}}, *left-out]
          description: How teams stand to each other. Teams that are not listed are enemies, and a later entry wins.
        obstacles:
          anyOf: [{type: array, maxItems: 10000, items: {$ref: "#/components/schemas/PlacedObstacle"}}, *left-out]
          description: The first snapshot's obstacles, such as crates. No agent starts inside one.
        closed_doors: {<<: *maybe-names, description: The ids of the map's doors and links that are shut at the start.}
        locked_doors: {<<: *maybe-names, description: The ids of the closed doors that `opens_doors` does not open.}
    Group:
      <<: *closed
      required: [monster]
      properties:
        monster: {<<: *name, description: A monster's id.}
        count: {type: [integer, "null"], minimum: 0, maximum: 100000, default: 1, description: How many agents.}
        position: {<<: *maybe-vector, description: "The group's centre; by default, the origin."}
        spread: {<<: *length, default: 0, description: "How far from `position` an agent may start, if there is room for them all."}
        path: {<<: *maybe-name, description: "A patrol path's id; by default, the monster's."}
        team: &team {<<: *maybe-name, default: monsters, description: "Bodies on different teams are enemies, unless `relations` says otherwise."}
        facing: {<<: *maybe-vector, description: "The direction that the agents face at the start; by default, +x."}
        max_hp: {<<: *amount, description: "Each agent's HP when unhurt; by default or with 0, the monster's."}
        tags: {<<: *tags, description: Words that `tagged()` tests for. The agents also have their monster's.}
        variables: {<<: *posted-variables, description: "The first values of each agent's own variables, `var.NAME`."}

    # Bundles

    Bundle:
      <<: *closed
      description: Many documents in one file.
      required: [bundle]
      properties:
        $schema: *schema
        bundle: {type: integer, const: 1, description: The version of this file's format.}
        <<: *lists
    MonsterItem: &item
      <<: *closed
      description: A document, given as exactly one of `document`, `lines` and `base64`.
      required: [id]
      properties:
        <<: *file
        document: {anyOf: [{$ref: "#/components/schemas/Monster"}, *left-out], description: The monster.}
      if: {properties: {lines: *left-out, base64: *left-out}}
      then: {required: [document], properties: {document: {type: object, minProperties: 1}}}
    PathItem:
      <<: *item
      properties:
        <<: *file
        document: {anyOf: [{$ref: "#/components/schemas/Path"}, *left-out], description: The patrol path.}
    EncounterItem:
      <<: *item
      properties:
        <<: *file
        document: {anyOf: [{$ref: "#/components/schemas/Encounter"}, *left-out], description: The encounter.}
        strict: {<<: *switch, default: true, description: "With false, an encounter that cannot spawn is stored, with a warning."}
    MapItem:
      <<: *item
      properties:
        <<: *file
        document: {anyOf: [{$ref: "#/components/schemas/Map"}, *left-out], description: The map.}
        format: {anyOf: [*format, *left-out], description: The format of a file that is not JSON.}
        parameters:
          anyOf: [{$ref: "#/components/schemas/UploadParameters"}, *left-out]
          description: With `format`, the query parameters of the file's upload.
        strict: {<<: *switch, default: false, description: "Whether to refuse a Tiled map whose walls are unclear, as an upload does."}
    UploadParameters:
      <<: *closed
      properties:
        plane: {anyOf: [{type: string, enum: [xy, xz]}, *left-out], description: The plane of the ground.}
        scale: &digits
          anyOf: [{type: string, pattern: "^[0-9.eE+-]+$"}, *left-out]
          description: The query parameter's number, as text.
        walls: {<<: *maybe-text, description: "For `tiled`, a comma-separated list of the layers that are walls."}
        shapes: {<<: *maybe-text, description: "For `tiled`, the layers whose tiles' collision shapes are walls, or `*`."}
        axes: {<<: *maybe-text, description: "Which of the file's axes are the game's x, y and z."}
        max_step: *digits
        height: *digits
        radius: *digits
        climb: *digits
        slope: *digits
        cell: *digits
        drop_height: *digits
        jump_distance: *digits
    MergePatch:
      type: object
      additionalProperties: true
      description: A merge patch (RFC 7396). Objects merge, `null` takes a field away, and a list is replaced whole.

    # Ticks and queries. `make generate` writes api/tick.proto and the clients' types from Snapshot, Reply and the
    # schemas that they refer to. It reads these keys:
    #   x-field-numbers  each field's number in protobuf. A new field takes the next number, and none is ever reused.
    #   x-message        the protobuf message, if its name is not the schema's. Only one of its schemas has the numbers.
    #   x-presence       on a number for which 0 differs from leaving the field out

    Snapshot:
      <<: *closed
      description: The world at the start of a tick.
      required: [map, dt]
      x-field-numbers: {map: 1, dt: 2, seed: 3, paused: 4, agents: 5, targets: 6, noises: 7, closed_doors: 8,
                        variables: 9, explain: 10, alarms: 11, projectiles: 12, obstacles: 13, locked_doors: 14,
                        objects: 15, relations: 16, effects: 17}
      properties: &snapshot
        map: {<<: *text, description: A map's id.}
        dt: {<<: *dt, type: number, description: The seconds that this tick decides.}
        seed: {<<: *seed, default: 0, description: Seeds every random choice. It can stay the same for a whole match.}
        paused: {<<: *switch, default: false, description: "Stops every agent, shot and timer."}
        explain: {<<: *switch, default: false, description: Adds a `trace` to each decision. This needs the read token.}
        agents:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/Agent"}}, *left-out]
          description: The bodies that Prowl decides for.
        targets:
          <<: *targets
          anyOf: [{type: array, items: {$ref: "#/components/schemas/Target"}}, *left-out]
        objects:
          anyOf: [{type: array, maxItems: 10000, items: {$ref: "#/components/schemas/TickObject"}}, *left-out]
          description: Things that a brain can pick, such as grenades and levers. Post them on every tick.
        relations: *relations
        noises:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/Noise"}}, *left-out]
          description: Sounds that are heard on this tick alone.
        obstacles:
          anyOf: [{type: array, maxItems: 10000, items: {$ref: "#/components/schemas/TickObstacle"}}, *left-out]
          description: Walls for this tick alone, such as towers and crates. Any may move on any tick.
        closed_doors: &closed-doors {<<: *maybe-names, description: The ids of the map's doors and links that are shut.}
        locked_doors: &locked-doors {<<: *maybe-names, description: The ids of the closed doors that `opens_doors` does not open.}
        alarms:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/Alarm"}}, *left-out]
          description: The last reply's alarms, and any of the game's own.
        projectiles:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/Projectile"}}, *left-out]
          description: The last reply's shots, and any of the game's own.
        effects:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/Effect"}}, *left-out]
          description: The last reply's effects, less any that the game dispels, and then any of the game's own.
        variables: &variables
          anyOf: [{type: array, items: {$ref: "#/components/schemas/Variable"}}, *left-out]
          description: The last reply's variables, which every brain reads as `global.NAME`.
    Target:
      <<: *closed
      description: A body that the game moves, such as a player.
      required: [id, position]
      x-field-numbers: {id: 1, position: 2, hp: 3, max_hp: 4, team: 5, hidden: 6, velocity: 7, noise: 8, radius: 9,
                        height: 10, tags: 11, visibility: 12, facing: 13, variables: 14}
      properties: &target-fields
        <<: *body
        max_hp: {<<: *number, minimum: 0, description: The target's HP when unhurt. 0 counts as left out.}
        team: {<<: *team, default: players}
        velocity: {<<: *maybe-tick-vector, description: "Units a second, used to test shots against the moving target; by default, an estimate."}
        radius: {<<: *radius, default: 0.5, description: The target's radius. 0 counts as left out.}
        height:
          <<: *length
          description: The target's height above its position; by default or with 0, 2 or the target's width if that is more.
        tags: {<<: *tags, description: Words that `tagged()` tests for.}
        facing: {<<: *maybe-tick-vector, description: "The direction that the target faces, for `follow` and `off_facing()`."}
        variables: {<<: *posted-variables, description: Numbers that a brain reads as `target.var.NAME`. Post them on every tick.}
    EncounterTarget:
      <<: *closed
      required: [id, position]
      properties:
        <<: *target-fields
        position: {<<: *vector, description: The target's position.}
        velocity: {<<: *maybe-vector, description: "Units a second, used to test shots against the moving target; by default, an estimate."}
        facing: {<<: *maybe-vector, description: "The direction that the target faces, for `follow` and `off_facing()`."}
    Agent:
      <<: *closed
      description: A body that Prowl decides for.
      required: [id, monster, position]
      x-field-numbers: {id: 1, position: 2, hp: 3, max_hp: 4, team: 5, hidden: 6, velocity: 7, noise: 8, monster: 9,
                        memory: 10, facing: 11, path: 12, target: 13, hits: 14, variables: 15, task_result: 16,
                        height: 17, tags: 18, visibility: 19}
      properties:
        <<: *body
        monster: {<<: *text, description: A monster's id.}
        memory: {<<: *memory, description: The `memory` of the agent's last decision. A new agent has none.}
        max_hp: {<<: *number, minimum: 0, description: "The agent's HP when unhurt; by default or with 0, the monster's."}
        height: {<<: *length, description: "The agent's height above its position; by default or with 0, the monster's."}
        team: *team
        tags: {<<: *tags, description: Words that `tagged()` tests for. The agent also has its monster's.}
        facing: {<<: *maybe-tick-vector, description: "A direction; by default or if zero, the agent's last facing, or else +x."}
        velocity: {<<: *maybe-tick-vector, description: "Units a second, for other agents to avoid by; by default, the agent's last velocity."}
        path: {<<: *maybe-text, description: "A patrol path's id; by default, the monster's."}
        target: {<<: *maybe-name, description: The id of a target that the brain cannot drop or change. The agent always knows where that target is.}
        hits:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/Hit"}}, *left-out]
          description: The damage that the agent has taken since the last tick.
        variables: {<<: *variables, description: "New values for the agent's own variables, `var.NAME`."}
        task_result:
          anyOf: [{type: string, enum: [success, failure]}, *left-out]
          description: Ends the `perform` that is running. Post it once.
    Hit:
      <<: *closed
      description: Damage that an agent has taken.
      x-field-numbers: {source: 1, amount: 2, position: 3}
      properties:
        source: {<<: *maybe-name, description: The id of the attacker.}
        amount: {<<: *number, default: 0, description: The HP lost.}
        position:
          <<: *maybe-tick-vector
          description: Where the attack came from; by default the attacker's position, unless the attacker is hidden.
    Noise:
      <<: *closed
      description: A sound that is heard on one tick.
      required: [position]
      x-field-numbers: {position: 1, loudness: 2}
      properties:
        position: {<<: *tick-vector, description: Where the noise is made.}
        loudness: {<<: *amount, default: 1, x-presence: true, description: Multiplies how far the noise is heard; 1 is footsteps.}
    TickObject:
      <<: *closed
      description: A thing that a brain can pick, such as a grenade or a lever. It blocks nothing.
      required: [id, position]
      x-message: WorldObject
      x-field-numbers: {id: 1, position: 2, facing: 3, tags: 4, variables: 5}
      properties: &object-fields
        id: {<<: *name, description: Unique in its list.}
        position: {<<: *tick-vector, description: The object's position.}
        facing: {<<: *maybe-tick-vector, description: The direction that an agent faces while it waits there.}
        tags: {<<: *tags, description: Words that `tagged()` tests for.}
        variables: {<<: *posted-variables, description: Numbers that a brain reads as `it.var.NAME`.}
    PlacedObject:
      <<: *closed
      description: A thing that a brain can pick, such as a lever or a guard post. It blocks nothing.
      required: [id, position]
      properties:
        <<: *object-fields
        position: {<<: *vector, description: The object's position.}
        facing: {<<: *maybe-vector, description: The direction that an agent faces while it waits there.}
    Relation:
      <<: *closed
      description: How two teams stand to each other, both ways.
      required: [teams, stance]
      x-field-numbers: {teams: 1, stance: 2}
      properties:
        teams: {type: array, minItems: 2, maxItems: 2, items: *name, description: Two different teams.}
        stance:
          type: string
          enum: [ally, neutral, enemy]
          description: A neutral is left alone, and takes an attacker for an enemy while the threat lasts.
    Effect:
      <<: *closed
      description: A status effect on a body, such as a stun, a slow, a shield or a poison.
      required: [name, target, seconds]
      x-field-numbers: {name: 1, target: 2, source: 3, seconds: 4, speed: 5, damage_dealt: 6, damage_taken: 7,
                        hp_per_second: 8, stun: 9, taunt: 10}
      properties:
        <<: *effect
        target: {<<: *name, description: The id of the body that has the effect. An effect on an unknown body is dropped.}
        source: {<<: *maybe-name, description: The id of the body that caused the effect.}
    PayloadEffect:
      <<: *closed
      description: An effect that an attack puts on each body that it lands on.
      required: [name, seconds]
      x-field-numbers: {name: 1, seconds: 2, speed: 3, damage_dealt: 4, damage_taken: 5, hp_per_second: 6, stun: 7,
                        taunt: 8}
      properties:
        <<: *effect
        seconds: {<<: *seconds, type: number, x-presence: true, description: How long the effect lasts.}
    TickObstacle:
      <<: *closed
      description: A wall that lasts for one request. It has either `points`, or a `position` and a `radius`.
      x-message: Obstacle
      x-field-numbers: {points: 1, position: 2, radius: 3, see_through: 4, one_way: 5, id: 6}
      properties: &obstacle-fields
        id: {<<: *maybe-name, description: "The game's own name for the obstacle, which a tick ignores."}
        points:
          anyOf: [{type: array, minItems: 3, maxItems: 256, items: *tick-vector}, *left-out]
          description: A polygon's outline, in either winding.
        position: {<<: *maybe-tick-vector, description: A circle's centre.}
        radius: {<<: *radius, default: 0, description: A circle's radius. 0 counts as left out.}
        see_through: *see-through
        one_way: *one-way
      if: &is-circle {required: [radius], properties: {radius: {type: number, exclusiveMinimum: 0}}}
      then: &has-centre {required: [position], properties: {position: {type: object}}}
    PlacedObstacle:
      <<: *closed
      description: A wall that is no part of the map. It has either `points`, or a `position` and a `radius`.
      properties: &placed-obstacle-fields
        <<: *obstacle-fields
        points:
          anyOf: [{<<: *outline, maxItems: 256}, *left-out]
          description: A polygon's outline, in either winding.
        position: {<<: *maybe-vector, description: A circle's centre.}
      if: *is-circle
      then: *has-centre
    Alarm:
      <<: *closed
      description: Alerts a team to a position.
      required: [position]
      x-field-numbers: {team: 1, target: 2, position: 3, radius: 4, age: 5, memory: 6}
      properties:
        position: {<<: *tick-vector, description: The position that the alarm reports.}
        team: {<<: *team, description: The team that is alerted.}
        target: {<<: *maybe-name, description: The id of the body that the alarm is about. The alarm ends when that body dies or leaves.}
        radius: {<<: *amount, default: 0, description: How far the alarm reaches from `position`; 0 is the whole map.}
        age: {<<: *seconds, default: 0, description: Seconds since the alarm was raised. 0 raises it again.}
        memory: &carried {<<: *memory, description: The `memory` that the last reply gave this item.}
    Projectile:
      <<: *closed
      description: A shot that Prowl flies.
      required: [position]
      x-field-numbers: {id: 1, source: 2, team: 3, position: 4, velocity: 5, damage: 6, splash: 7, falloff: 8, life: 9,
                        memory: 10, through_walls: 11, heal: 12, affects: 13, effects: 14, lands_at: 15}
      properties:
        id: {<<: *maybe-name, description: The shot's id in events.}
        source: {<<: *maybe-name, description: "The id of the shooter, whom the shot never hits."}
        team: {<<: *maybe-name, description: "The team that the shot spares; by default, the shooter's."}
        position: {<<: *tick-vector, description: The shot's position.}
        velocity: {<<: *maybe-tick-vector, description: Units a second.}
        damage: {<<: *amount, default: 0, description: The HP taken from each body that is hit.}
        heal: {<<: *amount, default: 0, description: The HP given to each body that is hit.}
        affects:
          <<: *affects
          description: Whom the shot hits; by default `allies` if it heals and does no damage, and else `enemies`.
        effects: &payload-effects
          anyOf: [{type: array, maxItems: 8, items: {$ref: "#/components/schemas/PayloadEffect"}}, *left-out]
          description: The effects that are put on each body that is hit.
        lands_at:
          <<: *maybe-tick-vector
          description: Only for a lob, which arcs over bodies and bursts here when its `life` ends.
        splash: {<<: *length, default: 0, description: The radius of the splash damage.}
        falloff: *falloff
        life: {<<: *seconds, default: 5, x-presence: true, description: Seconds of flight that are left.}
        through_walls: {<<: *switch, default: false, description: Whether the shot and its splash pass through walls.}
        memory: *carried
    Variable:
      <<: *closed
      description: A named number that a brain's expressions can read.
      required: [name]
      x-field-numbers: {name: 1, value: 2}
      properties:
        name: {<<: *name, description: "The variable's name, with no `var.` or `global.` before it."}
        value: {<<: *number, default: 0, description: The variable's value.}
    RouteQueries:
      <<: *closed
      properties:
        radius: {<<: *radius, default: 0, description: How far the routes keep from walls.}
        mode:
          anyOf: [{type: string, enum: [walk, fly]}, *left-out]
          default: walk
          description: With `fly`, the routes are a flyer's.
        costs: *costs
        forbid: *forbid
        opens_doors: {<<: *switch, default: false, description: Whether the routes go through closed doors that are not locked.}
        obstacles: &query-obstacles
          anyOf: &placed-obstacles [{type: array, maxItems: 10000, items: {$ref: "#/components/schemas/PlacedObstacle"}}, *left-out]
          description: Walls for this request alone.
        closed_doors: *closed-doors
        locked_doors: *locked-doors
        queries: &queries
          anyOf: [{type: array, items: {$ref: "#/components/schemas/Query"}}, *left-out]
          description: The pairs of points.
    SightQueries: {<<: *closed, properties: {obstacles: *query-obstacles, closed_doors: *closed-doors, queries: *queries}}
    Query:
      <<: *closed
      required: [from, to]
      properties: {from: {<<: *vector, description: The start.}, to: {<<: *vector, description: The end.}}
    SpawnRequest:
      <<: *closed
      properties: {seed: {<<: *seed, default: 0, description: The same seed gives the same places.}}

    # Simulations

    Simulation:
      <<: *closed
      description: A match to play, from either an `encounter` or a `snapshot`.
      properties:
        $schema: *schema
        encounter: {<<: *maybe-name, description: "An encounter's id, to spawn for each seed."}
        snapshot:
          anyOf: [{$ref: "#/components/schemas/SimulationStart"}, *left-out]
          description: A snapshot to continue from. Its `paused` is ignored.
        duration:
          <<: *number
          exclusiveMinimum: 0
          maximum: 86400
          default: 60
          description: Seconds to play, rounded up to whole ticks.
        dt: {<<: *dt, description: "Seconds in a tick; by default the snapshot's, or else 0.1."}
        seeds:
          anyOf: [{type: array, maxItems: 10000, items: {<<: *seed, type: integer}}, *left-out]
          description: One run is played for each seed; by default the snapshot's seed, or 1 for an encounter.
        scripts:
          anyOf: [{type: array, maxItems: 1000, items: {$ref: "#/components/schemas/Script"}}, *left-out]
          description: What the targets do. A target with no script stands still.
        changes:
          anyOf: [{type: array, maxItems: 10000, items: {$ref: "#/components/schemas/WorldChange"}}, *left-out]
          description: What the game does to the world and its bodies, and when.
        door_seconds: {<<: *seconds, default: 0, description: Seconds from an `open_door` event until a door that is not locked opens.}
        task_seconds: {<<: *seconds, default: 1, description: Seconds until a `perform` is told `success`.}
        runs: {<<: *switch, default: true, description: Whether the answer has each run beside the summary.}
        timeline: {<<: *switch, default: true, description: Whether each run lists its events and changes of state.}
        frames: {<<: *switch, default: false, description: Whether each run has its snapshots and replies.}
        frame_every:
          type: [integer, "null"]
          minimum: 1
          maximum: 5000000
          default: 1
          description: Ticks from one frame to the next.
        drafts:
          anyOf: [{$ref: "#/components/schemas/Drafts"}, *left-out]
          description: Documents to use in this request only. They replace stored documents that have the same ids.
      if: {properties: {snapshot: *left-out}}
      then: {required: [encounter], properties: {encounter: *text}}
      else:
        if: {properties: {dt: {type: "null"}}}
        then: {properties: {snapshot: {required: [dt], properties: {dt: {type: number}}}}}
    SimulationStart:
      <<: *closed
      required: [map]
      properties: {<<: *snapshot, dt: {<<: *dt, description: "Seconds in a tick, unless the simulation has a `dt`."}}
    Drafts:
      <<: *closed
      properties:
        <<: *lists
        $schema: *schema
        bundle: {type: [integer, "null"], minimum: 1, maximum: 1, description: Lets a whole bundle be the drafts.}
    Script:
      <<: *closed
      required: [target]
      properties:
        target: {<<: *name, description: The id of the target that follows this script.}
        path: {<<: *maybe-name, description: The id of a patrol path for the target to walk.}
        points:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/PathPoint"}}, *left-out]
          description: Waypoints for the target to walk, in place of `path`.
        mode: {<<: *mode, default: once, description: The order in which `points` are walked.}
        speed: {<<: *length, default: 3, description: Units a second.}
        noise: {<<: *amount, description: "The target's loudness while it moves; by default, its own `noise`."}
        movement:
          anyOf: [{$ref: "#/components/schemas/ScriptMovement"}, *left-out]
          description: How the target gets along its `path` or `points`, as in a monster's `movement`.
        attack:
          anyOf: [{$ref: "#/components/schemas/ScriptedAttack"}, *left-out]
          description: How the target attacks the nearest living enemy agent that no wall hides.
    ScriptMovement:
      <<: *closed
      properties:
        mode: *movement-mode
        altitude: {<<: *length, x-modes: [fly], description: "For `fly`, how far above the floor the target flies; by default, 2."}
        gravity: {<<: *length, x-modes: [platform], description: "For `platform`, the units a second that a fall gains in each second; by default, 30."}
        jump_height: {<<: *length, x-modes: [platform], description: "For `platform`, how high the target can jump; by default, 2."}
        jump_distance: {<<: *length, x-modes: [platform], description: "For `platform`, how far across the target can jump; by default, 4."}
        opens_doors: *opens-doors
        costs: *costs
        forbid: *forbid
      if: *is-platformer
      then: *has-gravity
    WorldChange:
      <<: *closed
      required: [time]
      properties:
        time: {<<: *seconds, type: number, description: The change is made before the first tick that starts at or after this time.}
        obstacles: {anyOf: *placed-obstacles, description: Obstacles to add. They take the place of any that have the same ids.}
        remove_obstacles: {<<: *maybe-names, description: The ids of the obstacles to remove.}
        open_doors: {<<: *maybe-names, description: The ids of the doors and links to take out of `closed_doors`.}
        close_doors: {<<: *maybe-names, description: The ids of the doors and links to put in `closed_doors`.}
        unlock_doors: {<<: *maybe-names, description: The ids of the doors to take out of `locked_doors`.}
        lock_doors: {<<: *maybe-names, description: The ids of the doors to put in `locked_doors`.}
        targets:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/TargetChange"}}, *left-out]
          description: Targets to move or alter at once.
        objects: {anyOf: *placed-objects, description: Objects to add. They take the place of any that have the same ids.}
        remove_objects: {<<: *maybe-names, description: The ids of the objects to remove.}
        effects:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/Effect"}}, *left-out]
          description: Effects to put on bodies.
        noises:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/PlacedNoise"}}, *left-out]
          description: Sounds that are heard on that tick.
        hits:
          anyOf: [{type: array, items: {$ref: "#/components/schemas/ScriptedHit"}}, *left-out]
          description: Damage that the game deals, to which the bodies' effects apply.
    TargetChange:
      <<: *closed
      description: New values for a target. A field that is left out stays as it is.
      required: [id]
      properties:
        id: {<<: *name, description: A target's id.}
        position: {<<: *maybe-vector, description: Where the target is put.}
        facing: {<<: *maybe-vector, description: The direction that the target faces.}
        visibility: {<<: *amount, description: Multiplies the distance at which the target is seen.}
        hidden: {<<: *switch, description: Whether the target cannot be seen.}
        hp: {<<: *number, description: The target's HP.}
        tags: {<<: *tags, description: "The target's tags. Here `[]` clears them."}
        variables: {<<: *posted-variables, description: "The target's variables. Here `[]` clears them."}
    PlacedNoise:
      <<: *closed
      required: [position]
      properties:
        position: {<<: *vector, description: Where the noise is made.}
        loudness: {<<: *amount, default: 1, description: Multiplies how far the noise is heard; 1 is footsteps.}
    ScriptedHit:
      <<: *closed
      required: [target, amount]
      properties:
        target: {<<: *name, description: The id of the body that is hurt.}
        source: {<<: *maybe-name, description: The id of the attacker.}
        amount: {<<: *amount, type: number, description: "The HP that the hit takes, before effects."}
    ScriptedAttack:
      <<: *closed
      required: [damage, range]
      properties:
        damage: {<<: *amount, type: number, description: HP that a blow takes.}
        range: {<<: *amount, type: number, exclusiveMinimum: 0, description: How far the attack reaches.}
        interval: {<<: *seconds, minimum: 0.01, default: 1, description: The fewest seconds between blows.}
        effects: {<<: *payload-effects, description: The effects that each blow puts on the agent.}

    # Replies. They may gain fields, so none is closed.

    FullVector:
      type: object
      required: [x, "y", z]
      x-message: Vector
      properties: {x: {type: number}, "y": {type: number}, z: {type: number}}
    Reply:
      type: object
      description: What a tick decided. Post its `alarms`, `projectiles`, `effects` and `variables` in the next snapshot.
      required: [revision, agents, events, alarms, projectiles, effects, variables, problems]
      x-field-numbers: {revision: 1, agents: 2, events: 3, alarms: 4, projectiles: 5, variables: 6, problems: 7, effects: 8}
      properties:
        revision: &seen {<<: *revision, description: The revision of the stored documents that were used.}
        agents: {type: array, items: {$ref: "#/components/schemas/Decision"}, description: In the request's order.}
        events: {type: array, items: {$ref: "#/components/schemas/Event"}, description: In order of source.}
        alarms: {type: array, items: {$ref: "#/components/schemas/CarriedAlarm"}}
        projectiles: {type: array, items: {$ref: "#/components/schemas/CarriedProjectile"}}
        effects: {type: array, items: {$ref: "#/components/schemas/CarriedEffect"}}
        variables: {type: array, items: {$ref: "#/components/schemas/CarriedVariable"}}
        problems: {type: array, items: {$ref: "#/components/schemas/TickProblem"}}
    Decision:
      type: object
      description: What an agent does in one tick.
      required: [id, action, state, target, position, velocity, speed, facing, turn, animation, memory]
      x-field-numbers: {id: 1, action: 2, state: 3, target: 4, position: 5, velocity: 6, speed: 7, via: 8, facing: 9,
                        aim: 10, turn: 11, animation: 12, memory: 13, skill: 14, phase: 15, phase_left: 16, task: 17,
                        trace: 18, max_hp: 19, link: 20, suspicion: 21, skill_position: 22, skill_radius: 23}
      properties:
        id: {type: string}
        action: &action
          type: string
          enum: [idle, wait, patrol, chase, investigate, return_home, move_to, wander, flee, keep_distance,
                 follow, face_target, use_skill, perform, stunned, dead]
          description: The `do` of the action that ran, or why none could.
        state: &state {type: string, description: "The names of the running nodes from the root down, joined by `/`."}
        target: {type: string, description: "The id of the agent's target, or empty."}
        position: {<<: *point, description: Where to be after `dt`.}
        via: {type: array, items: *point, description: "The corners to pass on the way to `position`, if there are any."}
        velocity: {<<: *point, description: The straight step divided by `dt`.}
        speed: {type: number, description: The distance walked divided by `dt`.}
        facing: {<<: *point, description: "The direction that the agent faces, as a unit vector."}
        aim: {<<: *point, description: "The turret's direction as a unit vector, if the agent has a turret."}
        turn: {type: number, description: Signed degrees from the posted facing to the direction that the agent wants to face.}
        animation: {type: string, description: "The running node's `animation`, or else `idle`, `move`, `attack` or `dead`."}
        skill: {type: string, description: The skill that is running.}
        phase: {type: string, enum: [windup, locked, active, recover], description: The running skill's phase after `dt`.}
        phase_left: {type: number, description: Seconds left in the skill's phase after `dt`.}
        skill_position: {<<: *point, description: "While an `area` skill runs, where it lands."}
        skill_radius: {type: number, description: "While an `area` skill runs, the radius in which it lands."}
        suspicion: {type: number, description: "How near the agent is to noticing an enemy, from 0 to 1. Left out at 0."}
        link: {$ref: "#/components/schemas/LinkProgress", description: "The link that the agent is crossing, if any."}
        task: {type: string, description: What the running `perform` asks of the game.}
        max_hp: {type: number, description: "The agent's full HP, unless its monster is unknown."}
        trace: {$ref: "#/components/schemas/Trace"}
        memory: &opaque {type: string, contentEncoding: base64url, description: Opaque. Post it back on the next tick.}
    LinkProgress:
      type: object
      description: A link that an agent is crossing, or a platformer's own jump, drop, fall or climb.
      required: [id, kind, progress]
      x-field-numbers: {id: 1, kind: 2, progress: 3}
      properties:
        id: {type: string, description: "The link's id, or empty for a platformer's own move."}
        kind: {type: string, description: "The link's `kind`. A platformer's own move is a `jump`, `drop`, `fall` or `ladder`."}
        progress: {type: number, description: "How much of the crossing is done after `dt`, from 0 to 1."}
    Event:
      type: object
      description: Something that happened in a tick.
      required: [type, source, position]
      x-field-numbers: {type: 1, source: 2, target: 3, name: 4, projectile: 5, amount: 6, position: 7, origin: 8}
      properties:
        type:
          type: string
          enum: [lost, spotted, custom, skill, fire, impact, damage, died, despawn, respawn, open_door, spawn, heal]
          description: What happened. A later release may add types.
        <<: *event
    CarriedAlarm:
      type: object
      required: [team, target, position, radius, age, memory]
      x-message: Alarm
      properties:
        team: {type: string}
        target: {type: string}
        position: *point
        radius: {type: number}
        age: {type: number}
        memory: *opaque
    CarriedProjectile:
      type: object
      required: [id, source, team, position, velocity, damage, splash, falloff, life, memory]
      x-message: Projectile
      properties:
        id: {type: string}
        source: {type: string}
        team: {type: string}
        position: *point
        velocity: *point
        damage: {type: number}
        splash: {type: number}
        falloff: {type: string, enum: ["", inverse]}
        life: {type: number}
        through_walls: {type: boolean, description: Only if true.}
        heal: {type: number, description: Only if the shot heals.}
        affects: {type: string, enum: [enemies, allies, all], description: Left out for a shot that hits enemies and does not heal.}
        effects: {type: array, items: {$ref: "#/components/schemas/CarriedPayloadEffect"}, description: Only if there are any.}
        lands_at: {<<: *point, description: Only for a lob.}
        memory: *opaque
    CarriedEffect:
      type: object
      required: [name, target, source, seconds, speed, damage_dealt, damage_taken, hp_per_second, stun, taunt]
      x-message: Effect
      properties: {<<: *carried-effect, target: {type: string}, source: {type: string}}
    CarriedPayloadEffect:
      type: object
      required: [name, seconds, speed, damage_dealt, damage_taken, hp_per_second, stun, taunt]
      x-message: PayloadEffect
      properties: *carried-effect
    CarriedVariable:
      type: object
      required: [name, value]
      x-message: Variable
      properties: {name: {type: string}, value: {type: number}}
    TickProblem:
      type: object
      description: Something wrong that did not fail the tick.
      required: [agent, pointer, code, detail]
      x-message: Problem
      x-field-numbers: {agent: 1, pointer: 2, code: 3, detail: 4}
      properties: &tick-problem
        agent: {type: string, description: "The agent's or target's id, or empty."}
        pointer: {type: string, description: A JSON pointer into the snapshot.}
        code:
          type: string
          enum: [unknown_monster, unknown_path, unknown_target, damaged_memory, full_memory, no_room, unknown_door,
                 out_of_world, summon_limit, effect_limit, projectile_limit]
          description: The kind of problem.
        detail: {type: string, description: "What is wrong, for people."}

    Trace:
      type: object
      description: Why an agent did what it did. A decision has a trace only with `explain`.
      required: [sensed, thought, steps, running]
      properties:
        sensed: {$ref: "#/components/schemas/Sensed"}
        thought: {type: boolean, description: Whether the agent thought on this tick.}
        why_not: {type: string, description: Why the agent did not think.}
        steps: {type: array, items: {$ref: "#/components/schemas/TraceStep"}, description: "The steps of the think, in order."}
        running: {type: array, items: {type: string}, description: "Pointers to the running nodes, parents first."}
        goal: {<<: *point, description: "The position that the agent walked toward, if any."}
        goal_cut_off: {type: boolean, description: "Only if true: no route reaches `goal`."}
        links: {type: array, items: {type: string}, description: "The ids of the next links on the route to `goal`, if any."}
        area: {type: string, description: "The kind of the area that the agent is in, if any."}
        waits_for: {type: string, description: "The id of the door or the link at which the agent is waiting, if any."}
        picks:
          type: array
          description: The picks that the agent holds after its think, if any.
          items:
            type: object
            required: [name, position, sensed]
            properties:
              name: {type: string}
              id: {type: string, description: Left out for a place.}
              position: *point
              sensed: {type: boolean, description: "If false, the position is where the body was last known."}
        claims:
          type: array
          description: The claims that the agent holds or waits for, if any.
          items:
            type: object
            required: [name, held]
            properties:
              name: {type: string}
              "on": {type: string, description: "The id of the body or the object that the tokens are counted for, if any."}
              held: {type: boolean}
        won:
          type: object
          description: The node that the decision reports.
          required: [node, state, do]
          properties: &traced
            node: {type: string, description: A JSON pointer into the monster.}
            state: {type: string, description: "The names of the nodes down to this one, joined by `/`."}
            do: {type: string, enum: *node-types}
    Sighting:
      type: object
      required: [id, position, distance]
      properties: &sighting {id: {type: string}, position: *point, distance: {type: number}}
    Sensed:
      type: object
      description: What the agent knew before it thought.
      required: [enemy_count, enemies, alarm]
      properties:
        enemy_count: {type: integer, description: How many enemies the agent sees.}
        enemies: {type: array, items: {$ref: "#/components/schemas/Sighting"}, description: The nearest 16 enemies in sight.}
        target:
          type: object
          description: The agent's target. The position is where the target was last seen, or where its last attack came from.
          required: [id, position, distance, visible]
          properties:
            <<: *sighting
            visible: {type: boolean}
        heard: {$ref: "#/components/schemas/Sighting", description: The noise that the agent heard.}
        clue:
          type: object
          description: The place that `investigate` would go to.
          required: [kind, position, age]
          properties:
            kind: {type: string, enum: [last_seen, noise, hit, alarm]}
            position: *point
            age: {type: number, description: Seconds.}
        alarm: {type: boolean, description: Whether an alarm of the agent's team reaches the agent.}
        suspicion: {type: number, description: "How near the agent is to noticing an enemy, from 0 to 1. Left out at 0."}
        effects: {type: array, items: {type: string}, description: "The names of the effects on the agent, if any."}
    TraceStep:
      type: object
      required: [node, state, do, step]
      properties:
        <<: *traced
        step:
          type: string
          enum: [when, score, weight, transition, cannot_start, started, continues, holds, succeeded, failed, cut_short,
                 pick]
        detail: {type: string, description: "Why the node could not start or was interrupted, which transition this is, or the pick's name."}
        candidate_count: {type: integer, description: "For `pick`, how many candidates there were."}
        candidates:
          type: array
          description: For `pick`, up to 256 candidates, if there were any. The winner is first, and the rest follow by score.
          items: {$ref: "#/components/schemas/Candidate"}
        expression: {type: string, description: The expression that was evaluated.}
        value: {$ref: "#/components/schemas/TraceValue"}
        values:
          type: array
          description: Each name that the expression read.
          items:
            type: object
            required: [name, value]
            properties: {name: {type: string}, value: {$ref: "#/components/schemas/TraceValue"}}
    Candidate:
      type: object
      required: [position]
      properties:
        id: {type: string, description: Left out for a place.}
        position: *point
        score: {$ref: "#/components/schemas/TraceValue", description: Left out if the score was not worked out.}
        passed_over:
          type: string
          enum: [score, where, taken]
          description: The candidate had a lower score, did not meet `where`, or is held by an ally. Left out for the winner.
    TraceValue: {oneOf: [{type: number}, {type: boolean}, {type: string, enum: [infinity, -infinity]}]}

    RouteAnswers:
      type: object
      required: [routes]
      properties: {routes: {type: array, items: {$ref: "#/components/schemas/Route"}}}
    Route:
      type: object
      required: [status, length, points]
      properties:
        status: {type: string, enum: [complete, partial], description: A partial route ends as near to the goal as possible.}
        length: {type: number, description: Measured on the ground.}
        points: {type: array, items: *point, description: "The start, the corners and the end."}
        cost: {type: number, description: "The length with the costs of areas and links, if that differs from `length`."}
        links: {type: array, items: {type: string}, description: "The ids of the links that the route crosses, in order, if any."}
    SightAnswers: {type: object, required: [visible], properties: {visible: {type: array, items: {type: boolean}}}}
    FirstSnapshot:
      type: object
      description: A snapshot of an encounter's start.
      required: [map, dt, seed, agents, targets]
      properties:
        map: {type: string}
        dt: {type: number}
        seed: {type: integer}
        agents: {type: array, items: {$ref: "#/components/schemas/SpawnedAgent"}}
        targets: {type: array, items: {$ref: "#/components/schemas/SpawnedTarget"}}
        obstacles: {type: array, items: {$ref: "#/components/schemas/SpawnedObstacle"}}
        objects: {type: array, items: {$ref: "#/components/schemas/ListedObject"}}
        relations: {type: array, items: {$ref: "#/components/schemas/Relation"}}
        closed_doors: {type: array, items: {type: string}}
        locked_doors: {type: array, items: {type: string}}
    ListedObject:
      type: object
      required: [id, position]
      properties:
        id: {type: string}
        position: *point
        <<: &traits
          facing: *point
          tags: {type: array, items: {type: string}}
          variables: {type: array, items: {$ref: "#/components/schemas/CarriedVariable"}}
    SpawnedObstacle:
      type: object
      properties:
        id: {type: string}
        points: {type: array, items: *point}
        position: *point
        radius: {type: number}
        see_through: {type: boolean}
        one_way: {type: boolean}
    SpawnedAgent:
      type: object
      required: [id, monster, position, hp]
      properties:
        <<: [*placed, *traits]
        max_hp: {type: number}
        monster: {type: string}
        path: {type: string}
    SpawnedTarget:
      type: object
      required: [id, position]
      properties:
        <<: [*placed, *traits]
        visibility: {type: number}
        max_hp: {type: number}
        radius: {type: number}
        height: {type: number}
        noise: {type: number}
        velocity: *point
        hidden: {type: boolean}

    SimulationResult:
      type: object
      description: The result of a simulation. Times are seconds from the start.
      required: [revision, dt, duration, summary, runs]
      properties:
        revision: *seen
        dt: {type: number}
        duration: {type: number, description: The seconds that were played.}
        summary: {$ref: "#/components/schemas/Summary"}
        runs: {type: array, items: {$ref: "#/components/schemas/Run"}, description: "A run for each seed, if `runs` was true."}
    Run:
      type: object
      description: One match. The figures are for all its agents together.
      required: [seed, damage_dealt, damage_taken, healing_done, healing_taken, kills, deaths, links_crossed, agents, targets, problems]
      properties:
        seed: {type: integer}
        <<: *agent-figures
        agents: {type: array, items: {$ref: "#/components/schemas/AgentOutcome"}}
        targets: {type: array, items: {$ref: "#/components/schemas/TargetOutcome"}}
        problems: {type: array, items: {$ref: "#/components/schemas/RunProblem"}}
        timeline: {type: array, items: {$ref: "#/components/schemas/TimelineEntry"}, description: In order of time.}
        frames: {type: array, items: {$ref: "#/components/schemas/Frame"}}
    AgentOutcome:
      type: object
      description: An agent at the end of the run.
      required: [id, monster, team, position, damage_dealt, damage_taken, healing_done, healing_taken, kills, deaths, links_crossed, states]
      properties:
        <<: [*placed, *agent-figures]
        monster: {type: string}
        states: &states {type: array, items: {$ref: "#/components/schemas/StateTime"}, description: Longest first.}
    TargetOutcome:
      type: object
      description: A target at the end of the run.
      required: [id, team, position, damage_dealt, damage_taken, healing_done, healing_taken, kills, deaths, links_crossed]
      properties: {<<: [*placed, *figures]}
    StateTime:
      type: object
      required: [state, seconds, share]
      properties:
        state: {type: string, description: "A decision's `state`, or its `action` if the state is empty."}
        seconds: {type: number, description: "In a summary, the mean for one agent."}
        share: {type: number, description: "The fraction of the whole time, from 0 to 1."}
    RunProblem:
      type: object
      description: The first occurrence of a tick's problem, or a problem with a script.
      required: [time, agent, pointer, code, detail]
      properties:
        <<: *tick-problem
        time: {type: number}
        code: {type: string, description: "A tick's code, or `unreachable`."}
    TimelineEntry:
      type: object
      description: An event; with the type `state`, a change in an agent's state or action; or with `link`, the start of a crossing.
      required: [time, tick, type, source, position]
      properties:
        <<: [*moment, *event]
        type: {type: string, enum: [lost, spotted, custom, skill, fire, impact, damage, died, despawn, respawn, open_door, spawn, heal, state, link]}
        kind: {type: string, description: "With the type `link`, the link's kind. `name` is then its id."}
        state: *state
        action: *action
    Frame:
      type: object
      description: One tick's snapshot and reply.
      required: [time, tick, snapshot, reply]
      properties:
        <<: *moment
        snapshot: {$ref: "#/components/schemas/Snapshot"}
        reply: {$ref: "#/components/schemas/Reply"}
    Summary:
      type: object
      description: The runs' figures together.
      required: [runs, monsters, targets, time_to_first_sighting, time_to_first_hit, time_to_kill, time_to_death,
                 damage_dealt, damage_taken, healing_done, healing_taken, kills, deaths, links_crossed]
      properties:
        runs: {type: integer}
        <<: *spreads
        monsters: {type: array, items: {$ref: "#/components/schemas/MonsterSummary"}}
        targets: {type: array, items: {$ref: "#/components/schemas/TargetSummary"}}
    MonsterSummary:
      type: object
      description: Figures over every agent of one monster and team, in every run.
      required: [monster, team, count, states, time_to_first_sighting, time_to_first_hit, time_to_kill, time_to_death,
                 damage_dealt, damage_taken, healing_done, healing_taken, kills, deaths, links_crossed]
      properties:
        monster: {type: string}
        team: {type: string}
        count: {type: number, description: "The mean number of these agents in a run, with those that were summoned."}
        <<: *spreads
        states: *states
    TargetSummary:
      type: object
      description: Figures for one target over every run.
      required: [id, time_to_first_sighting, time_to_first_hit, time_to_kill, time_to_death, damage_dealt,
                 damage_taken, healing_done, healing_taken, kills, deaths, links_crossed]
      properties: {id: {type: string}, <<: *spreads}
    Spread:
      type: object
      description: How a figure varied. With a `count` of 0, the rest are left out.
      required: [count]
      properties:
        count: {type: integer, description: "How many values there were; for a time, how often it happened."}
        mean: {type: number}
        median: {type: number}
        min: {type: number}
        max: {type: number}

    Edit:
      type: object
      required: [id, revision]
      properties:
        <<: *stored
        revision: {<<: *revision, description: "The new revision. In a dry run, the current revision, or 0 if the document does not exist."}
        dry_run: &dry {type: boolean, description: True if nothing was stored.}
        summary: {$ref: "#/components/schemas/MapSummary"}
        warnings: &warnings
          type: array
          description: Only if the edit leaves encounters that cannot spawn; up to 20 of them.
          items: {$ref: "#/components/schemas/Warning"}
    Warning:
      type: object
      required: [encounter, pointer, code, detail]
      properties:
        encounter: {type: string, description: The encounter's id.}
        pointer: {type: string, description: A JSON pointer into the encounter.}
        code: {type: string, description: The code with which a spawn is refused.}
        detail: {type: string}
    MapSummary:
      type: object
      description: Figures about the mesh that was baked from a map.
      required: [plane, origin, size, endless, islands, doors, links, areas, markers, layers]
      properties:
        plane: {type: string, enum: [xy, xz]}
        origin: {<<: *point, description: The low corner of the map's bounding box.}
        size: {<<: *point, description: The size of the bounding box.}
        endless: {type: boolean, description: True if the ground has no edge.}
        walkable_area: {type: number, description: "The floor's area, seen from above. Left out for an endless map."}
        islands: {type: integer, description: "The number of separate parts of the floor, with every door open."}
        doors: {type: integer}
        links: {type: integer}
        areas: {type: integer}
        markers: {type: integer}
        cell: {type: number, description: "For `level-obj`, the width of the voxels that the map was baked with."}
        layers: {type: array, items: {type: string}, description: The first 100 Tiled layers or Godot regions that were used.}
    Mesh:
      type: object
      required: [id, revision, summary, floor, islands, see_through, walls, doors, links, areas, markers, one_way, up]
      properties:
        id: {type: string}
        revision: *revision
        summary: {$ref: "#/components/schemas/MapSummary"}
        floor:
          type: object
          required: [vertices, indices]
          properties: &triangles
            vertices: {type: array, items: *point}
            indices: {type: array, items: {type: integer}, description: Three indices into `vertices` for each triangle.}
        islands: {type: array, items: {type: integer}, description: "For each triangle of the floor, its island, from 0."}
        see_through: {type: object, required: [vertices, indices], properties: *triangles, description: The areas that block walking but not sight.}
        walls: {type: array, items: {$ref: "#/components/schemas/MeshWall"}}
        doors: {type: array, items: {$ref: "#/components/schemas/MeshDoor"}}
        links: {type: array, items: {$ref: "#/components/schemas/MeshLink"}}
        areas: {type: array, items: {$ref: "#/components/schemas/MeshArea"}}
        markers: {type: array, items: {$ref: "#/components/schemas/ListedObject"}}
        one_way:
          type: array
          description: The outlines of the one-way platforms.
          items: {type: object, required: [points], properties: {points: {type: array, items: *point}}}
        up: {type: string, enum: [+y, -y, +z, -z], description: "In a side view, which way is up."}
    MeshLink:
      type: object
      required: [id, kind, from, to, one_way]
      properties:
        id: {type: string}
        kind: {type: string}
        from: *point
        to: *point
        one_way: {type: boolean}
        seconds: {type: number, description: Only if the link has its own.}
        cost: {type: number, description: Only if the link has its own.}
    MeshArea:
      type: object
      required: [kind, cost, speed, vertices, indices]
      properties: {<<: *triangles, kind: {type: string}, cost: {type: number}, speed: {type: number}}
    MeshWall:
      type: object
      required: [from, to, see_through]
      properties: {from: *point, to: *point, see_through: {type: boolean, description: True if the wall blocks walking but not sight.}}
    MeshDoor:
      type: object
      required: [id, vertices, indices]
      properties: {<<: *triangles, id: {type: string}}
    BundleEdit:
      type: object
      required: [revision, changes]
      properties:
        revision: {<<: *revision, description: The store's revision now.}
        changes: {type: array, items: {$ref: "#/components/schemas/Change"}}
        dry_run: *dry
        warnings: *warnings
    Purge:
      type: object
      required: [revision, oldest_revision, purged]
      properties:
        revision: {<<: *revision, description: The store's revision.}
        oldest_revision: {<<: *revision, description: The oldest revision that can still be fetched.}
        purged: {type: integer, minimum: 0, description: How many old versions of documents were deleted.}
        dry_run: *dry
    Change:
      type: object
      required: [kind, id, change]
      properties:
        kind: {type: string, enum: [maps, paths, monsters, encounters]}
        id: {type: string}
        change: {type: string, enum: [created, updated, deleted]}
        summary: {$ref: "#/components/schemas/MapSummary", description: Only for a map that is an uploaded file.}
    DocumentPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/DocumentEntry"}}
        next: &next {type: string, description: "The path and query of the next page, or empty on the last."}
    DocumentEntry:
      type: object
      required: [id, revision, time]
      properties: &entry
        <<: *stored
        revision: {<<: *revision, description: The revision of the edit that stored this version.}
        time: {type: string, format: date-time, description: "The time of that edit, in UTC."}
    HistoryPage:
      type: object
      required: [items, next]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/HistoryEntry"}}, next: *next}
    HistoryEntry:
      type: object
      required: [id, revision, time, deleted]
      properties:
        <<: *entry
        deleted: {type: boolean, description: Whether this edit deleted the document.}
        note: {type: string, description: "Why the revision exists, if Prowl made it to upgrade a preset."}
    Manifest:
      type: object
      required: [store, revision, oldest_revision, deleted, gaps, maps, paths, monsters, encounters]
      properties:
        store: {type: string, description: The store's unique id. Its backups and replicas have the same id.}
        revision: *revision
        oldest_revision: {<<: *revision, description: The oldest revision that this server can serve.}
        deleted:
          type: array
          description: The documents whose last edit is a delete, as `kind/id`. A replica lists none.
          items: {type: string}
        gaps:
          type: array
          description: The ranges of revisions that the store skipped when it was restored from a copy.
          items: {type: object, required: [first, last], properties: {first: *revision, last: *revision}}
        maps: &listed {type: array, items: {$ref: "#/components/schemas/DocumentEntry"}}
        paths: *listed
        monsters: *listed
        encounters: *listed
    Health: {type: object, required: [status], properties: {status: {type: string, const: ok}}}
    Problem:
      type: object
      description: An error response, in the format of RFC 9457.
      required: [type, title, status, detail, errors]
      properties:
        type: {type: string}
        title: {type: string, description: The status in words.}
        status: {type: integer}
        detail: {type: string, description: "The first fault, and how many more there are."}
        errors: {type: array, items: {$ref: "#/components/schemas/Fault"}, description: The first 100 faults.}
    Fault:
      type: object
      required: [pointer, code, detail]
      properties:
        pointer: {type: string, description: "A JSON pointer into the body, or empty."}
        code: {type: string, description: "The kind of fault, such as `unknown_field`, `out_of_range` or `limit`."}
        detail: {type: string, description: "What is wrong, for people."}
        line: {type: integer, description: "For a fault in text, counted from 1."}
        column: {type: integer, description: "For a fault in text, counted from 1."}
