package app

import (
	"fmt"
	"path/filepath"

	"github.com/throng-sim/throng/game/internal/briefing"
	"github.com/throng-sim/throng/game/internal/filepick"
	"github.com/throng-sim/throng/game/internal/filewatch"
	"github.com/throng-sim/throng/game/internal/gaze"
	"github.com/throng-sim/throng/game/internal/panel"
	"github.com/throng-sim/throng/game/internal/runner"
	"github.com/throng-sim/throng/game/internal/tally"
	"github.com/throng-sim/throng/internal/replay"
	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/scene"
)

// Source is where worlds come from.
type Source struct {
	Open    func(nameOrPath string) (*scene.Scene, error)
	Config  sim.Config
	Choices []Choice                                      // the first is the scene that the empty name opens
	Dialog  func(filepick.Request) <-chan filepick.Answer // the system's, if it is not nil and returns a channel
}

// open loads a scene or a replay onto a stage, paused.
func (s Source) open(name string, news *runner.Queue[runner.News]) (*stage, error) {
	st, options := &stage{name: name, isReplay: replay.Is(name)}, runner.Options{Pace: runner.Pace{Paused: true, Speed: 1}, News: news}
	var world *sim.World
	var err error
	if st.isReplay {
		if options.Replay, err = replay.Open(name); err != nil {
			return nil, err
		}
		st.title = filepath.Base(name)
		st.description = fmt.Sprintf("A replay of ticks %s to %s", grouped(options.Replay.Start.Tick()), grouped(options.Replay.End))
		s.Config.From = options.Replay.Start
		world, err = sim.New(s.Config)
	} else {
		var loaded *scene.Scene
		if loaded, err = s.Open(name); err != nil {
			return nil, err
		}
		st.scene, st.title, st.description = loaded, loaded.Title, loaded.Description
		st.observer.on, options.Roster = loaded.CameraObserves, tally.RosterOf(loaded.Groups)
		st.player, st.eyes, options.Eyes = loaded.Player, loaded.Player, loaded.Player
		world, err = loaded.NewWorld(s.Config)
	}
	if err != nil {
		return nil, err
	}
	if name == "" && len(s.Choices) > 0 {
		st.name = s.Choices[0].Name
	}
	options.Stem = st.stem()
	st.original = panel.Tuning{Settings: world.Settings(), Types: world.Types()}
	st.loaded = st.original
	if st.isReplay { // the camera takes over from the recorded one at the end
		options.Camera = gaze.Choose(nil, world.AppendScheduled(nil))
		st.observer.on = options.Camera.ObservesAfter(world.View, options.Replay.Commands)
	} else {
		options.Camera = gaze.Choose(world.AppendObservers(nil), world.AppendScheduled(nil))
	}
	st.observer.Camera, st.observer.on = options.Camera, st.observer.on && options.Camera != gaze.None
	st.runner = runner.Start(world, options)
	st.report = st.runner.Report()
	return st, nil
}

// loading is a scene being opened in the background, while the old one runs on.
type loading struct {
	title  string
	edited bool // it is the open scene, so the view is kept
	done   chan struct{}
	stage  *stage
	err    error
}

func (a *App) load(source Source, c Choice) {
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
		l.stage, l.err = source.open(c.Name, &a.news)
	}()
}

// abandon closes the world, if any, that a load still produces.
func (l *loading) abandon() {
	if l == nil {
		return
	}
	go func() {
		if <-l.done; l.stage != nil {
			l.stage.close()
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
	old := a.stage
	if l.edited {
		if old.shot.Frame.Terrain.Bounds() == l.stage.runner.Report().Sides[0].Frame.Terrain.Bounds() {
			l.stage.shot.Camera, l.stage.fitted = old.shot.Camera, old.fitted
			if old.observer.left && l.stage.observer.on {
				l.stage.observer.left, l.stage.observer.camera = true, old.observer.camera
			}
		}
		if briefing.SameEyes(old.player, l.stage.player) && l.stage.hasHUD() {
			l.stage.eyes = old.eyes
		}
		a.tell("Reloaded " + old.name)
	}
	a.closing.Go(old.close)
	a.problems = nil
	a.show(l.stage)
}

func (a *App) show(s *stage) {
	a.stage = s
	a.setPace(runner.Pace{Paused: a.pace.Paused && !s.isReplay, Speed: a.pace.Speed})
	a.watchFile()
}

// watchFile watches the open scene for edits, if it is a file.
func (a *App) watchFile() {
	s := a.stage
	s.file.Close()
	s.file = nil
	if !s.hasFile() || s.isReplay {
		return
	}
	var err error
	if s.file, err = filewatch.Start(s.name); err != nil {
		a.complain(err)
	}
}

// reloadIfEdited opens the scene again once it has been saved, unless that was the window's doing.
func (a *App) reloadIfEdited() {
	s := a.stage
	if a.loading != nil && !a.loading.edited || a.modal() || len(a.saves) > 0 || !s.file.Saved() || unchanged(s.name, s.ownSave) {
		return
	}
	if lost := s.unsaved(); lost == "" {
		a.reload()
	} else {
		a.ask(filepath.Base(s.name)+" has changed on disk", "Reloading it would lose the "+lost+" that are not saved.",
			answer{"Save mine as…", func() { a.saveAs(false, nil) }}, answer{"Discard and reload", a.reload})
	}
}

func (a *App) reload() {
	a.load(a.source, Choice{Name: a.stage.name, Title: a.stage.title})
	a.loading.edited = true
}
