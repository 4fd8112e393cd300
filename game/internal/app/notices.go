package app

import (
	"slices"

	"github.com/throng-sim/throng/assets"
	"github.com/throng-sim/throng/game/ui"
	"github.com/throng-sim/throng/render/canvas"
)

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
