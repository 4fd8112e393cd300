package sim_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/throng-sim/throng/sim"
)

// stage is a world under test, whose methods end the test on an error.
type stage struct {
	*sim.World
	t     testing.TB
	marks map[rune][]sim.Vec // the centres of the cells that were drawn with each letter
}

var soldier = sim.UnitType{Name: "soldier", Radius: 0.4, Speed: 4}

// draw makes a world of rows of text: # is wall, ~ is mud, and a letter marks a plain cell.
func draw(t testing.TB, picture string, settings ...string) *stage {
	t.Helper()
	rows := strings.Fields(picture)
	ground, marks := field(t, len(rows[0]), len(rows)), map[rune][]sim.Vec{}
	for y, row := range rows {
		for x, symbol := range row {
			switch symbol {
			case '#':
				ground.Fill(image.Rect(x, y, x+1, y+1), sim.Wall)
			case '~':
				ground.Fill(image.Rect(x, y, x+1, y+1), sim.Mud)
			default:
				marks[symbol] = append(marks[symbol], at(float64(x)+0.5, float64(y)+0.5))
			}
		}
	}
	s := open(t, sim.Config{Map: ground, Threads: 1}, settings...)
	s.marks = marks
	return s
}

// plain makes a world with no walls.
func plain(t testing.TB, width, height int, settings ...string) *stage {
	t.Helper()
	return open(t, sim.Config{Map: field(t, width, height), Threads: 1}, settings...)
}

func field(t testing.TB, width, height int, walls ...image.Rectangle) *sim.Map {
	t.Helper()
	ground, err := sim.NewMap(width, height)
	if err != nil {
		t.Fatal(err)
	}
	for _, wall := range walls {
		ground.Fill(wall, sim.Wall)
	}
	return ground
}

// open makes a world with settings given as NAME=VALUE.
func open(t testing.TB, c sim.Config, settings ...string) *stage {
	t.Helper()
	for _, pair := range settings {
		name, value, _ := strings.Cut(pair, "=")
		if err := c.Settings.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	w, err := sim.New(c)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return &stage{World: w, t: t}
}

func (s *stage) do(c sim.Command) {
	s.t.Helper()
	if err := s.Apply(c); err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) later(tick int, c sim.Command) {
	s.t.Helper()
	if err := s.Schedule(tick, c); err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) spawn(kind sim.UnitType, positions ...sim.Vec) []sim.ID {
	s.t.Helper()
	ids := make([]sim.ID, len(positions))
	for i := range ids {
		ids[i] = s.NextID() + sim.ID(i)
	}
	s.do(sim.DefineType{Type: kind})
	s.do(sim.Spawn{Type: kind.Name, Positions: positions})
	return ids
}

// send spawns a soldier on each cell of one letter, and orders them to another.
func (s *stage) send(from, to rune) []sim.ID {
	s.t.Helper()
	ids := s.spawn(soldier, s.marks[from]...)
	s.do(sim.Move{Units: ids, To: s.marks[to][0]})
	return ids
}

func (s *stage) unit(id sim.ID) sim.Unit {
	s.t.Helper()
	u, ok := s.Unit(id)
	if !ok {
		s.t.Fatalf("there is no unit %d", id)
	}
	return u
}

// run steps so many ticks and returns their events.
func (s *stage) run(ticks int) (events []sim.Event) {
	for range ticks {
		s.Step()
		events = s.AppendEvents(events)
	}
	return events
}

// arrive steps until no unit is on its way, which must take under a minute.
func (s *stage) arrive() (events []sim.Event) {
	s.t.Helper()
	for limit := s.Tick() + 60*s.TickRate(); s.Census().Moving > 0; {
		if s.Tick() == limit {
			s.t.Fatalf("after a minute: %+v", s.Census())
		}
		events = append(events, s.run(1)...)
	}
	return events
}

func at(x, y float64) sim.Vec { return sim.Vec{X: x, Y: y} }

func distance(a, b sim.Vec) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

// ranks returns a block of places, a cell apart.
func ranks(corner sim.Vec, across, down int) (places []sim.Vec) {
	for i := range across * down {
		places = append(places, at(corner.X+float64(i%across), corner.Y+float64(i/across)))
	}
	return places
}
