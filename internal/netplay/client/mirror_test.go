package client

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng/internal/netplay/wire"
	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/modules/combat"
)

// rig joins a mirror to a world in lockstep, with a delay that is counted in ticks.
type rig struct {
	mirror
	t        testing.TB
	truth    *sim.World
	down, up int // ticks on the way to the client, and back
	jitter   int // ticks more, at most, on the way to the client
	every    int // ticks between the states of a unit
	refuses  bool

	rng      *rand.Rand
	orders   int
	told     map[sim.ID]wire.Unit
	numbers  map[sim.ID]int32
	requests []timed[wire.Order]
	updates  []timed[wire.Update]
}

type timed[T any] struct {
	due     int
	message T
}

var soldier = sim.DefineType{Type: sim.UnitType{Name: "soldier", Radius: 0.4, Speed: 4}}

// newRig has a square of the client's soldiers, and a round trip of 5 ticks, which is 167 ms.
func newRig(t testing.TB, side int, walls ...image.Rectangle) (*rig, []sim.ID) {
	ground, _ := sim.NewMap(96, 64)
	for _, wall := range walls {
		ground.Fill(wall, sim.Wall)
	}
	r := &rig{
		mirror: mirror{threads: 1}, t: t, down: 3, up: 2, every: 1,
		rng: rand.New(rand.NewPCG(1, 1)), told: map[sim.ID]wire.Unit{}, numbers: map[sim.ID]int32{},
	}
	var err error
	r.truth, err = sim.New(sim.Config{Map: ground, Threads: 1, Modules: []string{"combat"}})
	r.must(err)
	r.must(r.restart(wire.Welcome{Team: 1, Map: ground, Modules: []string{"combat"}, Rules: []sim.Command{soldier}}))
	r.must(r.truth.Apply(soldier))
	spawn, squad := sim.Spawn{Type: "soldier", Team: 1}, []sim.ID{}
	for i := range side * side {
		spawn.Positions, squad = append(spawn.Positions, sim.Vec{X: 10.3 + 1.1*float64(i%side), Y: 26.7 + 1.1*float64(i/side)}), append(squad, sim.ID(i))
	}
	r.must(r.truth.Apply(spawn))
	r.run(40, nil)
	return r, squad
}

func (r *rig) must(err error) {
	if r.t.Helper(); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) order(c sim.Command) {
	r.orders++
	r.requests = append(r.requests, timed[wire.Order]{r.truth.Tick() + r.up, wire.Order{Number: r.orders, Command: c}})
	r.predict(r.orders, c)
}

func (r *rig) serve() (u wire.Update) {
	for ; len(r.requests) > 0 && r.requests[0].due <= r.truth.Tick(); r.requests = r.requests[1:] {
		order := r.requests[0].message
		if u.Acks = append(u.Acks, wire.Ack{Number: order.Number, Tick: r.truth.Tick()}); r.refuses {
			u.Acks[len(u.Acks)-1].Refusal = "no"
			continue
		}
		r.must(r.truth.Apply(order.Command))
		_, units, _ := r.movement(order.Command)
		for _, id := range units {
			r.numbers[id] = int32(order.Number)
		}
	}
	r.truth.Step()
	u.Tick = r.truth.Tick()
	for _, unit := range r.truth.AppendUnits(nil) {
		state := wire.UnitOf(&unit)
		if state.OrderNumber = r.numbers[unit.ID]; state != r.told[unit.ID] && (u.Tick+int(unit.ID))%r.every == 0 {
			u.Units, r.told[unit.ID] = append(u.Units, state), state
		}
	}
	return u
}

func (r *rig) run(ticks int, afterEach func()) {
	for range ticks {
		u := r.serve()
		r.updates = append(r.updates, timed[wire.Update]{u.Tick + r.down + r.rng.IntN(r.jitter+1), u})
		for ; len(r.updates) > 0 && r.updates[0].due <= u.Tick; r.updates = r.updates[1:] {
			r.must(r.update(r.updates[0].message))
		}
		if r.must(r.step()); afterEach != nil {
			afterEach()
		}
	}
}

func (r *rig) shown() []sim.Unit {
	units := r.world.AppendUnits(nil)
	r.Smooth(units)
	return units
}

// fastest runs on, and returns the greatest speed at which any unit was drawn, in cells a second.
func (r *rig) fastest(ticks int) (speed float64) {
	before := r.shown()
	r.run(ticks, func() {
		now := r.shown()
		for i, u := range now {
			speed = max(speed, u.Shown.Sub(before[i].Shown).Len()*float64(r.world.TickRate()))
		}
		before = now
	})
	return speed
}

