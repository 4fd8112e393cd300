package cull

import (
	"image"
	"maps"

	"github.com/throng-sim/throng/render/internal/fault"
	"github.com/throng-sim/throng/sim"
)

// Occlusion names the test of what walls hide, when it fails.
const Occlusion = "occlusion"

// lead is how many cells round the eye are surveyed before it gets there, so that hidden things do not flash as it moves.
const lead = 2

// surveyor is a variable so that tests can make it late or faulty.
var surveyor = survey

// lookout has horizons surveyed in the background, and never waits for one. The zero value is ready.
type lookout struct {
	terrain  sim.Terrain
	horizons map[image.Point]*Horizon
	reports  chan report // from the goroutine at work, if there is one; it never blocks, so it may be abandoned
	failure  string
}

type report struct {
	terrain sim.Terrain
	horizon *Horizon
	failure string
}

// horizon returns the horizon of the eye's cell on just this terrain, or nil if that is not known yet.
func (l *lookout) horizon(t sim.Terrain, eye sim.Vec) *Horizon {
	if t != l.terrain {
		l.terrain, l.horizons = t, map[image.Point]*Horizon{}
	}
	l.collect()
	size := t.Bounds().Size()
	if onMap := eye.X >= 0 && eye.Y >= 0 && eye.X < float64(size.X) && eye.Y < float64(size.Y); !onMap || l.failure != "" {
		return nil
	}
	cell := image.Pt(int(eye.X), int(eye.Y))
	if l.reports == nil {
		l.order(cell)
	}
	return l.horizons[cell]
}

func (l *lookout) collect() {
	for {
		select {
		case r, working := <-l.reports:
			switch {
			case !working:
				l.reports = nil
			case r.failure != "":
				l.failure = r.failure
			case r.terrain == l.terrain:
				l.horizons[r.horizon.cell] = r.horizon
			}
		default:
			return
		}
	}
}

// order forgets the horizons that are far from a cell, and starts on the nearest that are missing.
func (l *lookout) order(cell image.Point) {
	around := func(reach int) image.Rectangle { return image.Rectangle{cell, cell.Add(image.Pt(1, 1))}.Inset(-reach) }
	maps.DeleteFunc(l.horizons, func(p image.Point, _ *Horizon) bool { return !p.In(around(lead)) })
	var missing []image.Point
	for reach := 0; reach <= lead && len(missing) == 0; reach++ {
		area := around(reach).Intersect(l.terrain.Bounds())
		for i := range area.Dx() * area.Dy() {
			if p := area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx())); l.horizons[p] == nil {
				missing = append(missing, p)
			}
		}
	}
	if len(missing) > 0 {
		l.reports = make(chan report, len(missing))
		go surveyAll(surveyor, l.terrain, missing, l.reports)
	}
}

func surveyAll(find func(sim.Terrain, image.Point) *Horizon, t sim.Terrain, cells []image.Point, reports chan<- report) {
	defer close(reports)
	for _, cell := range cells {
		r := report{terrain: t}
		r.failure = fault.Catch(func() { r.horizon = find(t, cell) })
		reports <- r
	}
}
