package sim_test

import (
	"fmt"
	"image"

	"github.com/throng-sim/throng/sim"
)

// A game makes a world, gives it commands, steps it, and hears what happened.
func Example() {
	ground, err := sim.NewMap(32, 16)
	if err != nil {
		panic(err)
	}
	ground.Fill(image.Rect(15, 0, 17, 12), sim.Wall)
	world, err := sim.New(sim.Config{Map: ground})
	if err != nil {
		panic(err)
	}
	defer world.Close()

	camp := sim.Vec{X: 27, Y: 4}
	for _, command := range []sim.Command{
		sim.DefineType{Type: sim.UnitType{Name: "scout", Radius: 0.4, Speed: 5}},
		sim.Spawn{Type: "scout", Positions: []sim.Vec{{X: 3, Y: 3}, {X: 4, Y: 3}, {X: 3, Y: 4}}},
		sim.Move{Units: []sim.ID{0, 1, 2}, To: camp},
	} {
		if err := world.Apply(command); err != nil {
			panic(err)
		}
	}

	arrivals := 0
	var events []sim.Event
	for range 15 * world.TickRate() {
		world.Step()
		events = world.AppendEvents(events[:0])
		for _, event := range events {
			if event.Kind == sim.UnitArrived {
				arrivals++
			}
		}
	}
	fmt.Println("arrivals:", arrivals)
	fmt.Println("in camp:", world.AppendInRadius(nil, camp, 2))
	// Output:
	// arrivals: 3
	// in camp: [0 1 2]
}
