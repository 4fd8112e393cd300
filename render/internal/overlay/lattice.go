package overlay

import (
	"image"
	"image/color"
	"math"

	"github.com/throng-sim/throng/render/camera"
	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/sim"
)

// lattice samples a quantity at the centres of squares. They are fixed to the map, so nothing swims as the camera pans.
type lattice struct {
	step           float64     // cells
	first          image.Point // in steps from the map's corner
	width, height  int
	nodes, scratch []node
}

// node is a value and how much there is of it. A weight of 0 means no value.
type node struct{ value, weight float32 }

// cover empties the lattice and lays it over a view, and a border of nodes beyond.
// Its step is finest, doubled until it spans some pixels.
func (l *lattice) cover(cam *camera.Camera, finest, pixels float64, border int) {
	l.step = finest
	for l.step*cam.Zoom() < pixels {
		l.step *= 2
	}
	cells := cam.VisibleCells()
	steps := func(p image.Point, more int) image.Point {
		return image.Pt(int(float64(p.X)/l.step)+more, int(float64(p.Y)/l.step)+more)
	}
	l.first = steps(cells.Min, -border)
	size := steps(cells.Max, border+1).Sub(l.first)
	l.width, l.height = size.X, size.Y
	l.nodes = resized(l.nodes, l.width*l.height)
}

func (l *lattice) at(x, y int) *node { return &l.nodes[y*l.width+x] }

// place returns where a node lies, or a point between nodes.
func (l *lattice) place(x, y float64) sim.Vec {
	return sim.Vec{X: (float64(l.first.X) + x + 0.5) * l.step, Y: (float64(l.first.Y) + y + 0.5) * l.step}
}

// locate is the inverse of place.
func (l *lattice) locate(p sim.Vec) (x, y float64) {
	return p.X/l.step - 0.5 - float64(l.first.X), p.Y/l.step - 0.5 - float64(l.first.Y)
}

func (l *lattice) onScreen(cam *camera.Camera) canvas.Rect {
	return cam.BoxToScreen(sim.Box{Min: l.place(-0.5, -0.5), Max: l.place(float64(l.width)-0.5, float64(l.height)-0.5)})
}

// deposit shares a weight, and the value times it, among the four nodes round a point.
func (l *lattice) deposit(x, y float64, value, weight float32) {
	if x < 0 || y < 0 || x >= float64(l.width-1) || y >= float64(l.height-1) {
		return
	}
	column, row := int(x), int(y)
	right, down := float32(x)-float32(column), float32(y)-float32(row)
	add := func(n *node, share float32) { n.value, n.weight = n.value+value*share, n.weight+share }
	add(l.at(column, row), weight*(1-right)*(1-down))
	add(l.at(column+1, row), weight*right*(1-down))
	add(l.at(column, row+1), weight*(1-right)*down)
	add(l.at(column+1, row+1), weight*right*down)
}

// depositDisc spreads a disc's area over the nodes, in many pieces if it is wider than a step.
func (l *lattice) depositDisc(centre sim.Vec, radius float64, value float32) {
	x, y := l.locate(centre)
	r := radius / l.step
	area := float32(math.Pi * r * r)
	if r <= 1 {
		l.deposit(x, y, value, area)
		return
	}
	const goldenAngle = 2.399963 // lays points evenly on a disc, as in a sunflower
	pieces := int(4 * area)
	for i := range pieces {
		sin, cos := math.Sincos(goldenAngle * float64(i))
		out := r * math.Sqrt((float64(i)+0.5)/float64(pieces))
		l.deposit(x+out*cos, y+out*sin, value, area/float32(pieces))
	}
}

// blur smooths by 1-2-1 along both axes. It spoils one more ring of the border each time.
func (l *lattice) blur() {
	for _, stride := range [...]int{1, l.width} {
		l.scratch = resized(l.scratch, len(l.nodes))
		for i := stride; i < len(l.nodes)-stride; i++ {
			a, b, c := l.nodes[i-stride], l.nodes[i], l.nodes[i+stride]
			l.scratch[i] = node{(a.value + 2*b.value + c.value) / 4, (a.weight + 2*b.weight + c.weight) / 4}
		}
		l.nodes, l.scratch = l.scratch, l.nodes
	}
}

// between interpolates among the four nodes round a point, which must lie inside the lattice.
func (l *lattice) between(x, y float64) node {
	column, row := int(x), int(y)
	right, down := float32(x)-float32(column), float32(y)-float32(row)
	mix := func(a, b node, t float32) node {
		return node{a.value + (b.value-a.value)*t, a.weight + (b.weight-a.weight)*t}
	}
	return mix(mix(*l.at(column, row), *l.at(column+1, row), right), mix(*l.at(column, row+1), *l.at(column+1, row+1), right), down)
}

// shades is a ramp worked out beforehand, for use on every pixel.
type shades [256]color.NRGBA

func tabulate(ramp func(float64) color.NRGBA) *shades {
	var s shades
	for i := range s {
		s[i] = ramp(float64(i) / 255)
	}
	return &s
}

func (s *shades) at(t float64) color.NRGBA {
	if !(t > 0) { // NaN too
		return s[0]
	}
	return s[int(min(t, 1)*255+0.5)]
}

func setPixel(pixels *image.RGBA, x, y int, c color.NRGBA, opacity float32) {
	scaled := func(v uint8) uint8 { return uint8(float32(v) * opacity) }
	*(*[4]uint8)(pixels.Pix[y*pixels.Stride+4*x:]) = [4]uint8{scaled(c.R), scaled(c.G), scaled(c.B), scaled(255)}
}
