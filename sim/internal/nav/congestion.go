package nav

import (
	"github.com/throng-sim/throng/sim/internal/flow"
	"github.com/throng-sim/throng/sim/internal/geom"
	"github.com/throng-sim/throng/sim/internal/terrain"
	"github.com/throng-sim/throng/sim/internal/units"
)

// Congestion is the ground covered by travellers that are held up, sampled once a second and smoothed.
// Only queues at walls count. In the open a crowd finds its way round, or through, by avoidance alone.
const (
	heldUpBelow = 0.5 // of its pace, a unit is held up
	queueRoom   = 12  // cells from a wall within which it is part of a queue
	leastQueue  = 24  // units: fewer are gone before a detour could pay
	fullJam     = 4   // extra cost of a patch packed with standing units, at a weight of 1
	faintJam    = terrain.Plain / 2
)

func (n *Navigator) sampleCongestion() {
	if n.settings.Congestion == 0 && n.jams == nil {
		return
	}
	var fresh map[flow.Patch]int32
	if n.heldUp(func(geom.Point, int32) {}) >= leastQueue {
		fresh = map[flow.Patch]int32{}
		n.heldUp(func(at geom.Point, area int32) { fresh[flow.PatchOf(at)] += area })
	}
	if fresh != nil || n.jams != nil {
		n.jams = n.blend(fresh)
		n.reroute()
	}
}

// heldUp visits the units in queues, each with its area in 1024ths of a cell weighted by its slowness,
// and returns their number; or 0 if none of them is at a wall.
func (n *Navigator) heldUp(visit func(at geom.Point, area int32)) int {
	u, count, atWall := n.units, 0, false
	for row := range u.Rows {
		wish, m := u.Wish[row], &n.minds[row]
		if u.Pace[row] > 0 && wish.Dot(u.Vel[row]) >= heldUpBelow*wish.Dot(wish) || m.Phase != travelling || u.Layer[row] == units.Air || u.Traits[row].Suspended || u.Traits[row].Diverted {
			continue
		}
		leeway, radius := n.Ground().Leeway(u.Pos[row]), u.Body[row].Radius
		if leeway < queueRoom && m.Best > 2*n.orders[m.Order].legs[m.Leg].Spread {
			slowness := 1 - geom.Max(wish.Dot(u.Vel[row]), 0)/(wish.Dot(wish)+geom.Tiny)
			visit(u.Pos[row], int32(1024*4*radius*radius*slowness))
			count, atWall = count+1, atWall || leeway < 1+radius
		}
	}
	if !atWall {
		return 0
	}
	return count
}

// blend returns the mean of the congestion so far and a new sample, or nil if none is left.
func (n *Navigator) blend(fresh map[flow.Patch]int32) flow.Jams {
	const packedPatch = 1024 * 12 // the squares round units that stand shell to shell cover 12 of a patch's 16 cells
	jams := flow.Jams{}
	put := func(patch flow.Patch) {
		cost := geom.Mul(float32(fresh[patch])*n.settings.Congestion, fullJam*terrain.Plain/float32(packedPatch))
		if mean := (int(n.jams[patch]) + int(geom.Min(cost, 255))) / 2; mean >= faintJam {
			jams[patch] = uint8(mean)
		}
	}
	for patch := range fresh {
		put(patch)
	}
	for patch := range n.jams {
		put(patch)
	}
	if len(jams) == 0 {
		return nil
	}
	return jams
}

// jamsOn returns the congestion if any of it lies near a journey, and otherwise nil.
func (n *Navigator) jamsOn(journey geom.Box) flow.Jams {
	cells := journey.Cells()
	cells = cells.Inset(-max(cells.Dx(), cells.Dy()) / 4)
	for patch := range n.jams {
		if patch.Cells().Overlaps(cells) {
			return n.jams
		}
	}
	return nil
}

// reroute revises the orders that congestion bears on, those that have waited longest first, within a budget.
func (n *Navigator) reroute() {
	const share = 8 // of the baking that publication allows for
	for budget := nodesPerSecond / share; budget > 0; {
		oldest := 0
		for i := range n.orders {
			o := &n.orders[i]
			rested := n.tick-o.planned >= n.periods.second*int32(o.work/(nodesPerSecond/share))
			if o.legs != nil && !o.revising && rested && n.inUse(o) && (oldest == 0 || o.planned < n.orders[oldest].planned) &&
				(o.jams != nil || n.jamsOn(o.journey) != nil) {
				oldest = i
			}
		}
		if oldest == 0 {
			return
		}
		o := &n.orders[oldest]
		budget -= o.work
		n.revise(int32(oldest), o.To, o.legs)
	}
}
