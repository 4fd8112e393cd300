package cull

import (
	"math"

	"github.com/throng-sim/throng/sim"
)

// Rules is all that verdicts depend on, besides the things.
type Rules struct {
	View                             sim.Box
	Eye                              sim.Vec
	Terrain                          sim.Terrain
	Distances                        [Categories]float64 // what is not above 0 stands for the table's
	AnyDistance, Unscaled, Occlusion bool
}

// Thing is anything that can be culled.
type Thing struct {
	At       sim.Vec
	Radius   float64 // of all that is drawn of it
	ID       int32
	Category Category
	Aloft    bool // no wall hides it
	Kept     bool // only the view culls it
}

// Culler judges the things of one viewport, a picture at a time. The zero value is ready.
type Culler struct {
	Rules
	Scale   float64  // by which the zoom has stretched the distances
	Horizon *Horizon // nil while walls hide nothing

	borders [Categories][TooFar]border
	counts  [Categories][verdicts]int
	lookout lookout
}

// border holds the squares of the distances at which a thing comes into a band, and leaves it.
type border struct{ enter, leave float64 }

// Aim sets the rules, and reports whether they may give other verdicts than before.
func (c *Culler) Aim(r Rules) (changed bool) {
	var horizon *Horizon
	if r.Occlusion {
		horizon = c.lookout.horizon(r.Terrain, r.Eye)
	} else {
		c.lookout = lookout{}
	}
	if r == c.Rules && horizon == c.Horizon {
		return false
	}
	c.Rules, c.Horizon, c.Scale = r, horizon, 1
	if !r.Unscaled { // so that from anywhere in the view, units reach all of it
		c.Scale = max(1, math.Hypot(r.View.Max.X-r.View.Min.X, r.View.Max.Y-r.View.Min.Y)/Table[Units].Distance)
	}
	for category := range Categories {
		for band, share := range bandEnds {
			enter := share * c.Reach(category)
			leave := enter + Hysteresis*c.Scale
			c.borders[category][band] = border{enter * enter, leave * leave}
		}
	}
	return true
}

// Reach returns the distance from the eye within which a category is drawn. It may be infinite.
func (c *Culler) Reach(category Category) float64 {
	if c.AnyDistance {
		return math.Inf(1)
	}
	if own := c.Distances[category]; own > 0 {
		return own * c.Scale
	}
	return Table[category].Distance * c.Scale
}

// Recount starts the tallies afresh, before every list is judged again.
func (c *Culler) Recount() { c.counts = [Categories][verdicts]int{} }

// Tally returns what became of a category.
func (c *Culler) Tally(category Category) Tally {
	n := &c.counts[category]
	return Tally{n[Trimmed] + n[Plain] + n[Point], n[OutOfView], n[TooFar], n[Hidden]}
}

// Failure returns why the occlusion test has turned itself off, or "".
func (c *Culler) Failure() string { return c.lookout.failure }

// List holds the verdicts on things that share a range of ids, and remembers their bands for the next picture.
type List struct {
	Verdicts     []Verdict // in the order of judging
	now, earlier []memory
	recalled     int // of earlier
}

type memory struct {
	id   int32
	band Verdict
}

// Begin empties the list for another picture.
func (l *List) Begin() {
	l.Verdicts, l.now, l.earlier, l.recalled = l.Verdicts[:0], l.earlier[:0], l.now, 0
}

// Forget is Begin for things that have no ids. They all come from afar, and so have no hysteresis.
func (l *List) Forget() { *l = List{Verdicts: l.Verdicts[:0], now: l.now[:0]} }

// recall returns the band that a thing was in. One that is new comes from afar.
func (l *List) recall(id int32) Verdict {
	for ; l.recalled < len(l.earlier) && l.earlier[l.recalled].id <= id; l.recalled++ {
		if m := l.earlier[l.recalled]; m.id == id {
			l.recalled++
			return m.band
		}
	}
	return TooFar
}

// Judge adds the verdict on a thing to a list. Things must come in the order of their ids.
func (c *Culler) Judge(l *List, t *Thing) {
	dx, dy := t.At.X-c.Eye.X, t.At.Y-c.Eye.Y
	square, borders := dx*dx+dy*dy, &c.borders[t.Category]
	band := l.recall(t.ID)
	for band > Trimmed && square <= borders[band-1].enter {
		band--
	}
	for band < TooFar && square > borders[band].leave {
		band++
	}
	l.now = append(l.now, memory{t.ID, band})

	verdict, v := band, &c.View
	switch {
	case t.At.X+t.Radius < v.Min.X || t.At.X-t.Radius > v.Max.X || t.At.Y+t.Radius < v.Min.Y || t.At.Y-t.Radius > v.Max.Y:
		verdict = OutOfView
	case t.Kept:
		verdict = min(band, Plain)
	case band != TooFar && c.Horizon != nil && !t.Aloft && t.Category != Bosses && c.Horizon.Hides(t.At, t.Radius):
		verdict = Hidden
	}
	l.Verdicts = append(l.Verdicts, verdict)
	c.counts[t.Category][verdict]++
}
