// What Go sees of the peers. No function keeps a pointer that it is given.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef struct { double x, y; } Point; // laid out as sim.Vec

typedef struct {
	int units, width, height;
	float radius, speed, accel;
	float tick; // seconds
} Course;

typedef struct Crowd Crowd;

// These return null if the library refuses the course.
Crowd *start_detour(Course course, const Point *starts, const Point *goals);
Crowd *start_box2d(Course course, const Point *starts, const Point *goals);
Crowd *start_chipmunk(Course course, const Point *starts, const Point *goals);

void crowd_tick(Crowd *crowd);
void crowd_read(Crowd *crowd, Point *positions);
void crowd_close(Crowd *crowd);

#ifdef __cplusplus
}

struct Crowd {
	virtual ~Crowd() = default;
	virtual void tick() = 0;
	virtual void read(Point *positions) = 0;
};
#endif
