package runner

import (
	"errors"
	"fmt"

	"github.com/throng-sim/throng/game/internal/edit"
	"github.com/throng-sim/throng/sim"
)

// Edit makes a change on every side. Report.Edited counts the calls of Edit, Undo and Redo that have been dealt with.
func (r *Runner) Edit(c edit.Change) {
	r.edit(func(j *edit.Journal, w edit.World) error { return j.Do(w, c) })
}

// Undo takes back the last edit.
func (r *Runner) Undo() { r.edit((*edit.Journal).Undo) }

// Redo makes again the edit that was last undone.
func (r *Runner) Redo() { r.edit((*edit.Journal).Redo) }

func (r *Runner) edit(do func(*edit.Journal, edit.World) error) {
	r.onArrival(func(l *loop) {
		if l.edited++; l.remote != nil {
			// others change a server's world too, so no edit is kept to be undone
			defer func() { l.journal = edit.Journal{} }()
		}
		err := do(&l.journal, edit.World{View: l.sides[0].world.View, Apply: func(c sim.Command) error { return l.give(c, l.sides) }})
		if errors.Is(err, edit.ErrNoRoom) {
			l.news.Add(News{Text: "There is no room for a unit of that type there.", Warning: true})
		} else {
			l.fail(err)
		}
	})
}

// branch keeps the journal in step with a history that has just lost its future.
func (l *loop) branch() {
	if n := l.journal.Branch(l.sides[0].world.Tick()); n > 0 {
		l.news.Add(News{Text: fmt.Sprintf("Edits made after this tick are undone (%d). Redo brings them back, until the next edit.", n), Warning: true})
	}
}
