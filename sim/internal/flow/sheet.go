package flow

import (
	"github.com/throng-sim/throng/sim/internal/geom"
)

// Sheet is a field as far as it had been baked at one time. It never changes.
type Sheet struct {
	Inputs
	tiles    []tile
	frontier heap
}

// horizon is the value up to which all values are final.
func (s *Sheet) horizon() Value {
	if len(s.frontier) == 0 {
		return Unreached
	}
	return s.frontier[0].value()
}

func (s *Sheet) knows(n Node) bool { return s.At(n) <= s.horizon() }

func (s *Sheet) knowsAll(nodes []Node) bool {
	for _, n := range nodes {
		if !s.knows(n) {
			return false
		}
	}
	return true
}

// Final reports whether a node has a way to the goal and its value is final.
func (s *Sheet) Final(n Node) bool { return s.knows(n) && s.At(n) != Unreached }

// At returns a node's value, which is too high unless it is final.
func (s *Sheet) At(n Node) Value {
	if !s.Costs.holds(n) {
		return Unreached
	}
	return s.tiles[s.Costs.tileOf(n)].at(within(n))
}

// Cost returns what a cell's width costs at a node, in sixteenths of plain ground, or 0 if it is closed.
func (in *Inputs) Cost(n Node) Value {
	ground := Value(in.Costs.At(n))
	if ground == 0 {
		return 0
	}
	return ground + in.jamAt(n)
}

func (in *Inputs) jamAt(n Node) Value {
	if len(in.Jams) == 0 {
		return 0
	}
	return Value(in.Jams[PatchOf(in.Costs.Point(n))])
}

// around lists the steps to a node's neighbours, the four straight ones first.
var around = [...]Node{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}

func (n Node) add(step Node) Node { return Node{n.X + step.X, n.Y + step.Y} }

// mayStep reports whether a step from n cuts no corner.
func (s *Sheet) mayStep(n, step Node) bool {
	return step.X == 0 || step.Y == 0 || s.Costs.fine == 1 ||
		s.Costs.At(Node{n.X + step.X, n.Y}) != 0 && s.Costs.At(Node{n.X, n.Y + step.Y}) != 0
}

// Downhill returns the lowest neighbour of a final node, or the node itself at the goal.
func (s *Sheet) Downhill(n Node) Node {
	best, least := n, s.At(n)
	for _, step := range around {
		if v := s.At(n.add(step)); v < least && s.mayStep(n, step) {
			best, least = n.add(step), v
		}
	}
	return best
}

// SampleAt is Field.Sample for a point and its foothold, if the value of that is known.
func (s *Sheet) SampleAt(n Node, p geom.Point) (distance float32, direction geom.Vec, ok bool) {
	if !s.Final(n) {
		return 0, direction, false
	}
	direction = s.direction(n, p)
	return geom.Max(0, s.At(n).Cells()-direction.Dot(p.From(s.Costs.Point(n)))), direction, true
}

// direction is the upwind gradient. It reads only lower neighbours, which are final if n is.
func (s *Sheet) direction(n Node, p geom.Point) geom.Vec {
	own := s.At(n)
	if own == 0 {
		return s.Goal.From(p).Unit()
	}
	if !s.BFS {
		fallX, stepX := fall(own, s.At(Node{n.X - 1, n.Y}), s.At(Node{n.X + 1, n.Y}))
		fallY, stepY := fall(own, s.At(Node{n.X, n.Y - 1}), s.At(Node{n.X, n.Y + 1}))
		pillarBetween := stepX != 0 && stepY != 0 && s.Costs.At(Node{n.X + stepX, n.Y + stepY}) == 0
		if (stepX != 0 || stepY != 0) && !pillarBetween {
			return geom.Vec{X: fallX, Y: fallY}.Unit()
		}
	}
	return s.Costs.Point(s.Downhill(n)).From(p).Unit()
}

// fall returns the slope toward the lower of the two neighbours on an axis, and the step to it.
func fall(own, before, after Value) (slope float32, step int) {
	switch {
	case before < own && before <= after:
		return -float32(own - before), -1
	case after < own:
		return float32(own - after), 1
	}
	return 0, 0
}

// Size returns about how many bytes the sheet holds.
func (s *Sheet) Size() int {
	bytes := 8 * len(s.frontier)
	for _, tile := range s.tiles {
		bytes += tile.size()
	}
	return bytes
}