func (r *rig) wantAgreement() {
	r.t.Helper()
	for _, u := range r.shown() {
		if want, _ := r.truth.Unit(u.ID); u.Shown.Sub(want.Position).Len() > wire.Precision || u.Order != want.Order || u.Holding != want.Holding {
			r.t.Fatalf("at rest the client has %+v, and the server %+v", u, want)
		}
	}
	if len(r.busy) > 0 {
		r.t.Errorf("at rest %d units still take work", len(r.busy))
	}
}

func TestAnOrderShowsInTheNextTick(t *testing.T) {
	goal, one := sim.Vec{X: 30, Y: 27}, []sim.ID{0}
	for _, c := range []sim.Command{
		sim.Move{Units: one, To: goal}, sim.Move{Units: one, To: goal, Queue: true}, sim.Shift{Units: one, By: goal},
		sim.MoveEach{Units: one, Goals: []sim.Vec{goal}}, sim.Patrol{Units: one, To: goal}, combat.AttackMove{Units: one, To: goal},
	} {
		r, _ := newRig(t, 1)
		before := r.shown()[0]
		r.up = 20
		r.order(c)
		if r.run(1, nil); r.shown()[0].Order != sim.Moving {
			t.Errorf("%T: it is not under way", c)
		}
		r.run(10, nil)
		if real, _ := r.truth.Unit(0); r.shown()[0].Shown.X < before.Shown.X+0.3 || real.Order != sim.NoOrder {
			t.Errorf("%T: the client has %+v, and the server %+v", c, r.shown()[0], real)
		}
	}
}

func TestAMarchingSquadIsPredictedClosely(t *testing.T) {
	goal := sim.Vec{X: 70, Y: 34}
	for _, c := range []struct {
		name        string
		walls       []image.Rectangle
		turns       bool
		mean, worst float64 // cells
	}{
		{"in the open", nil, false, 0.03, 0.6},
		{"turning every second", nil, true, 0.05, 0.8},
		{"through a gap", []image.Rectangle{image.Rect(40, 0, 42, 30), image.Rect(40, 34, 42, 64)}, false, 0.06, 1},
	} {
		r, squad := newRig(t, 7, c.walls...)
		r.order(sim.Move{Units: squad, To: goal})
		for turn := 0; c.turns && turn < 8; turn++ {
			r.run(30, nil)
			r.order(sim.Move{Units: squad, To: sim.Vec{X: 70, Y: float64(10 + turn%2*44)}})
		}
		speed := r.fastest(1000)
		t.Logf("%s: the error is %.3f cells on average and %.2f at worst; drawn at up to %.1f cells a second", c.name, r.misses.mean(), r.misses.worst, speed)
		if r.misses.count < 300*len(squad) || r.misses.mean() > c.mean || r.misses.worst > c.worst {
			t.Errorf("%s: %+v", c.name, r.misses)
		}
		r.wantAgreement()
	}
}

func TestAJamIsLeftToTheServer(t *testing.T) {
	r, army := newRig(t, 14, image.Rect(40, 0, 42, 30), image.Rect(40, 34, 42, 64))
	r.order(sim.Move{Units: army, To: sim.Vec{X: 70, Y: 34}})
	if speed := r.fastest(900); r.misses.mean() > 0.1 || r.misses.worst > 1.2 || speed > 12 {
		t.Errorf("the errors are %+v, and units are drawn at up to %g cells a second", r.misses, speed)
	}
	r.wantAgreement()
}

func TestAUnitThatWasOnTheMoveStaysPredicted(t *testing.T) {
	r, one := newRig(t, 1)
	r.must(r.truth.Apply(sim.Move{Units: one, To: sim.Vec{X: 80, Y: 27}}))
	r.run(60, nil)
	r.order(sim.Move{Units: one, To: sim.Vec{X: 20, Y: 60}})
	r.run(45, nil)
	if r.misses.worst < lostBeyond || !r.AppendGhosts(nil)[0].Predicted {
		t.Errorf("after an error of %g it is %+v", r.misses.worst, r.AppendGhosts(nil))
	}
}

func TestWhatWasNotForeseenIsCorrectedInAGlide(t *testing.T) {
	r, one := newRig(t, 1)
	r.order(sim.Move{Units: one, To: sim.Vec{X: 60, Y: 27}})
	r.run(30, nil)
	r.must(r.truth.Apply(sim.Push{Units: one, Velocity: sim.Vec{Y: 4}}))
	var jerk float64 // the greatest change of the drawn velocity in a tick
	last, pace := r.shown()[0].Shown, sim.Vec{X: 4}
	r.run(40, func() {
		u := r.shown()[0]
		if u.Previous.Sub(last).Len() > 1e-6 {
			t.Fatalf("it was drawn at %v, and goes on from %v", last, u.Previous)
		}
		velocity := u.Shown.Sub(last).Scale(30)
		jerk, last, pace = max(jerk, velocity.Sub(pace).Len()), u.Shown, velocity
	})
	if real, _ := r.truth.Unit(0); jerk > 1 || last.Sub(real.Position).Len() > 0.5 || r.misses.worst < 0.2 {
		t.Errorf("it is drawn at %v for %v, after a jerk of %g and an error of %g", last, real.Position, jerk, r.misses.worst)
	}
}

