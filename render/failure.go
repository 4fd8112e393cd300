package render

import "github.com/throng-sim/throng/render/internal/cull"

// OcclusionFeature is the Feature of a Failure of Culling.Occlusion.
const OcclusionFeature = cull.Occlusion

// Failure tells of an optional feature that has panicked and turned itself off.
type Failure struct {
	Feature string // an overlay's name, or OcclusionFeature
	Cause   string // one line
}

// String returns a line for the user.
func (f Failure) String() string { return f.Feature + " failed and is turned off: " + f.Cause }

// Failures lists the features that the last shot or its frame asked for, and that are off because they failed.
// Each stays off, and listed, until it is left out once; asking for it after that tries it afresh.
func (r *Renderer) Failures() (failures []Failure) {
	for name, cause := range r.overlays.Failures() {
		failures = append(failures, Failure{name, cause})
	}
	if cause := r.culled.Failure(); cause != "" {
		failures = append(failures, Failure{OcclusionFeature, cause})
	}
	return failures
}
