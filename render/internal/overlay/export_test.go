package overlay

import (
	"image/color"
	"testing"

	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/render/internal/legend"
	"github.com/throng-sim/throng/sim"
)

// planted is an overlay that reports each part of it that runs.
type planted func(part string)

func (run planted) draw(*pen) legend.Legend {
	run("drawing")
	return legend.Legend{Keys: []legend.Key{{Mark: func(canvas.Canvas, canvas.Point, float64, color.NRGBA) { run("legend") }}}}
}

// Plant puts such an overlay first in the table, for one test.
func Plant(t *testing.T, name string, run func(part string)) {
	before := Table
	t.Cleanup(func() { Table = before })
	Table = append([]Kind{{
		Name: name, level: onGround,
		capture: func(*Source) drawing { run("capture"); return planted(run) },
		probe:   func(*Source, sim.Phase, sim.View) { run("probe") },
	}}, Table...)
}
