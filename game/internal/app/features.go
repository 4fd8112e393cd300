package app

import (
	"errors"
	"slices"

	"github.com/throng-sim/throng/game/internal/input"
	"github.com/throng-sim/throng/game/internal/panel"
	"github.com/throng-sim/throng/render"
)

// feature is something in the window that the panel and the console switch by name.
type feature struct {
	panel.Switch
	flip func() error
}

func (a *App) features() []feature {
	w := &a.workbench
	all := slices.Concat(a.observerFeatures(), a.cullingFeatures(), []feature{
		{panel.Switch{Name: "oracle", Help: "Check the kept pairs against all pairs of units.", On: w.oracle}, flipper(&w.oracle)},
		a.keyed("minimap", "", input.ToggleMinimap, !a.hideMinimap),
	})
	for i, o := range render.Overlays() {
		all = append(all, a.keyed("overlay."+o.Name, "", input.FirstOverlay+input.Action(i), slices.Contains(w.overlays, o.Name)))
	}
	return all
}

func flipper(on *bool) func() error {
	return func() error {
		*on = !*on
		return nil
	}
}

func (a *App) observerFeatures() []feature {
	o := &a.stage.observer
	return []feature{a.keyed("observer", "Camera observes", input.ToggleObserver, o.on), a.keyed("stay", "Observer stays here", input.LeaveObserver, o.left)}
}

func (a *App) cullingFeatures() []feature {
	c := &a.workbench.culling
	option := func(name, label, help string, field *bool, onWhen bool) feature {
		return feature{panel.Switch{Name: "cull." + name, Label: label, Help: help, On: *field == onWhen}, flipper(field)}
	}
	return []feature{
		option("distance", "By distance", "Leave out what is far from the observer, and draw less of what is nearly so.", &c.AnyDistance, false),
		option("scale", "Scale with zoom", "Let the distances grow as the camera zooms out, so that a whole army shows.", &c.Unscaled, false),
		option("occlusion", "Behind walls", "Leave out what walls hide from the observer.", &c.Occlusion, true),
	}
}

// heedFailures shows as off the features that have failed and turned themselves off, and says why.
func (a *App) heedFailures() {
	for i := range a.stage.report.Sides {
		for _, failure := range a.stage.panes[i].renderer.Failures() {
			a.switchOff(failure)
		}
	}
}

func (a *App) switchOff(failure render.Failure) {
	switch w := &a.workbench; {
	case failure.Feature == render.OcclusionFeature && w.culling.Occlusion:
		w.culling.Occlusion = false
	case slices.Contains(w.overlays, failure.Feature):
		w.overlays = render.ToggleOverlay(w.overlays, failure.Feature)
	default:
		return // it is off already, and the frame is older than that
	}
	a.complain(errors.New(failure.String()))
}

// keyed returns the feature that an action switches.
func (a *App) keyed(name, label string, action input.Action, on bool) feature {
	return feature{panel.Switch{Name: name, Label: label, Help: input.Bindings[action].Tip(), On: on}, func() error {
		if why := a.hindrance(action); why != "" {
			return errors.New(why)
		}
		a.do(action)
		return nil
	}}
}

func (a *App) flip(name string) {
	for _, f := range a.features() {
		if f.Name != name {
			continue
		}
		if err := f.flip(); err != nil {
			a.warn(err.Error())
		}
	}
}

func switches(features []feature) (all []panel.Switch) {
	for _, f := range features {
		all = append(all, f.Switch)
	}
	return all
}
