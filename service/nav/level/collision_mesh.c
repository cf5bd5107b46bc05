#include "service/nav/level/collision_mesh.h"

#include "service/nav/level/bvh.h"

// Every ray is lifted by this share of a body's height: more than an export's rounding, but too little to
// notice.
#define RAY_LIFT 5e-4

// This is well above the rounding of a position in a reply.
#define END_TOLERANCE (10 * TOLERANCE)

typedef struct {
    double xyz[3]; // the ground's two axes, then height
} Double3;

struct CollisionMesh {
    const Double3 *vertices;
    const int (*triangles)[3]; // in the order of the BVH's leaves
    const BvhNode *nodes;
    BuildSettings build;
    double lift;
    PrismSet prisms[PRISM_ROLES];
    bool has_solid_prisms;
    const bool *is_door_closed; // NULL if no door is
};

// The ray covers from + t * run, for t from `near` to `far`.
typedef struct {
    Double3 from, run, inverse;
    double near, far;
} Ray;

static Double3 double3_of(Point point) {
    return (Double3){{point.at.x, point.at.y, point.height}};
}

static inline Double3 minus(Double3 a, Double3 b) {
    return (Double3){{a.xyz[0] - b.xyz[0], a.xyz[1] - b.xyz[1], a.xyz[2] - b.xyz[2]}};
}

// Swapping `b` and `c` negates the result exactly. So two triangles agree on which side of their shared edge
// a ray passes, and the test is watertight.
static inline double triple_product(Double3 a, Double3 b, Double3 c) {
    return a.xyz[0] * (b.xyz[1] * c.xyz[2] - b.xyz[2] * c.xyz[1]) +
           a.xyz[1] * (b.xyz[2] * c.xyz[0] - b.xyz[0] * c.xyz[2]) +
           a.xyz[2] * (b.xyz[0] * c.xyz[1] - b.xyz[1] * c.xyz[0]);
}

const CollisionMesh *collision_mesh_new(Work *work, Arena *arena, const RawLevel *level) {
    int count = level->index_count / 3;
    Double3 *vertices = NEW_IN(work, arena, Double3, level->vertex_count);
    for (int i = 0; i < level->vertex_count; i++)
        vertices[i] = double3_of(level->vertices[i]);
    Aabb *aabbs = NEW(work, Aabb, count);
    for (int i = 0; i < count; i++) {
        aabbs[i] = EMPTY_AABB;
        for (const int *index = &level->indices[3 * i]; index < &level->indices[3 * i + 3]; index++)
            aabb_add(&aabbs[i], vertices[*index].xyz, vertices[*index].xyz);
        for (int axis = 0; axis < 3; axis++) {
            aabbs[i].low[axis] -= TOLERANCE;
            aabbs[i].high[axis] += TOLERANCE;
        }
    }
    Bvh tree = bvh_build(work, arena, aabbs, count);
    int *indices = NEW_IN(work, arena, int, 3 * count);
    for (int i = 0; i < 3 * count; i++)
        indices[i] = level->indices[3 * tree.items[i / 3] + i % 3];
    CollisionMesh *mesh = NEW_IN(work, arena, CollisionMesh, 1);
    *mesh = (CollisionMesh){vertices, (const int(*)[3])indices, tree.nodes, level->build,
                            .lift = level->build.height * RAY_LIFT};
    return mesh;
}

const CollisionMesh *collision_with_prisms(Work *work, Arena *arena, const CollisionMesh *mesh,
                                           PrismRole role, const Prism *prisms, int count) {
    CollisionMesh *copy = COPY_TO(work, arena, mesh, 1);
    copy->prisms[role] = prisms_index(work, arena, prisms, count);
    copy->has_solid_prisms |= role != PRISMS_OF_DOORS && count > 0;
    return copy;
}

const CollisionMesh *collision_close_doors(Work *work, const CollisionMesh *mesh, const bool *is_closed) {
    CollisionMesh *copy = COPY_TO(work, &work->arena, mesh, 1);
    copy->is_door_closed = is_closed;
    copy->has_solid_prisms = true;
    return copy;
}

const BuildSettings *collision_settings(const CollisionMesh *mesh) {
    return &mesh->build;
}

const BvhNode *collision_nodes(const CollisionMesh *mesh) {
    return mesh->nodes;
}

void collision_triangle(const CollisionMesh *mesh, int index, Point corners[3]) {
    for (int i = 0; i < 3; i++) {
        const double *xyz = mesh->vertices[mesh->triangles[index][i]].xyz;
        corners[i] = (Point){{xyz[0], xyz[1]}, xyz[2]};
    }
}

// `beyond` is how far the ray extends past each end.
static Ray ray_of(const CollisionMesh *mesh, Point from, Point to, double beyond) {
    double extra = beyond / max_of(point_distance(from, to), END_TOLERANCE);
    Ray ray = {double3_of(from), minus(double3_of(to), double3_of(from)), .near = -extra, .far = 1 + extra};
    ray.from.xyz[2] += mesh->lift;
    // An infinite inverse would give NaN for a ray exactly on a box's side.
    for (int axis = 0; axis < 3; axis++)
        ray.inverse.xyz[axis] = fabs(ray.run.xyz[axis]) > 1e-100 ? 1 / ray.run.xyz[axis] : 1e100;
    return ray;
}

