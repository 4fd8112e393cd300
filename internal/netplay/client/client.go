// Package client plays on a server. It owns a mirror of as much of the server's world as its team may see,
// predicts the units that it has ordered, and interpolates the rest.
//
// One goroutine at a time may use a Client and its world.
package client

import (
	"context"
	"errors"
	"time"

	"github.com/throng-sim/throng/sim"
)

// Options say who joins, and as what.
type Options struct {
	Name     string
	Password string
	Secret   string // the admin's, which allows every command
	Team     *int   // nil takes any that is free
	Spectate bool
	Threads  int // of the mirror, as in sim.Config
}

// State is how a client stands with its server.
type State uint8

// The states.
const (
	Connected    State = iota
	Reconnecting       // the world stays as it was last seen
	Ended              // for good; Client.Err says why
)

// Stats describe the connection and the prediction over the last second.
type Stats struct {
	RoundTrip             time.Duration
	BytesIn, BytesOut     float64 // a second
	MeanError, WorstError float64 // cells between the server's positions and those predicted for the same ticks
	Units, Predicted      int
	ServerTick            int
	Reconnects            int // since Dial
}

// Ghost is where the server last said that a unit is.
type Ghost struct {
	Unit      sim.ID
	At        sim.Vec
	Radius    float64
	Predicted bool
}

// Client is one player's or spectator's end of a match.
type Client struct{ world *sim.World }

// Dial joins the server at an address: a host, host:port, or a ws or wss URL. It returns once the world has
// arrived, so a window calls it on another goroutine. The context bounds only the joining.
func Dial(_ context.Context, _ string, _ Options) (*Client, error) {
	return nil, errors.New("joining is not built yet")
}

// Close leaves the match.
func (c *Client) Close() {}

// World returns the mirror, which is the same for the client's life. It is only to be read and probed.
// After a reconnection it starts afresh, at tick 0.
func (c *Client) World() *sim.World { return c.world }

// Title returns the server's name.
func (c *Client) Title() string { return "" }

// Team returns the team that the client plays, or sim.NoTeam for a spectator.
func (c *Client) Team() int { return sim.NoTeam }

// Admin reports whether the server takes any command from the client.
func (c *Client) Admin() bool { return false }

// State returns how the client stands with its server.
func (c *Client) State() State { return Ended }

// Err returns why the client is not connected, or nil.
func (c *Client) Err() error { return nil }

// Tick takes in what the server has sent, and steps the mirror. Call it at the world's tick rate. It never waits.
func (c *Client) Tick() {}

// Order sends a command. What it does to the movement of the client's own units shows from the next Tick.
// The server may yet refuse it; see AppendRefusals.
func (c *Client) Order(sim.Command) error { return nil }

// Look tells the server what the camera shows. It may be called in every frame.
func (c *Client) Look(sim.Box) {}

// SetLag adds to the round trip a delay and, at random, up to jitter more.
func (c *Client) SetLag(_, _ time.Duration) {}

// Lag returns what SetLag has set.
func (c *Client) Lag() (delay, jitter time.Duration) { return 0, 0 }

// Stats returns the latest figures.
func (c *Client) Stats() Stats { return Stats{} }

// Sight returns what the team sees, or false if nothing limits it.
func (c *Client) Sight() (sim.Sight, bool) { return sim.Sight{}, false }

// AppendMarks appends the marks that the server last sent.
func (c *Client) AppendMarks(marks []sim.Mark) []sim.Mark { return marks }

// AppendEvents appends the server's events that came in the last Tick.
func (c *Client) AppendEvents(events []sim.Event) []sim.Event { return events }

// AppendRefusals appends the server's reasons for the commands whose refusal came in the last Tick.
func (c *Client) AppendRefusals(reasons []string) []string { return reasons }

// AppendGhosts appends a ghost for every unit, in no order.
func (c *Client) AppendGhosts(ghosts []Ghost) []Ghost { return ghosts }

// Smooth shifts Shown and Previous of some of the mirror's units, so that a correction is a glide and not a jump.
func (c *Client) Smooth([]sim.Unit) {}
