package app

import (
	"fmt"

	"github.com/throng-sim/throng/assets"
	"github.com/throng-sim/throng/game/internal/runner"
	"github.com/throng-sim/throng/game/ui"
	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/scene"
)

// Source is where worlds come from.
type Source struct {
	Open    func(nameOrPath string) (*scene.Scene, error)
	Config  sim.Config
	Choices []Choice // the first is the scene that the empty name opens
}

// Choice is a line of the scene picker.
type Choice struct{ Name, Title, Description string }

// open loads a scene onto a stage, paused.
func (s Source) open(name string) (*stage, error) {
	loaded, err := s.Open(name)
	if err != nil {
		return nil, err
	}
	world, err := loaded.NewWorld(s.Config)
	if err != nil {
		return nil, err
	}
	if name == "" && len(s.Choices) > 0 {
		name = s.Choices[0].Name
	}
	paused := runner.Start(world, world.View, runner.Pace{Paused: true, Speed: 1})
	return &stage{name: name, title: loaded.Title, description: loaded.Description, runner: paused}, nil
}

// loading is a scene being opened in the background, while the old one runs on.
type loading struct {
	title string
	done  chan struct{}
	stage *stage
	err   error
}

func (a *App) load(c Choice) {
	a.loading.abandon()
	l := &loading{title: c.Title, done: make(chan struct{})}
	a.loading = l
	go func() {
		defer close(l.done)
		defer func() {
			if fault := recover(); fault != nil {
				l.err = fmt.Errorf("%s: %v", c.Name, fault)
			}
		}()
		l.stage, l.err = a.source.open(c.Name)
	}()
}

// abandon closes the world, if any, that a load still produces.
func (l *loading) abandon() {
	if l == nil {
		return
	}
	go func() {
		if <-l.done; l.stage != nil {
			l.stage.runner.Close()
		}
	}()
}

func (a *App) finishLoading() {
	l := a.loading
	if l == nil {
		return
	}
	select {
	case <-l.done:
	default:
		return
	}
	a.loading = nil
	if l.err != nil {
		a.complain(l.err)
		return
	}
	a.stage.runner.Close()
	a.problems = nil
	a.show(l.stage)
}

func (a *App) show(s *stage) {
	a.stage = s
	s.runner.SetPace(a.pace)
}

func (a *App) drawPicker() {
	const width, inset, mostLines = 680, 12, 3
	u := &a.ui
	descriptions, height := make([][]string, len(a.choices)), 0.0
	rowHeight := func(i int) float64 { return float64(1+len(descriptions[i]))*ui.LineHeight + 2*ui.Gap }
	for i, c := range a.choices {
		lines := u.Wrap(c.Description, min(width, u.Screen().W-2*ui.Gap)-2*dialogPadding-3*inset, ui.Quiet)
		descriptions[i] = lines[:min(len(lines), mostLines)]
		height += rowHeight(i) + ui.Gap
	}
	a.drawDialog("Scenes", width, height-ui.Gap, func(r canvas.Rect) {
		for i, c := range a.choices {
			row := ui.CutTop(&r, rowHeight(i))
			ui.CutTop(&r, ui.Gap)
			open := c.Name == a.stage.name
			if u.Button(row, ui.Button{ID: "scene " + c.Name, On: open}) {
				a.load(c)
				a.dialog = noDialog
			}
			text := row.Inset(inset, ui.Gap)
			title := ui.CutTop(&text, ui.LineHeight)
			if open {
				u.Label(ui.CutRight(&title, 160), "Open; click to restart", ui.Quiet.In(assets.Accent).Aligned(1))
			}
			u.Label(title, c.Title, ui.Strong)
			u.Lines(&text, descriptions[i], ui.Quiet)
		}
	})
}
