package flow

import (
	"testing"

	"github.com/throng-sim/throng/sim/internal/geom"
	"github.com/throng-sim/throng/sim/internal/terrain"
)

// BenchmarkBake bakes the whole of a 512 x 512 map of rooms with doors.
func BenchmarkBake(b *testing.B) {
	const side = 512
	ground := terrain.New(side, side, func(x, y int) uint8 {
		if x%40 == 0 && y%40 > 4 || y%40 == 0 && x%40 > 4 {
			return terrain.Wall
		}
		return terrain.Plain
	})
	costs := NewCosts(ground, 1)
	for b.Loop() {
		NewField(Inputs{Costs: costs, Goal: geom.At(100.5, 100.5)}).Within(Unreached)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/(side*side), "ns/node")
}
