package placement

import (
	"encoding/binary"
	"hash/fnv"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng/sim"
)

func floor(width, height int, walls ...image.Rectangle) *Floor {
	m, _ := sim.NewMap(width, height)
	for _, wall := range walls {
		m.Fill(wall, sim.Wall)
	}
	return NewFloor(m)
}

func spread(t *testing.T, f *Floor, radius float64, count int) []sim.Vec {
	t.Helper()
	unit := sim.UnitType{Radius: radius}
	positions, err := f.Spread(unit, f.ground.Bounds(), count)
	if err == nil {
		_, err = f.Place(unit, positions, false)
	}
	if err != nil || len(positions) != count {
		t.Fatalf("placed %d of %d: %v", len(positions), count, err)
	}
	return positions
}

// closest returns the least distance from a point of a to another point of b.
func closest(a, b []sim.Vec) float64 {
	least := math.Inf(1)
	for i, p := range a {
		for j, q := range b {
			if &a[i] != &b[j] {
				least = min(least, math.Hypot(p.X-q.X, p.Y-q.Y))
			}
		}
	}
	return least
}

func TestDiscsAreClearOfWallsAndOfEachOther(t *testing.T) {
	random, digest := rand.New(rand.NewPCG(1, 2)), fnv.New64a()
	for range 40 {
		var walls []image.Rectangle
		for range 4 {
			x, y := random.IntN(30), random.IntN(30)
			walls = append(walls, image.Rect(x, y, x+1+random.IntN(6), y+1+random.IntN(6)))
		}
		f, tenths := floor(30, 30, walls...), 2+random.IntN(10)
		radius := float64(tenths) / 10
		positions := spread(t, f, radius, 1+random.IntN(min(400, 12000/(tenths*tenths))))
		if gap := closest(positions, positions); gap < 2*radius-1e-6 {
			t.Errorf("discs of radius %g are %g apart", radius, gap)
		}
		for _, p := range positions {
			room := min(p.X, p.Y, 30-p.X, 30-p.Y)
			for _, w := range walls {
				dx, dy := max(float64(w.Min.X)-p.X, 0, p.X-float64(w.Max.X)), max(float64(w.Min.Y)-p.Y, 0, p.Y-float64(w.Max.Y))
				room = min(room, math.Hypot(dx, dy))
			}
			if room < radius-1e-6 {
				t.Errorf("a disc of radius %g is %g from a wall", radius, room)
			}
		}
		_ = binary.Write(digest, binary.LittleEndian, positions)
	}
	if got, want := digest.Sum64(), uint64(0xd313613346bf94d1); got != want {
		t.Errorf("the positions hash to %#x, want %#x on every CPU", got, want)
	}
}

func TestUnitsAreSpreadEvenly(t *testing.T) {
	quarters := map[[2]bool]int{}
	for _, p := range spread(t, floor(60, 60, image.Rect(0, 0, 30, 30)), 0.4, 900) {
		quarters[[2]bool{p.X < 30, p.Y < 30}]++
	}
	for _, n := range quarters {
		if len(quarters) != 3 || n < 275 || n > 325 {
			t.Fatalf("the three free quarters hold %v", quarters)
		}
	}
}

func TestTightAreas(t *testing.T) {
	corridors := []image.Rectangle{image.Rect(0, 1, 20, 3), image.Rect(0, 4, 20, 5)}
	for name, c := range map[string]struct {
		floor       *Floor
		count       int
		radius, gap float64
	}{
		"a unit in every cell":    {floor(25, 24), 600, 0.5, 1},
		"only a honeycomb fits":   {floor(25, 24), 650, 0.5, 1},
		"corridors one cell wide": {floor(20, 6, corridors...), 60, 0.45, 0.9},
		"squeezed":                {floor(10, 10), 140, 0.5, 0.75},
	} {
		positions := spread(t, c.floor, c.radius, c.count)
		if gap := closest(positions, positions); gap < c.gap-1e-6 {
			t.Errorf("%s: units are %g apart, want %g", name, gap, c.gap)
		}
	}
}

func TestGroupsShareAnArea(t *testing.T) {
	f := floor(30, 30)
	large, small, more := spread(t, f, 1.5, 9), spread(t, f, 0.4, 100), spread(t, f, 0.4, 100)
	if a, b := closest(large, small), closest(small, more); a < 1.9-1e-6 || b < 0.8-1e-6 {
		t.Errorf("groups are %g and %g apart, want 1.9 and 0.8", a, b)
	}
}

func TestFlyersStartOverWalls(t *testing.T) {
	f, crow := floor(4, 4, image.Rect(0, 0, 4, 4)), sim.UnitType{Radius: 0.4, Flying: true}
	positions, err := f.Spread(crow, f.ground.Bounds(), 4)
	if _, refused := f.Place(crow, positions, false); err != nil || refused != nil {
		t.Error(err, refused)
	}
}

func TestTheSearchEndsWhenItsWorkRunsOut(t *testing.T) {
	f := floor(100, 100)
	f.work = maxWork - 12000
	if positions, err := f.Spread(sim.UnitType{Radius: 0.4}, f.ground.Bounds(), 5000); err == nil {
		t.Errorf("placed %d units", len(positions))
	}
}
