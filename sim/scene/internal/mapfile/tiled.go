package mapfile

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/throng-sim/throng/sim"
)

const (
	maxTiledDepth  = 64 // elements within elements
	maxTiledLayers = 10_000
)

// Tiled reads a map of the Tiled editor (.tmx), a cell for each tile. Where the collision layer has a tile
// there is a wall. That layer is the one named, or with no name the one that is evidently meant.
// text is UTF-8. Errors begin with name and the line.
func Tiled(name string, text []byte, layerName string) (*sim.Map, error) {
	r := tiledReader{decoder: xml.NewDecoder(bytes.NewReader(text))}
	// The declaration of a file that was converted from UTF-16 still says so.
	r.decoder.CharsetReader = func(_ string, converted io.Reader) (io.Reader, error) { return converted, nil }
	m, err := r.read(layerName)
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		r.line, err = syntax.Line, fmt.Errorf("not valid XML: %.100s", syntax.Msg)
	}
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, r.line, err)
	}
	return m, nil
}

type tiledReader struct {
	decoder *xml.Decoder
	line    int // to blame
	grid    *sim.Map
	layers  []*layer
}

// layer is a layer of any kind. Its tiles stay encoded until it is chosen.
type layer struct {
	element    xml.StartElement
	name, path string // the path has the names of the groups round it, too
	line       int
	data       xml.StartElement
	dataLine   int
	text       []byte
	tiles      []string // the ids of <tile> elements
	chunked    bool
}

func (l *layer) hasTiles() bool { return l.element.Name.Local == "layer" }

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

func (r *tiledReader) read(layerName string) (*sim.Map, error) {
	root, err := r.nextChild(nil)
	if errors.Is(err, io.EOF) || err == nil && root == nil {
		return nil, errors.New("not a Tiled map: it has no <map> element")
	} else if err != nil {
		return nil, err
	}
	mapLine := r.line
	if err := r.readHeader(*root); err != nil {
		return nil, err
	}
	if err := r.readLayers("", 1); err != nil {
		return nil, err
	}
	r.line = mapLine
	l, err := r.choose(layerName)
	if err != nil {
		return nil, err
	}
	if err := r.fill(l); err != nil {
		return nil, fmt.Errorf("layer %.60q: %w", l.path, err)
	}
	return r.grid, nil
}

func (r *tiledReader) readHeader(e xml.StartElement) error {
	if e.Name.Local != "map" {
		return fmt.Errorf("not a Tiled map: it begins with <%.40s>, not <map>", e.Name.Local)
	}
	if o := attribute(e, "orientation"); o != "" && !strings.EqualFold(o, "orthogonal") {
		return fmt.Errorf("the orientation %.40q is not supported, only orthogonal", o)
	}
	if infinite := attribute(e, "infinite"); infinite == "1" || strings.EqualFold(infinite, "true") {
		return errInfinite
	}
	width, widthErr := parseSide("width", attribute(e, "width"))
	height, heightErr := parseSide("height", attribute(e, "height"))
	err := cmp.Or(widthErr, heightErr)
	if err == nil {
		r.grid, err = sim.NewMap(width, height)
	}
	return err
}

var errInfinite = errors.New("infinite maps are not supported; turn Infinite off in Tiled's map properties")

// nextChild returns the next element within the open one, or nil at its end. It collects text if asked to.
func (r *tiledReader) nextChild(text *[]byte) (*xml.StartElement, error) {
	for {
		r.line, _ = r.decoder.InputPos()
		token, err := r.decoder.Token()
		switch t := token.(type) {
		case nil, xml.EndElement:
			return nil, err
		case xml.StartElement:
			return &t, nil
		case xml.CharData:
			if text != nil {
				*text = append(*text, t...)
			}
		}
	}
}

// children visits the elements within the open one. visit must read each to its end.
func (r *tiledReader) children(depth int, text *[]byte, visit func(xml.StartElement) error) error {
	if depth > maxTiledDepth {
		return fmt.Errorf("elements are nested more than %d deep", maxTiledDepth)
	}
	for {
		e, err := r.nextChild(text)
		if e == nil {
			return err
		}
		if err := visit(*e); err != nil {
			return err
		}
	}
}

