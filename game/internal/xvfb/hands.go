package xvfb

import (
	"image"
	"strconv"
)

// Button is a mouse button, by its number in X.
type Button string

// The buttons.
const (
	Left   Button = "1"
	Middle Button = "2"
	Right  Button = "3"
)

// act pauses after each action, for the window reads the cursor only once a frame, and draws slowly in software.
func (d *Display) act(args ...string) {
	d.t.Helper()
	d.run("xdotool", append(args, "sleep", "0.4")...)
}

// Move puts the cursor on a pixel.
func (d *Display) Move(to image.Point) { d.act("mousemove", strconv.Itoa(to.X), strconv.Itoa(to.Y)) }

// Click clicks on a pixel.
func (d *Display) Click(b Button, at image.Point) {
	d.Move(at)
	d.act("click", string(b))
}

// Drag holds a button from one pixel to another.
func (d *Display) Drag(b Button, from, to image.Point) {
	d.Move(from)
	d.act("mousedown", string(b))
	d.Move(to)
	d.act("mouseup", string(b))
}

// Key presses and releases a key or a chord, by xdotool's name: "F1", "space", "ctrl+a".
func (d *Display) Key(name string) { d.act("key", name) }

// Enter types a line and presses Return.
func (d *Display) Enter(line string) {
	d.run("xdotool", "type", "--delay", "40", line)
	d.Key("Return")
}
