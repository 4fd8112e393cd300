// Package gpu is the canvas of the window. It batches shapes into triangles for Ebitengine and keeps pictures as textures.
package gpu

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/throng-sim/throng/assets"
	"github.com/throng-sim/throng/render/canvas"
)

const (
	solid      = 1 << 20 // an outline so wide that it fills any shape
	keepFrames = 600     // that a texture outlives its last use
)

// Canvas is a canvas.Canvas on an Ebitengine image.
type Canvas struct {
	smooth, flat   *ebiten.Shader
	style          style // of the queued triangles
	screen, target *ebiten.Image
	vertices       []ebiten.Vertex
	indices        []uint32
	textures       map[*canvas.Picture]*texture
	frame          int
}

// style is what the triangles of one batch have in common.
type style struct {
	shader *ebiten.Shader
	blend  ebiten.Blend
}

type texture struct {
	whole, used       *ebiten.Image
	version, lastSeen int
}

// New compiles the shaders.
func New() (*Canvas, error) {
	smooth, smoothErr := ebiten.NewShader(assets.ShapeShader)
	flat, flatErr := ebiten.NewShader(assets.FlatShader)
	if err := errors.Join(smoothErr, flatErr); err != nil {
		return nil, fmt.Errorf("compiling the shaders: %w", err)
	}
	return &Canvas{smooth: smooth, flat: flat, textures: map[*canvas.Picture]*texture{}}, nil
}

// Paint draws one frame on a screen.
func (c *Canvas) Paint(screen *ebiten.Image, draw func(canvas.Canvas)) {
	c.screen, c.target = screen, screen
	c.frame++
	draw(c)
	c.flush()
	for picture, t := range c.textures {
		if c.frame-t.lastSeen > keepFrames {
			t.whole.Deallocate()
			delete(c.textures, picture)
		}
	}
}

// Clip implements canvas.Canvas.
func (c *Canvas) Clip(to canvas.Rect) {
	c.flush()
	to = to.Snap()
	c.target = c.screen.SubImage(image.Rect(int(to.X), int(to.Y), int(to.X+to.W), int(to.Y+to.H))).(*ebiten.Image)
}

// Box implements canvas.Canvas.
func (c *Canvas) Box(r canvas.Rect, corner, outline float64, shade color.NRGBA) {
	if r.W <= 0 || r.H <= 0 {
		return
	}
	switch {
	case corner != 0 || outline != 0 || r != r.Snap():
		c.use(style{shader: c.smooth})
	case shade.A == 255:
		c.use(style{c.flat, ebiten.BlendCopy})
	default:
		c.use(style{shader: c.flat})
	}
	if outline == 0 {
		outline = solid
	}
	c.shape(r.Centre(), canvas.Point{X: 1}, r.W/2, r.H/2, min(corner, r.W/2, r.H/2), outline, shade)
}

// Line implements canvas.Canvas.
func (c *Canvas) Line(from, to canvas.Point, width float64, shade color.NRGBA) {
	axis := canvas.Point{X: 1}
	length := math.Hypot(to.X-from.X, to.Y-from.Y)
	if length > 0 {
		axis = canvas.Point{X: (to.X - from.X) / length, Y: (to.Y - from.Y) / length}
	}
	c.use(style{shader: c.smooth})
	c.shape(canvas.Between(from, to).Centre(), axis, (length+width)/2, width/2, width/2, solid, shade)
}

// shape queues a rounded box whose width lies along an axis.
func (c *Canvas) shape(centre, axis canvas.Point, halfW, halfH, corner, outline float64, shade color.NRGBA) {
	fringe := 0.0
	if c.style.shader == c.smooth {
		fringe = 0.5 // pixels beyond the edge that are partly covered
	}
	alpha := float32(shade.A) / 255
	v := ebiten.Vertex{
		ColorR: float32(shade.R) / 255 * alpha, ColorG: float32(shade.G) / 255 * alpha, ColorB: float32(shade.B) / 255 * alpha, ColorA: alpha,
		Custom0: float32(halfW), Custom1: float32(halfH), Custom2: float32(corner), Custom3: float32(outline),
	}
	n := uint32(len(c.vertices))
	for _, side := range [4][2]float64{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		x, y := side[0]*(halfW+fringe), side[1]*(halfH+fringe)
		v.SrcX, v.SrcY = float32(x), float32(y)
		v.DstX, v.DstY = float32(centre.X+x*axis.X-y*axis.Y), float32(centre.Y+x*axis.Y+y*axis.X)
		c.vertices = append(c.vertices, v)
	}
	c.indices = append(c.indices, n, n+1, n+2, n+1, n+3, n+2)
}

func (c *Canvas) use(s style) {
	if s != c.style {
		c.flush()
		c.style = s
	}
}

func (c *Canvas) flush() {
	if len(c.indices) > 0 {
		c.target.DrawTrianglesShader32(c.vertices, c.indices, c.style.shader, &ebiten.DrawTrianglesShaderOptions{Blend: c.style.blend})
		c.vertices, c.indices = c.vertices[:0], c.indices[:0]
	}
}

// Picture implements canvas.Canvas.
func (c *Canvas) Picture(p *canvas.Picture, over canvas.Rect, tint color.NRGBA) {
	pixels, _ := p.Pixels()
	if pixels.Rect.Empty() {
		return
	}
	c.flush()
	var options ebiten.DrawImageOptions
	options.GeoM.Scale(over.W/float64(pixels.Rect.Dx()), over.H/float64(pixels.Rect.Dy()))
	options.GeoM.Translate(over.X, over.Y)
	options.ColorScale.ScaleWithColor(tint)
	c.target.DrawImage(c.upload(p), &options)
}

// upload returns a picture's texture, up to date. A texture only grows, for a picture may change size every frame.
func (c *Canvas) upload(p *canvas.Picture) *ebiten.Image {
	pixels, version := p.Pixels()
	t := c.textures[p]
	if t == nil || !pixels.Rect.In(t.whole.Bounds()) {
		size := pixels.Rect.Size()
		if t != nil {
			const step = 256
			size = pixels.Rect.Union(t.whole.Bounds()).Size().Add(image.Pt(step-1, step-1)).Div(step).Mul(step)
			t.whole.Deallocate()
		}
		t = &texture{whole: ebiten.NewImage(size.X, size.Y)}
		c.textures[p] = t
	}
	if t.version != version {
		if t.used != nil {
			t.used.Recycle()
		}
		t.used, t.version = t.whole.RecyclableSubImage(pixels.Rect), version
		t.used.WritePixels(pixels.Pix)
	}
	t.lastSeen = c.frame
	return t.used
}
