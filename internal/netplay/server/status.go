package server

import "time"

// Status is a server at one moment. Its slices must not be changed.
type Status struct {
	Name, Scene string
	Modules     []string
	Tick        int
	Seats       int      // for players, taken or not
	Players     []Player // who are connected, in the order of joining
	Spectators  int
	Password    bool          // one is needed
	TickTime    time.Duration // that the last tick took: orders, the step and every client's update
}

// Player is someone who plays a team.
type Player struct {
	Name string // printable, and at most 32 characters
	Team int
}
