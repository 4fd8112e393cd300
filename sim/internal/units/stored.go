package units

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/throng-sim/throng/sim/internal/geom"
)

// Stored is a snapshot in the form in which it is saved. Columns and their fields go by name,
// so one that a later release adds is simply zero in an earlier file.
type Stored struct {
	Rows, Used, IDs int
	Columns         map[string][]byte // each a gob of a slice
}

// Store encodes a snapshot, its columns in parallel.
func (s Snapshot) Store() (Stored, error) {
	encoded, faults := make([]bytes.Buffer, len(s.columns)), make([]error, len(s.columns))
	var group sync.WaitGroup
	for i, c := range s.columns {
		group.Go(func() { faults[i] = gob.NewEncoder(&encoded[i]).Encode(c) })
	}
	group.Wait()
	stored := Stored{Rows: (s.used + Lanes - 1) / Lanes * Lanes, Used: s.used, IDs: s.ids, Columns: map[string][]byte{}}
	for i, name := range s.names {
		stored.Columns[name] = encoded[i].Bytes()
	}
	return stored, errors.Join(faults...)
}

func (a *array[T]) decode(data []byte, rows int) error {
	*a.rows = nil
	if data == nil {
		a.resize(rows)
	} else if err := gob.NewDecoder(bytes.NewReader(data)).Decode(a.rows); err != nil {
		return err
	}
	if len(*a.rows) != rows {
		return fmt.Errorf("%d rows instead of %d", len(*a.rows), rows)
	}
	return nil
}

// Load fills a new store, and checks that its units are ones that a step can handle, on a map of some size.
func (s *Store) Load(stored Stored, bounds geom.Box, types int) error {
	if stored.Used < Lanes || stored.Rows != (stored.Used+Lanes-1)/Lanes*Lanes || stored.Rows > len(stored.Columns["id"]) ||
		stored.IDs < 0 || stored.IDs > MaxIDs {
		return errors.New("the counts of units disagree")
	}
	for i, name := range s.names {
		if err := s.state[i].decode(stored.Columns[name], stored.Rows); err != nil {
			return fmt.Errorf("the units' %s: %w", name, err)
		}
	}
	s.used, s.rowOf = stored.Used, make([]int32, stored.IDs)
	for row, id := range s.ID {
		switch {
		case id < 0:
			for _, c := range s.state {
				c.vacate(row)
			}
		case row < Lanes || row >= s.used || int(id) >= stored.IDs || s.rowOf[id] != Nobody:
			return fmt.Errorf("unit %d is out of place", id)
		case !s.sound(row, bounds) || int(s.Traits[row].Type) >= types:
			return fmt.Errorf("unit %d has a value out of range", id)
		default:
			s.rowOf[id] = int32(row)
			s.count++
		}
	}
	s.disorder = s.count
	s.reindex()
	return nil
}

func (s *Store) sound(row int, bounds geom.Box) bool {
	const fastest, offMap, farthestAim = 5000, 64, 4096
	within := func(least, most float32, values ...float32) bool {
		return !slices.ContainsFunc(values, func(x float32) bool { return !(x >= least && x <= most) })
	}
	body := s.Body[row]
	return bounds.Grow(offMap).Nearest(s.Pos[row]) == s.Pos[row] && bounds.Grow(farthestAim).Nearest(s.Aim[row]) == s.Aim[row] &&
		within(-fastest, fastest, s.Vel[row].X, s.Vel[row].Y, s.Wish[row].X, s.Wish[row].Y, s.Facing[row].X, s.Facing[row].Y) &&
		within(0, fastest, body.Limit, s.Speed[row], s.Pace[row], s.Turn[row]) && within(0, 1.01, body.Step) && within(-0.01, 1.01, s.Jam[row]) &&
		within(0.04, 16, body.Radius) && within(0, 1e6, body.InvMass) && within(1e-4, 1e7, s.Accel[row], s.Traits[row].Mass) &&
		s.Layer[row] >= Ground && s.Layer[row] <= Anchored
}
