package sim_test

import (
	"fmt"

	"github.com/throng-sim/throng/sim"
)

// veterancy is the module's state, which the kernel hashes, rewinds and saves.
type veterancy struct{ Marches map[sim.ID]int }

func init() {
	sim.Register(sim.ModuleInfo{
		Name: "veterans", Version: 1, Help: "Units grow faster with each march that they finish.",
		Settings: []sim.SettingInfo{{Name: "veterans.most", Kind: sim.WholeSetting, Default: "3", Max: 100, Help: "Marches that count."}},
	}, func(k *sim.Kernel, s *veterancy) {
		most := k.Setting("veterans.most")
		k.Modify(sim.SpeedHook, func(u sim.Unit, speed float64) float64 { return speed + float64(s.Marches[u.ID]) })
		k.On(sim.UnitRemoved, func(e sim.Event) { delete(s.Marches, e.Unit) })
		k.On(sim.UnitArrived, func(e sim.Event) {
			if s.Marches[e.Unit] < int(*most) {
				s.Marches[e.Unit]++
				k.Reconsider(e.Unit)
				k.Emit(k.Event("promoted", e.Unit))
			}
		})
	})
}

func ExampleRegister() {
	ground, _ := sim.NewMap(20, 20)
	world, _ := sim.New(sim.Config{Map: ground, Modules: []string{"veterans"}})
	defer world.Close()
	_ = world.Apply(sim.DefineType{Type: sim.UnitType{Name: "soldier", Radius: 0.4, Speed: 4}})
	_ = world.Apply(sim.Spawn{Type: "soldier", Positions: []sim.Vec{{X: 2, Y: 2}}})
	_ = world.Apply(sim.Move{Units: []sim.ID{0}, To: sim.Vec{X: 10, Y: 10}})
	for range 150 {
		world.Step()
	}
	fmt.Println(world.Explain(0, sim.SpeedHook))
	// Output: [{type soldier 4} {module veterans 5}]
}
