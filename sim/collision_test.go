package sim_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/throng-sim/throng/sim"
)

// A bullet covers over six cells in a tick.
var bullet = sim.UnitType{Name: "bullet", Radius: 0.4, Speed: 200, Accel: 1e5}

// everySolver runs a test with no avoidance, on each solver, at 4 substeps and at 1. Its offset shifts
// the start through a whole tick's travel, so that no lucky landing passes for a collision.
func everySolver(t *testing.T, test func(t *testing.T, offset float64, settings []string)) {
	for _, kind := range []string{"jacobi", "gauss-seidel"} {
		for _, substeps := range []string{"4", "1"} {
			t.Run(kind+"/"+substeps, func(t *testing.T) {
				for offset := 0.0; offset < 7; offset += 0.37 {
					test(t, offset, []string{"avoid.mode=off", "solver.kind=" + kind, "solver.substeps=" + substeps})
				}
			})
		}
	}
}

func TestAFastUnitDoesNotTunnelThroughAWall(t *testing.T) {
	everySolver(t, func(t *testing.T, offset float64, settings []string) {
		s := draw(t, `
			....................#..........
			....................#..........
			....................#..........`, settings...)
		ids := s.spawn(bullet, at(1+offset, 1.5))
		s.do(sim.Steer{Units: ids, Velocity: at(200, offset)})
		s.run(15)
		if x := s.unit(ids[0]).Position.X; x < 19.5 || x > 19.61 {
			t.Fatalf("from %g it ended at %g, want it against the wall at 19.6", 1+offset, x)
		}
	})
}

func TestFastUnitsDoNotTunnelThroughEachOther(t *testing.T) {
	everySolver(t, func(t *testing.T, offset float64, settings []string) {
		for _, other := range []sim.Command{sim.Steer{Units: []sim.ID{1}, Velocity: at(-200, 0)}, sim.Hold{Units: []sim.ID{1}}} {
			s := plain(t, 60, 1, settings...) // too narrow to pass
			s.spawn(bullet, at(1+offset, 0.5), at(50, 0.5))
			s.do(sim.Steer{Units: []sim.ID{0}, Velocity: at(200, 0)})
			s.do(other)
			for range 20 {
				s.Step()
				if a, b := s.unit(0).Position, s.unit(1).Position; a.X >= b.X {
					t.Fatalf("from %g against %T: at tick %d they are at %v and %v", 1+offset, other, s.Tick(), a, b)
				}
			}
			if gap := distance(s.unit(0).Position, s.unit(1).Position); gap > 8 {
				t.Fatalf("from %g against %T: they ended %g apart", 1+offset, other, gap)
			}
		}
	})
}

func TestComplianceSoftensContacts(t *testing.T) {
	overlap := func(compliance float64) float64 {
		s := plain(t, 10, 1, "avoid.mode=off", "solver.compliance="+strconv.FormatFloat(compliance, 'f', -1, 64))
		ids := s.spawn(soldier, at(3, 0.5), at(5, 0.5))
		s.do(sim.Steer{Units: ids[:1], Velocity: at(4, 0)})
		s.do(sim.Hold{Units: ids[1:]})
		s.run(60)
		return 2*soldier.Radius - distance(s.unit(0).Position, s.unit(1).Position)
	}
	if rigid, firm, soft := overlap(0), overlap(0.002), overlap(0.01); rigid > 0.01 || firm < rigid+0.01 || soft < 2*firm {
		t.Errorf("overlaps: rigid %.4f, firm %.4f, soft %.4f", rigid, firm, soft)
	}
}

func TestUnitsOnOnePointEaseApart(t *testing.T) {
	s := plain(t, 40, 40)
	centre := at(20, 20)
	s.spawn(soldier, slices.Repeat([]sim.Vec{centre}, 100)...)
	s.run(10 * 30)
	all := s.AppendUnits(nil)
	for i, u := range all {
		if distance(u.Position, centre) > 10 {
			t.Errorf("unit %d was flung to %v", u.ID, u.Position)
		}
		for _, other := range all[:i] {
			if d := distance(u.Position, other.Position); d < 0.95*2*soldier.Radius {
				t.Fatalf("units %d and %d are %g apart", u.ID, other.ID, d)
			}
		}
	}
}

func TestUnderORCAAUnitPressesThroughParkedOnesToItsGoal(t *testing.T) {
	s := plain(t, 30, 20, "avoid.mode=rvo")
	var parked []sim.Vec
	for i := range 49 {
		if i != 24 {
			parked = append(parked, at(15+0.95*float64(i%7-3), 10+0.95*float64(i/7-3)))
		}
	}
	s.do(sim.Shift{Units: s.spawn(soldier, parked...)})
	late := s.spawn(soldier, at(5, 10))
	s.do(sim.MoveEach{Units: late, Goals: []sim.Vec{at(15, 10)}})
	if s.run(240); distance(s.unit(late[0]).Position, at(15, 10)) > 0.3 {
		t.Errorf("it is at %v", s.unit(late[0]).Position)
	}
}
