package inspect

import "github.com/throng-sim/throng/sim"

func correction(before, after sim.Unit, v sim.View) sim.Vec { return sim.Vec{} }
