// What the two physics engines share: their effort, and the steering that a game would add to them.
#pragma once

#include <algorithm>
#include <cmath>

#include "native.h"

// 60 steps a second is their usual rate, and 2 x 8 passes over the contacts equal Throng's 4 x 4.
constexpr int steps_per_tick = 2, iterations = 8;

// steer returns a unit's velocity after a step of heading for its goal, and of braking in time.
inline Point steer(const Course &course, Point position, Point velocity, Point goal) {
	const double step = course.tick / steps_per_tick;
	const Point way{goal.x - position.x, goal.y - position.y};
	const double distance = std::sqrt(way.x * way.x + way.y * way.y);
	const double braking = course.speed / course.accel; // seconds
	const double scale = course.speed / std::max(distance, course.speed * braking);
	const Point change{way.x * scale - velocity.x, way.y * scale - velocity.y};
	const double most = course.accel * step;
	const double share = most / std::max(most, std::sqrt(change.x * change.x + change.y * change.y));
	return {velocity.x + change.x * share, velocity.y + change.y * share};
}
