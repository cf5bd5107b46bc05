// The points are a lattice and the middles of walls, as Prowl's are. Each comes with its polygon, so none
// needs findNearestPoly. A body is three rays, of which the first open one ends the test.
#include "tests/bench/detour_cover.h"

#include "tests/peer/detour_mesh.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace {

struct Sample {
    float distance_sq;
    float at[3];
    dtPolyRef polygon;
};

bool is_farther(const Sample &one, const Sample &other) {
    return one.distance_sq > other.distance_sq;
}

struct Search {
    DetourMesh *detour;
    float from[3], threat[3];
    float radius, range, spacing;
    dtPolyRef start, lookout;
    std::vector<Sample> &samples;
};

void add_sample(Search &search, const float *at, dtPolyRef polygon) {
    float distance_sq = dtVdist2DSqr(search.from, at);
    if (distance_sq <= search.range * search.range)
        search.samples.push_back({distance_sq, {at[0], at[1], at[2]}, polygon});
}

void sample_wall(Search &search, const float *from, const float *to, dtPolyRef polygon) {
    float length = dtVdist2D(from, to), inset = 1.01F * search.radius / length;
    int pieces = int(std::ceil(length / search.spacing));
    for (int i = 0; i < pieces; i++) {
        float at[3];
        dtVlerp(at, from, to, (float(i) + 0.5F) / float(pieces));
        at[0] += (to[2] - from[2]) * inset;
        at[2] -= (to[0] - from[0]) * inset;
        add_sample(search, at, polygon);
    }
}

void sample_polygon(Search &search, dtPolyRef reference) {
    const dtMeshTile *tile = nullptr;
    const dtPoly *polygon = nullptr;
    search.detour->mesh.getTileAndPolyByRefUnsafe(reference, &tile, &polygon);
    float corners[3 * DT_VERTS_PER_POLYGON]{}, low[3]{}, high[3]{};
    int count = polygon->vertCount;
    for (int i = 0; i < count; i++)
        dtVcopy(corners + 3 * i, tile->verts + 3 * polygon->verts[i]);
    dtVcopy(low, corners);
    dtVcopy(high, corners);
    for (int i = 0; i < count; i++) {
        dtVmin(low, corners + 3 * i);
        dtVmax(high, corners + 3 * i);
        if (polygon->neis[i] == 0)
            sample_wall(search, corners + 3 * i, corners + 3 * ((i + 1) % count), reference);
    }
    int first[3]{}, last[3]{};
    for (int axis : {0, 2}) {
        first[axis] = int(std::ceil(std::max(low[axis], search.from[axis] - search.range) / search.spacing));
        last[axis] = int(std::floor(std::min(high[axis], search.from[axis] + search.range) / search.spacing));
    }
    for (int row = first[2]; row <= last[2]; row++) {
        for (int column = first[0]; column <= last[0]; column++) {
            const float at[] = {float(column) * search.spacing, low[1], float(row) * search.spacing};
            if (dtPointInPolygon(at, corners, count))
                add_sample(search, at, reference);
        }
    }
}

bool is_exposed(const Search &search, const float *at) {
    float scale = search.radius / std::max(dtVdist2D(search.threat, at), 1e-3F);
    for (float side : {0.0F, -scale, scale}) {
        const float end[] = {at[0] + side * (at[2] - search.threat[2]), at[1],
                             at[2] - side * (at[0] - search.threat[0])};
        dtRaycastHit hit{};
        search.detour->query.raycast(search.lookout, search.threat, end, &search.detour->filter, 0, &hit);
        if (hit.t > 1)
            return true;
    }
    return false;
}

// The mesh is baked for a point, so that its raycasts are sight lines. So the body's room is a test of its
// own.
bool has_room(const Search &search, const Sample &sample) {
    float distance = 0, nearest[3], normal[3];
    search.detour->query.findDistanceToWall(sample.polygon, sample.at, search.radius, &search.detour->filter,
                                            &distance, nearest, normal);
    return distance >= 0.999F * search.radius;
}

} // namespace

double detour_cover(Detour *detour, const CoverQuery *query) {
    static std::vector<Sample> samples;
    samples.clear();
    DetourMesh *mesh = detour->mesh;
    auto scaled = [detour](double length) { return float(length / detour->unit); };
    Search search{mesh, {}, {},     scaled(query->radius), scaled(query->range), scaled(query->spacing),
                  0,    0,  samples};
    detour_position(detour, query->from, search.from);
    detour_position(detour, query->threat, search.threat);
    const float reach[] = {0.1F, scaled(1), 0.1F};
    float nearest[3];
    mesh->query.findNearestPoly(search.from, reach, &mesh->filter, &search.start, nearest);
    mesh->query.findNearestPoly(search.threat, reach, &mesh->filter, &search.lookout, nearest);
    int count = 0;
    mesh->query.findPolysAroundCircle(search.start, search.from, search.range, &mesh->filter, mesh->corridor,
                                      nullptr, nullptr, &count, MAX_CORRIDOR);
    for (int i = 0; i < count; i++)
        sample_polygon(search, mesh->corridor[i]);
    std::make_heap(samples.begin(), samples.end(), is_farther);
    double best = INFINITY;
    for (auto end = samples.end(); end != samples.begin(); end--) {
        std::pop_heap(samples.begin(), end, is_farther);
        const Sample &sample = end[-1];
        if (!query->tests_all && sample.distance_sq >= best * best)
            break;
        if (is_exposed(search, sample.at) || !has_room(search, sample))
            continue;
        double length = route_length_between(mesh, search.start, search.from, sample.polygon, sample.at);
        best = length >= 0 ? std::min(best, length) : best;
    }
    return best * detour->unit;
}
