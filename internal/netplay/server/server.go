// Package server hosts a match. It owns the one true world, and tells each client what its team may know of it.
package server

import (
	"errors"
	"net"

	"github.com/throng-sim/throng/sim"
)

// Server is a running match. Any goroutine may use it.
type Server struct{}

// Start listens, and steps the world in real time until Close. Unless it fails, the world is the server's from then on.
func Start(_ *sim.World, o Options) (*Server, error) {
	_ = o.withDefaults()
	return nil, errors.ErrUnsupported
}

// Addr returns where the server listens.
func (s *Server) Addr() *net.TCPAddr { return nil }

// Status returns how the match stands. It never waits for a step.
func (s *Server) Status() Status { return Status{} }

// Snapshot returns the world as it is between two steps. It also works after Close.
func (s *Server) Snapshot() *sim.Snapshot { return nil }

// Inspect calls a function between two steps, which must not keep the view or call the server.
func (s *Server) Inspect(func(sim.View)) {}

// Step takes one tick: orders, the world's step, and an update for each client. It is for Options.Manual.
func (s *Server) Step() {}

// Close ends the match and closes the world. An error says what went wrong with the replay.
func (s *Server) Close() error { return nil }
