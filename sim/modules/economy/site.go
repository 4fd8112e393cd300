package economy

import "image"

// Site returns the cells that the building would take if its type has a footprint of a side, for a preview.
func (c Construct) Site(side float64) image.Rectangle { return siteAt(c.At, side) }
