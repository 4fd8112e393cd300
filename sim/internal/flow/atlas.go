package flow

import (
	"sync"

	"github.com/throng-sim/throng/sim/internal/terrain"
)

// Atlas is a terrain with its cost field for every class that has been asked for.
type Atlas struct {
	Terrain *terrain.Terrain

	lock  sync.Mutex
	costs map[Class]*Costs
}

// NewAtlas returns the atlas of a terrain.
func NewAtlas(t *terrain.Terrain) *Atlas { return &Atlas{Terrain: t, costs: map[Class]*Costs{}} }

// Costs returns the cost field for units of a radius.
func (a *Atlas) Costs(radius float32) *Costs { return a.CostsOf(ClassOf(radius)) }

// CostsOf returns the cost field for a class.
func (a *Atlas) CostsOf(class Class) *Costs {
	a.lock.Lock()
	defer a.lock.Unlock()
	if a.costs[class] == nil {
		a.costs[class] = NewCosts(a.Terrain, class)
	}
	return a.costs[class]
}

// Edited returns the atlas of a later terrain.
func (a *Atlas) Edited(t *terrain.Terrain) *Atlas {
	a.lock.Lock()
	defer a.lock.Unlock()
	edited := NewAtlas(t)
	for class, costs := range a.costs {
		edited.costs[class] = costs.Edited(t)
	}
	return edited
}