static inline bool hits_aabb(const Ray *ray, const Aabb *aabb) {
    double enter = ray->near, leave = ray->far;
    for (int axis = 0; axis < 3; axis++) {
        double low = (aabb->low[axis] - ray->from.xyz[axis]) * ray->inverse.xyz[axis];
        double high = (aabb->high[axis] - ray->from.xyz[axis]) * ray->inverse.xyz[axis];
        enter = max_of(enter, min_of(low, high));
        leave = min_of(leave, max_of(low, high));
    }
    return enter <= leave;
}

static inline double along_normal(Double3 offset, const Double3 *vertices, const int *triangle) {
    return triple_product(offset, minus(vertices[triangle[1]], vertices[triangle[0]]),
                          minus(vertices[triangle[2]], vertices[triangle[0]]));
}

// Returns the hit's t, or infinity if the ray misses the triangle or lies in its plane.
static inline double share_to_triangle(const Ray *ray, const Double3 *vertices, const int *triangle) {
    Double3 a = minus(vertices[triangle[0]], ray->from), b = minus(vertices[triangle[1]], ray->from),
            c = minus(vertices[triangle[2]], ray->from);
    double ab = triple_product(ray->run, a, b), bc = triple_product(ray->run, b, c),
           ca = triple_product(ray->run, c, a);
    if (min_of(ab, min_of(bc, ca)) < 0 && max_of(ab, max_of(bc, ca)) > 0)
        return INFINITY;
    double slant = along_normal(ray->run, vertices, triangle);
    double share = slant == 0 || ab + bc + ca == 0 ? INFINITY : along_normal(a, vertices, triangle) / slant;
    return share >= ray->near && share <= ray->far ? share : INFINITY;
}

typedef enum { ANY_HIT, FIRST_HIT, ALL_HITS } CastMode;

typedef struct {
    double first; // the nearest hit's t; infinite if there is none
    int depth;    // back faces hit, less front faces hit
} RayHits;

static double share_to_prisms(Work *work, const CollisionMesh *mesh, const Ray *ray) {
    Point from = {{ray->from.xyz[0], ray->from.xyz[1]}, ray->from.xyz[2]};
    Point to = {vec2_add(from.at, (Vec2){ray->run.xyz[0], ray->run.xyz[1]}), from.height + ray->run.xyz[2]};
    Span range = {ray->near, ray->far};
    double share = INFINITY;
    for (int role = mesh->is_door_closed ? PRISMS_OF_DOORS : PRISMS_STORED; role < PRISM_ROLES; role++)
        share = min_of(share, prisms_first_hit(work, &mesh->prisms[role],
                                               role == PRISMS_OF_DOORS ? mesh->is_door_closed : NULL, from,
                                               to, range));
    return share;
}

static inline RayHits cast(Work *work, const CollisionMesh *mesh, Ray ray, CastMode mode) {
    int stack[MAX_BVH_DEPTH + 1] = {0}, stack_count = 1;
    RayHits hits = {INFINITY, 0};
    if (mode != ALL_HITS && mesh->has_solid_prisms)
        hits.first = share_to_prisms(work, mesh, &ray);
    while (stack_count > 0 && !(mode == ANY_HIT && hits.first < INFINITY)) {
        int index = stack[--stack_count];
        const BvhNode *node = &mesh->nodes[index];
        work_spend(work, 1);
        if (!hits_aabb(&ray, &node->aabb))
            continue;
        if (node->count == 0) {
            stack[stack_count++] = node->first;
            stack[stack_count++] = index + 1;
        }
        work_spend(work, node->count);
        for (int i = node->first; i < node->first + node->count; i++) {
            double share = share_to_triangle(&ray, mesh->vertices, mesh->triangles[i]);
            hits.first = min_of(hits.first, share);
            if (mode != ALL_HITS)
                ray.far = min_of(ray.far, share);
            else if (share < INFINITY)
                hits.depth += along_normal(ray.run, mesh->vertices, mesh->triangles[i]) > 0 ? 1 : -1;
        }
    }
    return hits;
}

int collision_depth(Work *work, const CollisionMesh *mesh, Point from, Point to) {
    return cast(work, mesh, ray_of(mesh, from, to, 0), ALL_HITS).depth;
}

bool collision_line_is_open(Work *work, const CollisionMesh *mesh, Point from, Point to) {
    return cast(work, mesh, ray_of(mesh, from, to, -END_TOLERANCE), ANY_HIT).first == INFINITY;
}

// The ray extends a little past its end, or rounding a shot's position could carry the shot through a wall.
double collision_first_hit(Work *work, const CollisionMesh *mesh, Point from, Point to) {
    Ray ray = ray_of(mesh, from, to, END_TOLERANCE);
    ray.near = 0;
    double share = cast(work, mesh, ray, FIRST_HIT).first;
    return share == INFINITY ? INFINITY : min_of(share, 1);
}

// The search for a ceiling starts a step up, since the feet may be sunk in a stair.
Point collision_eye_point(Work *work, const CollisionMesh *mesh, Point feet, double eye_height) {
    double step = min_of(mesh->build.climb, mesh->build.height / 2);
    Point knees = {feet.at, feet.height + step}, eyes = {feet.at, feet.height + eye_height};
    double share = eye_height > step ? collision_first_hit(work, mesh, knees, eyes) : INFINITY;
    return share == INFINITY ? eyes
                             : (Point){feet.at, knees.height + share * (eye_height - step) - mesh->lift};
}

Point collision_drop(Work *work, const CollisionMesh *mesh, Point point, double depth) {
    double share = collision_first_hit(work, mesh, point, (Point){point.at, point.height - depth});
    return share == INFINITY ? point : (Point){point.at, quantize(point.height + mesh->lift - share * depth)};
}
