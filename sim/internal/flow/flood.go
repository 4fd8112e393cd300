package flow

import "slices"

// Flood yields the nodes that can reach the goal, lowest first, and bakes as it goes.
func (f *Field) Flood(yield func(Node, *Sheet) bool) {
	var band []entry
	for from, to := Value(0), 4*PerCell; ; from, to = to, plus(to, to/2) {
		sheet := f.Within(to)
		band = band[:0]
		beyond := false
		for i := range sheet.tiles {
			tile := &sheet.tiles[i]
			if tile.empty() {
				continue
			}
			corner := Node{i % f.Costs.across << tileBits, i / f.Costs.across << tileBits}
			for at := range tileArea {
				v := tile.at(at)
				if v >= from && v < to {
					band = append(band, newEntry(corner.add(Node{at % tileSide, at / tileSide}), v))
				}
				beyond = beyond || v >= to && v != Unreached
			}
		}
		slices.Sort(band)
		for _, e := range band {
			if !yield(e.node(), sheet) {
				return
			}
		}
		if !beyond && sheet.horizon() == Unreached {
			return
		}
	}
}
