package server

import (
	"errors"
	"fmt"

	"github.com/throng-sim/throng/internal/movement"
	"github.com/throng-sim/throng/internal/netplay/wire"
	"github.com/throng-sim/throng/sim"
)

// order is a request that waits for the next tick.
type order struct {
	wire.Order
	hasty bool // it came faster than a player may send them
}

// weightOf returns for how many orders a command counts. Each goal may need a field, for which the step has to wait.
func weightOf(c sim.Command) int {
	if each, ok := c.(sim.MoveEach); ok {
		return max(len(each.Goals), 1)
	}
	return 1
}

// obey carries out the orders that a guest has sent, and answers each. Those of a guest who takes no answers wait.
func (s *Server) obey(g *guest) {
	if !g.listening() {
		return
	}
	for range len(g.orders) {
		o := <-g.orders
		ack := wire.Ack{Number: o.Number, Tick: s.match.world.Tick()}
		c, err := s.permit(g, o)
		if err == nil {
			err = s.match.apply(c)
		}
		if err == nil {
			s.news.units.credit(movement.Units(c), author{g.serial, int32(o.Number)}, ack.Tick)
		} else {
			ack.Refusal = err.Error()
		}
		g.feed.acks = append(g.feed.acks, ack)
	}
}

// permit returns as much of an order as its sender may give. The world checks the numbers in anyone's.
func (s *Server) permit(g *guest, o order) (sim.Command, error) {
	switch {
	case g.admin:
		return o.Command, nil
	case g.team == wire.Spectator:
		return nil, errors.New("a spectator may give no commands")
	case o.hasty:
		return nil, fmt.Errorf("a player may give at most %d orders a second, and each goal counts as one", s.options.Limits.OrdersPerSecond)
	}
	return s.match.world.Team(g.team).Permit(o.Command)
}
