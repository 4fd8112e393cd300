package crowd

import (
	"slices"
	"sort"

	"github.com/throng-sim/throng/render/internal/cull"
	"github.com/throng-sim/throng/sim"
)

// judgeMarks gives a verdict to each mark that has a place of its own. The others count as nothing.
func (c *Culled) judgeMarks() {
	c.OfMarks.Forget() // a mark has no id by which to know it in the next picture
	for i := range c.Marks {
		m := &c.Marks[i]
		t := cull.Thing{At: m.At, Radius: m.Radius, Category: cull.Other}
		switch m.Kind {
		case sim.ShotMark:
			t.Category, t.Radius = cull.Projectiles, 1+m.At.Sub(m.From).Len()
		case sim.BlowMark:
			t.Category, t.Radius = cull.Effects, 1+m.At.Sub(m.From).Len()
		case sim.BurstMark:
			t.Category = cull.Effects
		case sim.AuraMark, sim.GhostMark:
		case sim.StormMark, sim.PointMark:
			t.Kept = true
		case sim.ZoneMark, sim.FlagMark:
			t.Kept, t.Radius = true, 1+m.At.Sub(m.From).Len()
		default:
			c.OfMarks.Verdicts = append(c.OfMarks.Verdicts, cull.OutOfView)
			continue
		}
		c.Judge(&c.OfMarks, &t)
	}
}

// Body is the room that a unit takes in the picture.
type Body struct {
	Box      sim.Box
	Verdict  cull.Verdict
	Selected bool
	Landmark bool // a building or a boss, which matters from afar
}

// Body returns where a unit is drawn, or false if none with that id is.
func (c *Culled) Body(id sim.ID) (Body, bool) {
	i := sort.Search(len(c.Units), func(i int) bool { return c.Units[i].ID >= id }) // unlike slices, it copies no unit
	if i == len(c.Units) || c.Units[i].ID != id || !c.OfUnits.Verdicts[i].Drawn() {
		return Body{}, false
	}
	u := &c.Units[i]
	at, reach := u.At(c.blend), sim.Vec{X: float64(u.Radius), Y: float64(u.Radius)}
	b := Body{Box: sim.Box{Min: at.Sub(reach), Max: at.Add(reach)}, Verdict: c.OfUnits.Verdicts[i], Landmark: u.anchored || u.boss}
	if _, b.Selected = slices.BinarySearch(c.selected, id); u.anchored {
		cells := c.sites[id].cells
		b.Box = sim.Box{Min: sim.Vec{X: float64(cells.Min.X), Y: float64(cells.Min.Y)}, Max: sim.Vec{X: float64(cells.Max.X), Y: float64(cells.Max.Y)}}
	}
	return b, true
}
