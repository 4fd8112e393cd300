package app

import (
	"slices"

	"github.com/throng-sim/throng/assets"
	"github.com/throng-sim/throng/game/internal/input"
	"github.com/throng-sim/throng/game/ui"
	"github.com/throng-sim/throng/render/canvas"
)

// drawHint leads a newcomer to a first order, and then goes for good.
func (a *App) drawHint(field canvas.Rect) {
	a.hinted = a.hinted || a.stage.lastOrdered != nil
	if a.hinted {
		return
	}
	text := "Drag a box round some units to select them."
	if len(a.stage.shot.Selected) > 0 {
		text = "Now right-click where they should go."
	}
	more := input.Bindings[input.ToggleHelp].Gestures()[0] + " lists the controls."
	const height, closeWidth = 36, 24
	u := &a.ui
	width := u.Width(text, ui.Strong) + u.Width(more, ui.Quiet) + 3*margin + closeWidth + 6
	card := canvas.Rect{X: field.Centre().X - width/2, Y: field.Y + field.H - margin - height, W: width, H: height}
	if !a.hideMinimap {
		card.X = max(margin, min(card.X, a.stage.minimapRect(field).X-margin-width))
	}
	u.Panel(card)
	r := card.Inset(6, 6)
	a.hinted = u.Button(ui.CutRight(&r, closeWidth), ui.Button{ID: "hint", Label: "×"})
	ui.CutLeft(&r, 6)
	u.Label(ui.CutLeft(&r, u.Width(text, ui.Strong)+margin), text, ui.Strong)
	u.Label(r, more, ui.Quiet)
}

// complain shows an error until it is dismissed. Only the latest few are kept, and none twice.
func (a *App) complain(err error) {
	const most = 3
	if !slices.Contains(a.problems, err.Error()) {
		a.problems = append(a.problems[max(0, len(a.problems)-most+1):], err.Error())
	}
}

func (a *App) drawProblems(field canvas.Rect) {
	const widest, buttonWidth, mostLines = 640, 72, 8
	u := &a.ui
	column := field.Inset(max(margin, (field.W-widest)/2), margin)
	for i, problem := range a.problems {
		lines := u.Wrap(problem, column.W-buttonWidth-3*margin, ui.Body)
		lines = lines[:min(len(lines), mostLines)]
		card := ui.CutTop(&column, float64(1+len(lines))*ui.LineHeight+2*margin)
		ui.CutTop(&column, ui.Gap)
		u.Panel(card)
		u.Outline(card, 6, assets.Warning)
		r := card.Inset(margin, margin)
		side := ui.CutRight(&r, buttonWidth)
		dismissed := u.Button(ui.CutTop(&side, 26), ui.Button{ID: problem, Label: "Dismiss"})
		u.Label(ui.CutTop(&r, ui.LineHeight), "Error", ui.Strong.In(assets.Warning))
		u.Lines(&r, lines, ui.Body)
		if dismissed {
			a.problems = slices.Delete(a.problems, i, i+1)
			return
		}
	}
}
