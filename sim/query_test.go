package sim_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng/sim"
)

func TestBoxAndRadiusFindWhatALookAtEveryUnitFinds(t *testing.T) {
	s := battle(t, sim.Config{Threads: 1}, 12)
	random := rand.New(rand.NewPCG(1, 2))
	found := 0
	for range 150 {
		// Sixteenths are exact in fixed point.
		centre, reach := at(float64(random.IntN(96*16))/16, float64(random.IntN(96*16))/16), float64(random.IntN(20*16))/16
		var inCircle, inSquare []sim.ID
		for _, u := range s.AppendUnits(nil) {
			dx, dy := math.Abs(u.Position.X-centre.X), math.Abs(u.Position.Y-centre.Y)
			if math.Hypot(dx, dy) <= reach+u.Radius {
				inCircle = append(inCircle, u.ID)
			}
			if math.Hypot(max(dx-reach, 0), max(dy-reach, 0)) <= u.Radius {
				inSquare = append(inSquare, u.ID)
			}
		}
		if got := s.AppendInRadius(nil, centre, reach); !slices.Equal(got, inCircle) {
			t.Fatalf("tick %d, circle %v %g: got %v, want %v", s.Tick(), centre, reach, got, inCircle)
		}
		square := sim.Box{Min: at(centre.X-reach, centre.Y-reach), Max: at(centre.X+reach, centre.Y+reach)}
		if got := s.AppendInBox(nil, square); !slices.Equal(got, inSquare) {
			t.Fatalf("tick %d, box %v: got %v, want %v", s.Tick(), square, got, inSquare)
		}
		found += len(inCircle)
		s.Step()
	}
	if found == 0 {
		t.Error("no query found anything")
	}
}

func TestARayEndsAtTheFirstObstacle(t *testing.T) {
	s := draw(t, `
		..............#.
		.a..f......b..#.
		..............#.`)
	a, b := s.spawn(soldier, s.marks['a']...)[0], s.spawn(soldier, s.marks['b']...)[0]
	s.spawn(sim.UnitType{Name: "bird", Radius: 0.4, Flying: true}, s.marks['f']...)
	east, west := at(1, 0), at(-1, 0)
	for name, c := range map[string]struct {
		ray  sim.Ray
		want sim.Hit
	}{
		"out of a unit and past a flyer": {sim.Ray{From: at(1.5, 1.5), To: at(16, 1.5)}, sim.Hit{Point: at(11.1, 1.5), Normal: west, Distance: 9.6, Unit: b}},
		"the other way":                  {sim.Ray{From: at(9, 1.5), To: at(0, 1.5)}, sim.Hit{Point: at(1.9, 1.5), Normal: east, Distance: 7.1, Unit: a}},
		"walls only":                     {sim.Ray{From: at(3, 1.5), To: at(16, 1.5), WallsOnly: true}, sim.Hit{Point: at(14, 1.5), Normal: west, Distance: 11, Wall: true}},
		"beside the units, off the map":  {sim.Ray{From: at(13, 0.5), To: at(-5, 0.5)}, sim.Hit{Point: at(0, 0.5), Normal: east, Distance: 13, Wall: true}},
		"from inside a wall":             {sim.Ray{From: at(14.5, 1.5), To: at(0, 1.5)}, sim.Hit{Point: at(14.5, 1.5), Wall: true}},
	} {
		got, hit := s.Raycast(c.ray)
		off := distance(got.Point, c.want.Point) + distance(got.Normal, c.want.Normal) + math.Abs(got.Distance-c.want.Distance)
		if !hit || off > 1e-3 || got.Wall != c.want.Wall || got.Unit != c.want.Unit {
			t.Errorf("%s: got %+v, %t; want %+v", name, got, hit, c.want)
		}
	}
	if got, hit := s.Raycast(sim.Ray{From: at(3, 1.5), To: at(11, 1.5)}); hit {
		t.Errorf("a ray that ends short of a unit hit %+v", got)
	}
}

func TestRouteLength(t *testing.T) {
	s := draw(t, `
		.........#..........#####
		.........#..........#...#
		..a...e..#..b.......#.c.#
		.........#..........#####
		.........#...............
		.........#...............
		.........................
		#########################
		m~~~~~~~~~~n.............`)
	for _, c := range []struct {
		name                string
		from, to            rune
		radius, least, most float64 // most is 0 if there is no way
	}{
		{"a clear line", 'a', 'e', 0.4, 3.9, 4.1},
		{"round a wall", 'a', 'b', 0.4, 12.7, 14.8}, // a taut string is 12.7 long
		{"through mud", 'm', 'n', 0.4, 29, 33},
		{"too wide for the gap", 'a', 'b', 0.6, 0, 0},
		{"into a sealed room", 'a', 'c', 0.4, 0, 0},
		{"no radius", 'a', 'e', math.NaN(), 0, 0},
	} {
		got, ok := s.RouteLength(s.marks[c.from][0], s.marks[c.to][0], c.radius)
		if ok != (c.most > 0) || ok && (got < c.least || got > c.most) {
			t.Errorf("%s: got %g, %t; want %g to %g", c.name, got, ok, c.least, c.most)
		}
	}
}
