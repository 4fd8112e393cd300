package placement

import (
	"image"

	"github.com/throng-sim/throng/sim"
)

// neighbours is a grid of the units already placed in or near an area. The zero value holds none.
type neighbours struct {
	side    float64 // of a bucket; no unit overlaps one beyond the next bucket
	buckets map[image.Point][]disc
}

type disc struct {
	centre sim.Vec
	reach  float64 // the distance below which a new unit would overlap it
}

// neighboursOf gathers the units that one of type t in the area could overlap.
func (f *Floor) neighboursOf(t sim.UnitType, area image.Rectangle) neighbours {
	n := neighbours{side: 1, buckets: map[image.Point][]disc{}}
	near := func(b sim.Box, reach float64) bool {
		return b.Max.X+reach > float64(area.Min.X) && b.Min.X-reach < float64(area.Max.X) &&
			b.Max.Y+reach > float64(area.Min.Y) && b.Min.Y-reach < float64(area.Max.Y)
	}
	var batches []batch
	for _, b := range f.placed {
		if b.flying == t.Flying && near(b.bounds, b.radius+t.Radius) {
			batches = append(batches, b)
			n.side = max(n.side, b.radius+t.Radius)
			f.work += len(b.positions)
		}
	}
	for _, b := range batches {
		reach := b.radius + t.Radius - touching
		for _, p := range b.positions {
			if near(sim.Box{Min: p, Max: p}, reach) {
				key := n.bucket(p)
				n.buckets[key] = append(n.buckets[key], disc{p, reach})
				f.work += lookupWork
			}
		}
	}
	return n
}

// lookupWork is about how many cells can be read in the time of one access to a bucket.
const lookupWork = 8

func (n neighbours) bucket(p sim.Vec) image.Point { return image.Pt(int(p.X/n.side), int(p.Y/n.side)) }

func (f *Floor) clearOfUnits(n neighbours, p sim.Vec) bool {
	if len(n.buckets) == 0 {
		return true
	}
	home := n.bucket(p)
	for y := home.Y - 1; y <= home.Y+1; y++ {
		for x := home.X - 1; x <= home.X+1; x++ {
			discs := n.buckets[image.Pt(x, y)]
			f.work += lookupWork + len(discs)
			for _, d := range discs {
				if within(p, d.centre, d.reach) {
					return false
				}
			}
		}
	}
	return true
}
