package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/pprof"

	"github.com/throng-sim/throng/internal/atomicfile"
	"github.com/throng-sim/throng/internal/trace"
	"github.com/throng-sim/throng/sim"
)

// outputs are the files that a run writes. None appears until the run has ended well.
type outputs struct {
	files     []*atomicfile.File
	trace     *trace.Writer
	every     int
	profiling bool
}

// checkOutputs refuses to write over the input, or twice to one file. An empty path is no output.
func checkOutputs(input string, paths ...string) error {
	for i, path := range paths {
		if path == "" {
			continue
		}
		if sameFile(path, input) {
			return fmt.Errorf("%s is the scene, and would be overwritten", path)
		}
		for _, other := range paths[:i] {
			if filepath.Clean(path) == filepath.Clean(other) || sameFile(path, other) {
				return fmt.Errorf("%s is named for two outputs", path)
			}
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
}

func (o *outputs) start(f *runFlags) error {
	if f.trace != "" {
		file, err := o.create(f.trace)
		if err != nil {
			return err
		}
		o.trace, o.every = trace.NewWriter(file), f.every
	}
	if f.profile != "" {
		file, err := o.create(f.profile)
		if err != nil {
			return err
		}
		if err := pprof.StartCPUProfile(file); err != nil {
			return fmt.Errorf("%s: %w", f.profile, err)
		}
		o.profiling = true
	}
	return nil
}

func (o *outputs) create(path string) (*atomicfile.File, error) {
	file, err := atomicfile.Create(path)
	if err == nil {
		o.files = append(o.files, file)
	}
	return file, err
}

// record is called at the first tick and after every step.
func (o *outputs) record(view sim.View) error {
	if o.trace == nil || view.Tick()%o.every != 0 {
		return nil
	}
	return o.trace.WriteTick(view)
}

func (o *outputs) commit() error {
	o.stopProfile()
	if o.trace != nil {
		if err := o.trace.Flush(); err != nil {
			return err
		}
	}
	for _, file := range o.files {
		if err := file.Commit(); err != nil {
			return err
		}
	}
	return nil
}

// discard removes whatever has not been committed.
func (o *outputs) discard() {
	o.stopProfile()
	for _, file := range o.files {
		file.Discard()
	}
}

func (o *outputs) stopProfile() {
	if o.profiling {
		pprof.StopCPUProfile()
		o.profiling = false
	}
}
