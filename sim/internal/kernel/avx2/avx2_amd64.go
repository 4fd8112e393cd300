package avx2

import (
	"golang.org/x/sys/cpu"

	"github.com/throng-sim/throng/sim/internal/geom"
	"github.com/throng-sim/throng/sim/internal/kernel"
	"github.com/throng-sim/throng/sim/internal/units"
)

// Set returns the kernels, or nil if this CPU cannot run them.
func Set() *kernel.Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return nil
	}
	return &kernel.Set{
		Name: Name, Wish: wish, Guard: guard, Descend: descend, Pair: pair, Calm: calm, Classify: classify,
		Avoid: avoid, Drive: drive, Advance: advance, Project: project, Finish: finish,
	}
}

func wish(u *units.Store, block int)
func guard(u *units.Store, block int, guards *kernel.Boxes, p *kernel.GuardParams, force kernel.Mask) (kernel.Mask, float32)
func descend(nodes []kernel.Boxes, parents []int32, box geom.Box, children []int32) int
func pair(u *units.Store, block int, guards []kernel.Boxes, rows []int32, out []kernel.Rows) int
func calm(u *units.Store, block int, rows []int32, shell float32) bool
func classify(u *units.Store, block int, candidates []kernel.Rows, out []kernel.Slot, p *kernel.ClassifyParams, widest float32) (int, kernel.Notes)
func avoid(u *units.Store, block int, slots []kernel.Slot, p *kernel.AvoidParams)
func drive(u *units.Store, block int, p *kernel.DriveParams) kernel.Mask
func advance(u *units.Store, blocks []int32)
func project(u *units.Store, block int, slots []kernel.Slot, p *kernel.ProjectParams) bool
func finish(u *units.Store, block int, p *kernel.ProjectParams)
