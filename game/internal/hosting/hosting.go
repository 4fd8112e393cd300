// Package hosting runs a server inside the window.
package hosting

import (
	"errors"

	"github.com/throng-sim/throng/sim"
)

type Options struct {
	Name, Password string
	Port           int
	Public         bool
	Config         sim.Config
}
type Host struct{ Address, Local, Secret string }

func Start(Options, any) (*Host, error)          { return nil, errors.ErrUnsupported }
func (h *Host) Snapshot() (*sim.Snapshot, error) { return nil, errors.ErrUnsupported }
func (h *Host) Players() int                     { return 0 }
func (h *Host) Close()                           {}

const DefaultPort = 7373
