// Package game is the window: it shows a world and turns the mouse and the keyboard into commands.
package game

import (
	"errors"

	"github.com/throng-sim/throng/sim/scene"
)

// Options says what the window opens and how it steps it.
type Options struct {
	Scene   string                                        // a name or a path for Open
	Open    func(nameOrPath string) (*scene.Scene, error) // loads a scene
	Threads int                                           // as in sim.Config
	Kernel  string                                        // as in sim.Config
}

// Run opens the window and returns when it is closed.
func Run(Options) error { return errors.New("the window is not built yet") }
