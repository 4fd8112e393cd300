package app

import (
	"slices"

	"github.com/throng-sim/throng/game/internal/ui"
)

// question is a dialog that waits for one of some answers. Enter gives the first, and Escape or Cancel none.
type question struct {
	title, text string
	answers     []answer
}

type answer struct {
	label string
	then  func()
}

func (a *App) ask(title, text string, answers ...answer) {
	a.question, a.dialog = &question{title, text, answers}, noDialog
}

func (a *App) drawQuestion(keys ui.Keyboard) {
	const width, rowHeight = 520, 28
	u, q := &a.ui, a.question
	lines := u.Wrap(q.text, min(width, u.Screen().W-2*ui.Gap)-2*dialogPadding, ui.Body)
	panel, _ := u.Modal(width, 2*rowHeight+float64(len(lines))*ui.LineHeight+2*margin+2*dialogPadding)
	r := panel.Inset(dialogPadding, dialogPadding)
	u.Label(ui.CutTop(&r, rowHeight), q.title, ui.Heading)
	ui.CutTop(&r, ui.Gap)
	row := ui.CutBottom(&r, rowHeight)
	u.Lines(&r, lines, ui.Body)

	var chosen func()
	answers := append(slices.Clip(q.answers), answer{"Cancel", func() {}})
	for i, c := range answers {
		if u.Button(ui.CutRight(&row, max(80, u.Width(c.label, ui.Body)+2*margin)), ui.Button{ID: "answer", Label: c.label, On: i == 0}) {
			chosen = c.then
		}
		ui.CutRight(&row, ui.Gap)
	}
	if slices.Contains(keys.Keys, "Escape") {
		chosen = answers[len(answers)-1].then
	} else if entered(keys) {
		chosen = answers[0].then
	}
	if chosen != nil {
		a.question = nil
		chosen()
	}
}
