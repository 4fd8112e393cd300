package panel

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/throng-sim/throng/game/internal/ui"
	"github.com/throng-sim/throng/render"
	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/sim"
)

// Distances are those of render.Culling.
type Distances = [render.Categories]float64

func (f *frame) drawCulling(column *canvas.Rect, a *Attention) {
	f.heading(column, "Culling", "drawn", "off view", "too far", "hidden")
	for c, t := range a.Culled {
		if category := render.Category(c); t != (render.Tally{}) || category == render.Units {
			row := ui.CutTop(column, rowHeight)
			f.figures(&row, ui.Body, figure(float64(t.Drawn)), figure(float64(t.OutOfView)), figure(float64(t.TooFar)), figure(float64(t.Hidden)))
			f.Label(row, capitalised(category.String()), ui.Quiet)
		}
	}
	f.switches(column, a.Culling)
	ui.CutTop(column, ui.Gap/2)
	f.section(column, "culling", "Culling distances, in cells", "", func() {
		for c := range render.Categories {
			if !math.IsInf(c.Distance(), 1) {
				f.control(column, f.distanceControl(c))
			}
		}
	})
	space(column)
}

func (f *frame) distanceControl(c render.Category) control {
	const least, most = 1, sim.MaxMapSide
	distances := f.model.Attention.Distances
	info := sim.SettingInfo{Name: "culling distance of " + c.String(), Default: plain(c.Distance()), Kind: sim.WholeSetting, Min: least, Max: most}
	return control{info, capitalised(c.String()), plain(cmp.Or(distances[c], c.Distance())), func(typed string) error {
		value, err := strconv.Atoi(strings.TrimSpace(typed))
		if err != nil || value < least || value > most {
			return fmt.Errorf("the distance must be a whole number from %d to %d, not %q", least, most, typed)
		}
		distances[c] = float64(value)
		f.actions.Distances = &distances
		return nil
	}}
}
