#include "tests/bench/detour_crowd.h"

#include "tests/bench/pace.h"
#include "tests/peer/detour_mesh.h"

#include <array>
#include <cstring>
#include <recastnavigation/DetourAssert.h>
#include <recastnavigation/DetourCrowd.h>
#include <vector>

struct DetourCrowd {
    const Detour *detour = nullptr;
    dtCrowd crowd;
    dtNavMeshQuery query;
    std::vector<std::array<float, 3>> last_positions;
};

namespace {

struct Goal {
    dtPolyRef polygon;
    float position[3];
};

// Detour 1.5.1 asserts that a corridor is never full, although the crowd fills it with any long path.
void allow_full_corridors(const char *assertion, const char * /*file*/, int /*line*/) {
    require(std::strcmp(assertion, "npath < m_maxPath") == 0, assertion);
}

float scaled(const DetourCrowd *peer, double length) {
    return float(length / peer->detour->unit);
}

Goal goal_at(DetourCrowd *peer, Place place) {
    Goal goal{};
    float position[3];
    detour_position(peer->detour, place, position);
    peer->query.findNearestPoly(position, peer->crowd.getQueryExtents(), peer->crowd.getFilter(0),
                                &goal.polygon, goal.position);
    return goal;
}

void send(DetourCrowd *peer, int agent, const Goal &goal) {
    require(peer->crowd.requestMoveTarget(agent, goal.polygon, goal.position), "send an agent");
}

void follow(DetourCrowd *peer, int number, const Goal &goal) {
    dtCrowdAgent *agent = peer->crowd.getEditableAgent(number);
    if (agent->targetState == DT_CROWDAGENT_TARGET_FAILED)
        return send(peer, number, goal);
    // A new request would cost a waiting agent its place in the queue.
    if (agent->targetState != DT_CROWDAGENT_TARGET_VALID ||
        dtVdist2DSqr(agent->targetPos, goal.position) < dtSqr(scaled(peer, 2 * AGENT_RADIUS)))
        return;
    // The crowd itself replans a partial corridor, once the agent nears its end.
    if (agent->corridor.getLastPoly() == agent->targetRef) {
        agent->corridor.moveTargetPosition(goal.position, &peer->query, peer->crowd.getFilter(0));
        if (dtVdist2D(agent->corridor.getTarget(), goal.position) > scaled(peer, AGENT_RADIUS))
            return send(peer, number, goal);
        agent->targetRef = agent->corridor.getLastPoly();
    } else {
        agent->targetRef = goal.polygon;
    }
    dtVcopy(agent->targetPos, goal.position);
}

} // namespace

DetourCrowd *detour_crowd_new(Detour *detour, int capacity) {
    constexpr int FEW_NODES = 64;
    dtAssertFailSetCustom(allow_full_corridors);
    auto *peer = new DetourCrowd;
    peer->detour = detour;
    require(peer->crowd.init(capacity, scaled(peer, AGENT_RADIUS), &detour->mesh->mesh) &&
                dtStatusSucceed(peer->query.init(&detour->mesh->mesh, FEW_NODES)),
            "make a crowd");
    return peer;
}

void detour_crowd_free(DetourCrowd *crowd) {
    delete crowd;
}

void detour_crowd_add(DetourCrowd *crowd, Trip trip) {
    dtCrowdAgentParams body{};
    body.radius = scaled(crowd, AGENT_RADIUS);
    body.height = scaled(crowd, 2);
    body.maxAcceleration = scaled(crowd, 8);
    body.maxSpeed = scaled(crowd, AGENT_SPEED);
    body.collisionQueryRange = 12 * body.radius;
    body.pathOptimizationRange = 30 * body.radius;
    body.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                       DT_CROWD_OPTIMIZE_TOPO;
    float *start = crowd->last_positions.emplace_back().data();
    detour_position(crowd->detour, trip.from, start);
    int agent = crowd->crowd.addAgent(start, &body);
    require(agent >= 0 && crowd->crowd.getAgent(agent)->state == DT_CROWDAGENT_STATE_WALKING,
            "place an agent");
    send(crowd, agent, goal_at(crowd, trip.to));
}

void detour_crowd_update(DetourCrowd *crowd, double dt) {
    crowd->crowd.update(float(dt), nullptr);
}

double detour_crowd_moving(DetourCrowd *crowd) {
    int count = int(crowd->last_positions.size()), moving = 0;
    for (int i = 0; i < count; i++) {
        const float *position = crowd->crowd.getAgent(i)->npos;
        moving += dtVdist2D(position, crowd->last_positions[i].data()) > scaled(crowd, LEAST_STEP);
        dtVcopy(crowd->last_positions[i].data(), position);
    }
    return double(moving) / count;
}

void detour_crowd_renew_goals(DetourCrowd *crowd, GridLevel *level) {
    for (int i = 0; i < int(crowd->last_positions.size()); i++) {
        const dtCrowdAgent *agent = crowd->crowd.getAgent(i);
        if (dtVdist2D(agent->npos, agent->targetPos) <= scaled(crowd, ARRIVE))
            send(crowd, i, goal_at(crowd, level_random_place(level, 0.5)));
    }
}

void detour_crowd_follow(DetourCrowd *crowd, const Place *targets, int count) {
    for (int target = 0; target < count; target++) {
        Goal goal = goal_at(crowd, targets[target]);
        for (int i = target; i < int(crowd->last_positions.size()); i += count)
            follow(crowd, i, goal);
    }
}