func (r *tiledReader) skip(depth int) error {
	return r.children(depth, nil, func(xml.StartElement) error { return r.skip(depth + 1) })
}

func (r *tiledReader) readLayers(prefix string, depth int) error {
	return r.children(depth, nil, func(e xml.StartElement) error {
		if !slices.Contains([]string{"layer", "group", "objectgroup", "imagelayer"}, e.Name.Local) {
			return r.skip(depth + 1)
		}
		if len(r.layers) == maxTiledLayers {
			return fmt.Errorf("more than %d layers", maxTiledLayers)
		}
		l := &layer{element: e, name: attribute(e, "name"), line: r.line}
		l.path, r.layers = prefix+l.name, append(r.layers, l)
		if e.Name.Local == "group" {
			// Every layer within copies the prefix, so it must stay short.
			return r.readLayers(fmt.Sprintf("%.500s/", l.path), depth+1)
		}
		return r.children(depth+1, nil, func(e xml.StartElement) error {
			if e.Name.Local != "data" {
				return r.skip(depth + 2)
			}
			return r.readData(l, e, depth+2)
		})
	})
}

func (r *tiledReader) readData(l *layer, data xml.StartElement, depth int) error {
	l.data = data
	l.dataLine, _ = r.decoder.InputPos()
	return r.children(depth, &l.text, func(e xml.StartElement) error {
		if l.chunked = l.chunked || e.Name.Local == "chunk"; e.Name.Local == "tile" {
			l.tiles = append(l.tiles, cmp.Or(attribute(e, "gid"), "0"))
		}
		return r.skip(depth + 1)
	})
}

// choose returns the collision layer.
func (r *tiledReader) choose(name string) (*layer, error) {
	called := func(names ...string) func(*layer) bool {
		return func(l *layer) bool {
			return slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(l.name, n) || strings.EqualFold(l.path, n) })
		}
	}
	tiled := matching(r.layers, (*layer).hasTiles)
	rules := []func(*layer) bool{func(l *layer) bool { return l.path == name }, called(name)}
	if name == "" {
		rules = []func(*layer) bool{called("collision", "collisions"), called("walls", "wall")}
	}
	for _, rule := range rules {
		if found := matching(tiled, rule); len(found) == 1 {
			return found[0], nil
		} else if len(found) > 1 {
			r.line = found[1].line
			return nil, fmt.Errorf("several layers could be the walls: %s; %s", list(found), howToChoose)
		}
	}
	// Taking the only tile layer would make walls of the floor if the real ones are shapes.
	for _, rule := range rules {
		if found := matching(r.layers, rule); len(found) > 0 {
			r.line = found[0].line
			return nil, fmt.Errorf("%.60q is a layer of the kind <%s>, and only a tile layer can be the walls (tile layers: %s)",
				found[0].path, found[0].element.Name.Local, list(tiled))
		}
	}
	switch {
	case len(tiled) == 0:
		return nil, errors.New("the map has no tile layer")
	case name != "":
		return nil, fmt.Errorf("there is no layer %.60q (tile layers: %s)", name, list(tiled))
	case len(tiled) > 1:
		return nil, fmt.Errorf("no layer is called Collision or Walls (tile layers: %s); %s", list(tiled), howToChoose)
	}
	return tiled[0], nil
}

const howToChoose = `rename one, or choose it in a scene with layer = "NAME" under [map]`

func matching(layers []*layer, rule func(*layer) bool) []*layer {
	return slices.DeleteFunc(slices.Clone(layers), func(l *layer) bool { return !rule(l) })
}

func list(layers []*layer) string {
	const most = 30
	var paths []string
	for _, l := range layers[:min(most, len(layers))] {
		paths = append(paths, fmt.Sprintf("%.60q", l.path))
	}
	if len(layers) > most {
		paths = append(paths, fmt.Sprintf("and %d more", len(layers)-most))
	}
	return cmp.Or(strings.Join(paths, ", "), "none")
}
