package tune

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/scene"
)

// Identity says what a row was measured on. Only rows with the same one can be compared.
type Identity struct {
	Version int    // of the simulation
	Scene   string // a digest of all in the scene that reaches a world, but for the settings that the trials replace
	Sweep   string // a digest of the start state, the length of a run and the plan
	Trials  int    // in the whole sweep
}

// admit returns why rows of another identity cannot join those of this one, or nil.
func (id Identity) admit(other Identity) error {
	switch {
	case other.Version != id.Version:
		return fmt.Errorf("its rows are of simulation version %d, not %d", other.Version, id.Version)
	case other.Scene != id.Scene:
		return errors.New("its rows are of another scene, or of this one before it was changed")
	case other != id:
		return errors.New("its rows are of another sweep, with other values, ticks, seed or start")
	}
	return nil
}

// digestScene goes by what was loaded, so a scene may be moved, retitled or commented, and its map file counts.
func digestScene(s *scene.Scene, replaced []string) (string, error) {
	sum, plain := sha256.New(), *s
	plain.Title, plain.Description, plain.Expectations = "", "", nil
	if err := json.NewEncoder(sum).Encode(plain); err != nil {
		return "", err
	}
	// JSON sees neither the kind of a command nor into the settings and the map.
	for _, order := range s.Orders {
		fmt.Fprintf(sum, "%T\n", order.Command)
	}
	for _, d := range s.Directives {
		fmt.Fprintf(sum, "%T\n", d.Command)
	}
	for _, info := range sim.DescribeSettings() {
		if !slices.Contains(replaced, info.Name) && (info.Module == "" || s.Uses(info.Module)) {
			fmt.Fprintln(sum, info.Name, s.Settings.Get(info.Name))
		}
	}
	size := s.Map.Bounds().Max
	fmt.Fprintln(sum, size)
	row := make([]byte, size.X)
	for y := range size.Y {
		for x := range row {
			row[x] = byte(s.Map.At(x, y))
		}
		sum.Write(row)
	}
	return spellDigest(sum.Sum(nil)), nil
}

func digestSweep(start uint64, rate, ticks int, p Plan) string {
	sum := sha256.Sum256(fmt.Append(nil, start, rate, ticks, p))
	return spellDigest(sum[:])
}

// spellDigest begins with a letter, or a spreadsheet would round the digests that look like numbers.
func spellDigest(sum []byte) string { return fmt.Sprintf("x%x", sum[:6]) }
