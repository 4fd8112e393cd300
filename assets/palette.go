package assets

import "image/color"

// The map is dark and grey, and its kinds of ground differ in lightness, so that hue is left to the units.
var (
	Void     = rgb(0x0f1318)
	Plain    = rgb(0x212a33)
	Road     = rgb(0x36414b)
	Mud      = rgb(0x3a3226)
	Water    = rgb(0x14405a)
	Wall     = rgb(0x596779)
	WallEdge = rgb(0x78879b)
	WallFace = rgb(0x3c4756)
	Shadow   = color.NRGBA{4, 7, 11, 90}
	Grid     = color.NRGBA{255, 255, 255, 9}
	Selected = rgb(0xffffff)
	Marker   = rgb(0xf5e663)
)

// The colours of panels and their text.
var (
	Panel    = rgb(0x171c23)
	Border   = rgb(0x323c49)
	Control  = rgb(0x262e39)
	Hovered  = rgb(0x343f4d)
	Text     = rgb(0xe3e8ee)
	Muted    = rgb(0x97a3b2)
	Disabled = rgb(0x5b6674)
	Accent   = rgb(0x56b4e9)
	Warning  = rgb(0xf0a73a)
)

// teams is the colour-blind-safe set of Okabe and Ito, with its blue lightened and its black made grey for a dark ground.
// Teams 1 and 2, the usual rivals, have the pair that is easiest to tell apart.
var teams = [...]color.NRGBA{
	rgb(0x009e73), rgb(0x56b4e9), rgb(0xe69f00), rgb(0xcc79a7),
	rgb(0xf0e442), rgb(0xd55e00), rgb(0x2f7fd0), rgb(0xa8a8a8),
}

// Team returns the colour of a team. The colours repeat after eight teams.
func Team(team uint8) color.NRGBA { return teams[int(team)%len(teams)] }

// ramp rises steadily in lightness, so it reads the same without hue.
var ramp = [...]color.NRGBA{rgb(0x6660b4), rgb(0x3f8fb4), rgb(0x45b79a), rgb(0xa2d56a), rgb(0xf7ea6a)}

// Ramp returns the colour of a quantity from 0 (dark) to 1 (bright).
func Ramp(t float64) color.NRGBA {
	if !(t > 0) { // NaN too
		return ramp[0]
	}
	t = min(t, 1) * float64(len(ramp)-1)
	i := min(int(t), len(ramp)-2)
	return Mix(ramp[i], ramp[i+1], t-float64(i))
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}
