// Package movement tells which units a command sets moving or stops, for the window and the server alike.
package movement

import "github.com/throng-sim/throng/sim"

// Units returns the units whose movement a command decides.
func Units(command sim.Command) []sim.ID {
	switch c := command.(type) {
	case interface{ Movement() sim.Command }:
		return Units(c.Movement())
	case sim.Move:
		return c.Units
	case sim.MoveEach:
		return c.Units
	case sim.Shift:
		return c.Units
	case sim.Patrol:
		return c.Units
	case sim.Follow:
		return c.Units
	case sim.Steer:
		return c.Units
	case sim.Stop:
		return c.Units
	case sim.Hold:
		return c.Units
	}
	return nil
}
