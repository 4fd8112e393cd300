#include <chipmunk/chipmunk.h>

#include <vector>

#include "physics.h"

namespace {

class Chipmunk : public Crowd {
public:
	Chipmunk(Course course, const Point *starts, const Point *goals) : course(course), goals(goals, goals + course.units) {
		cpSpaceSetIterations(space, iterations);
		cpSpaceSetCollisionSlop(space, 0.005); // Box2D's; the default of 0.1 is meant for pixels.
		cpSpaceUseSpatialHash(space, 3 * course.radius, 10 * course.units);
		for (int i = 0; i < course.units; i++) {
			cpBody *body = cpSpaceAddBody(space, cpBodyNew(1, INFINITY));
			cpBodySetPosition(body, cpv(starts[i].x, starts[i].y));
			bodies.push_back(body);
			shapes.push_back(cpSpaceAddShape(space, cpCircleShapeNew(body, course.radius, cpvzero)));
		}
	}

	~Chipmunk() override {
		cpSpaceFree(space);
		for (cpShape *shape : shapes) cpShapeFree(shape);
		for (cpBody *body : bodies) cpBodyFree(body);
	}

	void tick() override {
		for (int step = 0; step < steps_per_tick; step++) {
			// A step moves the bodies before it solves, so a velocity set here would skip the solver. A force does not.
			const cpFloat seconds = course.tick / steps_per_tick;
			for (int i = 0; i < course.units; i++) {
				const cpVect was = cpBodyGetVelocity(bodies[i]);
				const Point v = steer(course, point(cpBodyGetPosition(bodies[i])), point(was), goals[i]);
				cpBodySetForce(bodies[i], cpv((v.x - was.x) / seconds, (v.y - was.y) / seconds));
			}
			cpSpaceStep(space, seconds);
		}
	}

	void read(Point *positions) override {
		for (const cpBody *body : bodies) *positions++ = point(cpBodyGetPosition(body));
	}

private:
	static Point point(cpVect v) { return {v.x, v.y}; }

	Course course;
	std::vector<Point> goals;
	cpSpace *space = cpSpaceNew();
	std::vector<cpBody *> bodies;
	std::vector<cpShape *> shapes;
};

} // namespace

Crowd *start_chipmunk(Course course, const Point *starts, const Point *goals) { return new Chipmunk(course, starts, goals); }
