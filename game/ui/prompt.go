package ui

import (
	"github.com/throng-sim/throng/assets"
	"github.com/throng-sim/throng/render/canvas"
)

// longestCommand is the most letters that a prompt takes.
const longestCommand = 200

// Prompt is a command line. Unlike a Field it keeps its own text, and its owner decides when it gets the keys.
type Prompt struct{ editor editor }

// Text returns what has been typed.
func (p *Prompt) Text() string { return string(p.editor.text) }

// SetText replaces the text, and puts the caret at its end.
func (p *Prompt) SetText(text string) {
	p.editor = editor{text: []rune(text), caret: len([]rune(text))}
}

// Propose is SetText for a text that typing replaces.
func (p *Prompt) Propose(text string) {
	p.SetText(text)
	p.editor.selected = text != ""
}

// Type applies the letters of a frame, and the keys that edit.
func (p *Prompt) Type(k Keyboard) { p.editor.take(k, longestCommand) }

// Prompt draws a command line, with a hint while it is empty.
func (u *Context) Prompt(r canvas.Rect, p *Prompt, hint string) {
	u.Fill(r, controlCorner, assets.Void)
	u.Outline(r, controlCorner, assets.Accent)
	e, r := &p.editor, r.Inset(Gap, 0)
	if len(e.text) == 0 {
		u.Label(r.Inset(4, 0), hint, Body.In(assets.Disabled))
	}
	u.drawEditor(e, r, min(r.X, r.X+r.W-u.Width(string(e.text[:e.caret]), Body)))
}
