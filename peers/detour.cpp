#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <memory>

#include "native.h"

namespace {

constexpr float agent_height = 2;

// cover makes the open ground one polygon, which is the least work that a mesh can be.
bool cover(dtNavMesh &mesh, unsigned short width, unsigned short height) {
	constexpr unsigned short border = 0xffff, walkable = 1;
	constexpr unsigned char area = 0;
	const unsigned short corners[] = {0, 0, 0, 0, 0, height, width, 0, height, width, 0, 0};
	const unsigned short polygon[] = {0, 1, 2, 3, border, border, border, border};
	dtNavMeshCreateParams params{};
	params.verts = corners;
	params.vertCount = params.nvp = 4;
	params.polys = polygon;
	params.polyFlags = &walkable;
	params.polyAreas = &area;
	params.polyCount = 1;
	params.bmax[0] = width;
	params.bmax[1] = params.walkableHeight = agent_height;
	params.bmax[2] = height;
	params.cs = params.ch = params.walkableClimb = 1;
	unsigned char *data;
	int size;
	return dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

class Detour : public Crowd {
public:
	bool start(Course course, const Point *starts, const Point *goals) {
		seconds = course.tick;
		if (!cover(mesh, course.width, course.height) || !crowd.init(course.units, course.radius, &mesh)) return false;

		dtObstacleAvoidanceParams medium = *crowd.getObstacleAvoidanceParams(0); // RecastDemo's preset of that name
		medium.velBias = 0.5f;
		medium.adaptiveDivs = 5;
		medium.adaptiveRings = medium.adaptiveDepth = 2;
		crowd.setObstacleAvoidanceParams(0, &medium);

		dtCrowdAgentParams agent{};
		agent.radius = course.radius;
		agent.height = agent_height;
		agent.maxSpeed = course.speed;
		agent.maxAcceleration = course.accel;
		// A query keeps the first 32 agents that it finds, so a longer range misses the nearest ones in an army.
		agent.collisionQueryRange = 3 * course.radius;
		agent.separationWeight = 2;
		agent.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_SEPARATION; // The other flags are for paths with corners.
		for (int i = 0; i < course.units; i++) {
			const float from[] = {float(starts[i].x), 0, float(starts[i].y)}, to[] = {float(goals[i].x), 0, float(goals[i].y)};
			if (crowd.addAgent(from, &agent) != i) return false;
			if (!crowd.requestMoveTarget(i, crowd.getAgent(i)->corridor.getFirstPoly(), to)) return false;
		}
		return true;
	}

	void tick() override { crowd.update(seconds, nullptr); }

	void read(Point *positions) override {
		for (int i = 0; i < crowd.getAgentCount(); i++) {
			const float *at = crowd.getAgent(i)->npos;
			positions[i] = {at[0], at[2]};
		}
	}

private:
	float seconds;
	dtNavMesh mesh;
	dtCrowd crowd;
};

} // namespace

Crowd *start_detour(Course course, const Point *starts, const Point *goals) {
	auto detour = std::make_unique<Detour>();
	return detour->start(course, starts, goals) ? detour.release() : nullptr;
}
