#include "native.h"

void crowd_tick(Crowd *crowd) { crowd->tick(); }
void crowd_read(Crowd *crowd, Point *positions) { crowd->read(positions); }
void crowd_close(Crowd *crowd) { delete crowd; }
