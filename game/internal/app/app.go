// Package app is all that happens in the window, with no window: each frame it takes the input as data and draws on a canvas.
// It owns what the user is looking at. The world belongs to its runner, and changes only by commands.
package app

import (
	"slices"
	"time"

	"github.com/throng-sim/throng/game/internal/input"
	"github.com/throng-sim/throng/game/internal/runner"
	"github.com/throng-sim/throng/game/ui"
	"github.com/throng-sim/throng/render"
	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/sim"
)

// The speeds at the ends of the range; between them it goes by doubling.
const slowest, fastest = 1.0 / 8, 16

// Frame is what the window knows in one frame.
type Frame struct {
	Canvas canvas.Canvas
	Screen canvas.Rect // in pixels
	Scale  float64     // pixels to a point
	Input  input.State
	Now    time.Time
	Rate   float64 // frames a second
}

// App is the state of the window.
type App struct {
	source  Source
	stage   *stage
	loading *loading
	choices []Choice

	pace        runner.Pace
	manner      manner
	overlays    []string
	hideMinimap bool
	dialog      dialog
	scroll      float64 // of the dialog
	problems    []string

	ui        ui.Context
	lastFrame time.Time
}

type dialog int

const (
	noDialog dialog = iota
	helpDialog
	sceneDialog
)

// New opens the first scene.
func New(source Source, first string) (*App, error) {
	a := &App{source: source, choices: source.Choices, pace: runner.Pace{Speed: 1}}
	s, err := source.open(first)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(a.choices, func(c Choice) bool { return c.Name == s.name }) {
		a.choices = append([]Choice{{s.name, s.title, s.name}}, a.choices...)
	}
	a.show(s)
	return a, nil
}

// Title returns the title of the open scene.
func (a *App) Title() string { return a.stage.title }

// Close ends the world.
func (a *App) Close() {
	a.loading.abandon()
	a.stage.runner.Close()
}

// Run handles the input of one frame and draws it.
func (a *App) Run(f *Frame) {
	const longestFrame = 0.1 // seconds; a hitch must not fling the camera
	elapsed := min(f.Now.Sub(a.lastFrame).Seconds(), longestFrame)
	a.lastFrame = f.Now
	in := &f.Input
	mouse := ui.Mouse{At: in.Cursor, Down: in.Left.Down, Pressed: in.Left.Pressed, Released: in.Left.Released, Wheel: in.Wheel}
	a.ui.Begin(f.Canvas, f.Screen, f.Scale, mouse, f.Now)
	field := a.ui.Screen()
	toolbar, status := ui.CutTop(&field, toolbarHeight), ui.CutBottom(&field, statusHeight)
	orderBar := ui.CutBottom(&field, orderBarHeight)

	a.finishLoading()
	s := a.stage
	s.begin(a.ui.Pixels(field), f)
	for action := range input.Action(len(input.Bindings)) {
		if in.Triggered(action) {
			a.do(action)
		}
	}
	if a.dialog == noDialog {
		s.steerCamera(f, elapsed, !a.ui.WantsMouse())
		s.command(f, a.manner, !a.ui.WantsMouse())
	}
	s.watch(a.overlays)
	for _, err := range s.runner.Errors() {
		a.complain(err)
	}

	s.draw(f)
	if !a.hideMinimap {
		s.drawMinimap(&a.ui, f, a.manner, field)
	}
	a.drawOrderBar(orderBar)
	a.drawToolbar(toolbar)
	a.drawStatus(status, f.Rate)
	switch a.dialog {
	case helpDialog:
		a.drawHelp()
	case sceneDialog:
		a.drawPicker()
	}
	a.drawProblems(field)
	a.ui.End()
}

// do carries out an action, whether it came from a key or from a button.
func (a *App) do(action input.Action) {
	pace := a.pace
	switch action {
	case input.SelectAll:
		a.stage.selectAll()
	case input.Cancel:
		a.cancel()
	case input.Stop:
		a.stage.halt(sim.Stop{Units: a.stage.shot.Selected})
	case input.Hold:
		a.stage.halt(sim.Hold{Units: a.stage.shot.Selected})
	case input.Patrol:
		a.stage.toggleAim(aimPatrol)
	case input.Follow:
		a.stage.toggleAim(aimFollow)
	case input.NextFormation:
		a.manner.formation = nextFormation(a.manner.formation)
	case input.ToggleTogether:
		a.manner.together = !a.manner.together
	case input.TogglePause:
		pace.Paused = !pace.Paused
	case input.StepOnce:
		pace.Paused = true
		defer a.stage.runner.Step() // after the pause, or the clock could add a tick of its own
	case input.Slower:
		pace.Speed = max(pace.Speed/2, slowest)
	case input.Faster:
		pace.Speed = min(pace.Speed*2, fastest)
	case input.NormalSpeed:
		pace.Speed = 1
	case input.ToggleFlow:
		a.toggleOverlay(render.FlowOverlay)
	case input.ToggleMinimap:
		a.hideMinimap = !a.hideMinimap
	case input.PickScene:
		a.toggleDialog(sceneDialog)
	case input.ToggleHelp:
		a.toggleDialog(helpDialog)
	case input.FitMap:
		a.stage.fit()
	}
	if pace != a.pace {
		a.pace = pace
		a.stage.runner.SetPace(pace)
	}
}

// cancel undoes the uppermost thing that there is to undo.
func (a *App) cancel() {
	switch {
	case len(a.problems) > 0:
		a.problems = nil
	case a.dialog != noDialog:
		a.dialog = noDialog
	case a.stage.box.active || a.stage.line.active || a.stage.aim != noAim:
		a.stage.box.active, a.stage.line.active, a.stage.aim = false, false, noAim
	default:
		a.stage.shot.Selected = nil
	}
}

func (a *App) toggleDialog(d dialog) {
	if a.dialog == d {
		d = noDialog
	}
	a.dialog, a.scroll = d, 0
}

// toggleOverlay makes a new list, for the runner may still hold the old one.
func (a *App) toggleOverlay(name string) {
	if i := slices.Index(a.overlays, name); i >= 0 {
		a.overlays = slices.Concat(a.overlays[:i], a.overlays[i+1:])
	} else {
		a.overlays = slices.Concat(a.overlays, []string{name})
	}
}