func TestAUnitThatIsThrownFarIsHandedOverWithoutAJump(t *testing.T) {
	const thrown = 10 // cells a second
	r, one := newRig(t, 1)
	r.order(sim.Move{Units: one, To: sim.Vec{X: 60, Y: 27}})
	r.run(30, nil)
	r.must(r.truth.Apply(sim.Push{Units: one, Velocity: sim.Vec{Y: thrown}}))
	if speed := r.fastest(40); speed > 1.2*thrown || r.AppendGhosts(nil)[0].Predicted {
		t.Errorf("it is drawn at up to %g cells a second, and is %+v", speed, r.AppendGhosts(nil))
	}
	r.run(500, nil)
	r.wantAgreement()
}

func TestARefusedOrderIsTakenBack(t *testing.T) {
	r, squad := newRig(t, 2)
	r.refuses = true
	r.order(sim.Move{Units: squad, To: sim.Vec{X: 60, Y: 27}})
	if speed := r.fastest(90); speed == 0 || speed > 5 || len(r.refusals) != 1 {
		t.Errorf("drawn at up to %g cells a second, with the refusals %q", speed, r.refusals)
	}
	r.wantAgreement()
}

func TestAUnitThatAnotherOrdersFollowsTheServer(t *testing.T) {
	r, squad := newRig(t, 2)
	r.order(sim.Move{Units: squad, To: sim.Vec{X: 60, Y: 27}})
	r.run(30, nil)
	clear(r.numbers)
	r.must(r.truth.Apply(sim.Hold{Units: squad}))
	if r.run(r.down+2, nil); r.AppendGhosts(nil)[0].Predicted {
		t.Error("it is still predicted")
	}
	r.run(90, nil)
	r.wantAgreement()
}

func TestOthersMoveEvenlyThroughJitterAndScarceNews(t *testing.T) {
	for _, c := range []struct{ jitter, every int }{{0, 1}, {4, 1}, {0, 3}, {2, 20}} {
		r, one := newRig(t, 1)
		r.jitter, r.every = c.jitter, c.every
		r.must(r.truth.Apply(sim.Move{Units: one, To: sim.Vec{X: 80, Y: 27}}))
		r.run(90, nil)
		last := r.shown()[0].Shown
		r.run(200, func() {
			now := r.shown()[0].Shown
			if speed := (now.X - last.X) * 30; speed < 3 || speed > 5 {
				t.Fatalf("%+v: it is drawn at %g cells a second, and walks at 4", c, speed)
			}
			last = now
		})
		r.run(400, nil)
		r.wantAgreement()
	}
}

// FuzzUpdate gives a mirror whatever a decoder lets through.
func FuzzUpdate(f *testing.F) {
	ground, _ := sim.NewMap(96, 64)
	encode := func(u wire.Update) (welcome, update []byte) {
		var encoder wire.Encoder
		welcome, _ = encoder.Append(nil, wire.Welcome{Team: 1, Map: ground})
		update, _ = encoder.Append(nil, u)
		return welcome, update
	}
	welcome, seed := encode(wire.Update{
		Tick: 45, Acks: []wire.Ack{{Number: 1, Tick: 42}}, Gone: []sim.ID{2}, Ground: []sim.Paint{{Area: image.Rect(9, 25, 12, 28)}},
		Units: []wire.Unit{{ID: 1, Radius: 0.4, Team: 1, OrderNumber: 1, Velocity: wire.Speed{X: 64}}, {ID: 9, Radius: 1, Site: wire.Area{MaxX: 2, MaxY: 2}}},
		Items: []sim.Item{{Kind: "gold", Amount: 1}},
	})
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		var decoder wire.Decoder
		_, _ = decoder.Decode(welcome)
		reply, _ := decoder.Decode(data)
		if u, ok := reply.(wire.Update); ok {
			r, squad := newRig(t, 2)
			r.order(sim.Move{Units: squad, To: sim.Vec{X: 60, Y: 27}})
			for err, i := r.update(u), 0; err == nil && i < 4; i++ {
				r.order(sim.Stop{Units: squad[:i]})
				err = r.step()
			}
		}
	})
}
