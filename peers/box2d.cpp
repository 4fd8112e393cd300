#include <box2d/box2d.h>

#include <vector>

#include "physics.h"

namespace {

class Box2D : public Crowd {
public:
	Box2D(Course course, const Point *starts, const Point *goals) : course(course), goals(goals, goals + course.units) {
		world.SetAllowSleeping(false);
		world.SetContinuousPhysics(false); // It guards against tunnelling through walls, and there are none.
		b2CircleShape disc;
		disc.m_radius = course.radius;
		b2FixtureDef fixture;
		fixture.shape = &disc;
		fixture.density = 1;
		fixture.friction = 0;
		b2BodyDef body;
		body.type = b2_dynamicBody;
		body.fixedRotation = true;
		for (int i = 0; i < course.units; i++) {
			body.position.Set(starts[i].x, starts[i].y);
			bodies.push_back(world.CreateBody(&body));
			bodies.back()->CreateFixture(&fixture);
		}
	}

	void tick() override {
		constexpr int position_iterations = 3; // as its manual suggests
		for (int step = 0; step < steps_per_tick; step++) {
			for (int i = 0; i < course.units; i++) {
				const Point v = steer(course, point(bodies[i]->GetPosition()), point(bodies[i]->GetLinearVelocity()), goals[i]);
				bodies[i]->SetLinearVelocity(b2Vec2(v.x, v.y));
			}
			world.Step(course.tick / steps_per_tick, iterations, position_iterations);
		}
	}

	void read(Point *positions) override {
		for (const b2Body *body : bodies) *positions++ = point(body->GetPosition());
	}

private:
	static Point point(b2Vec2 v) { return {v.x, v.y}; }

	Course course;
	std::vector<Point> goals;
	b2World world{b2Vec2(0, 0)};
	std::vector<b2Body *> bodies;
};

} // namespace

Crowd *start_box2d(Course course, const Point *starts, const Point *goals) { return new Box2D(course, starts, goals); }
