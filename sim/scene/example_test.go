package scene_test

import (
	"fmt"
	"log"

	"github.com/throng-sim/throng/scenes"
	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/scene"
)

func ExampleLoad() {
	s, err := scene.Load(scenes.FS, "crossing.toml") // or os.DirFS("levels"), or a game's own archive
	if err != nil {
		log.Fatal(err)
	}
	world, err := s.NewWorld(sim.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()

	unit, _ := world.Unit(s.GroupIDs("east")[0])
	fmt.Println(s.Title, unit.ID, unit.Position)
	// Output: Crossing 1024 {106.75 31.75}
}
