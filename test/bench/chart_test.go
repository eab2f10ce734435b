package bench

import (
	"bytes"
	"fmt"
)

type group struct {
	title string
	bars  []bar
}

type bar struct {
	label string
	result
	ours bool
}

// drawChart draws every group to one scale. The chart has its own background, so that it is
// readable in light and dark themes.
func drawChart(groups []group) []byte {
	const width, margin, labels, longest, row = 720, 20, 190, 440, 24
	var fastest float64
	for _, g := range groups {
		for _, b := range g.bars {
			fastest = max(fastest, b.rate())
		}
	}
	var body bytes.Buffer
	y := margin + 12
	fmt.Fprintf(&body, `<text x="%d" y="%d" fill="#59636e">Calls a second on Anvil: 12.5M-gas blocks every 0.5 s, behind a 120 ms round trip</text>`+"\n", margin, y)
	for _, g := range groups {
		y += row + 12
		fmt.Fprintf(&body, `<text x="%d" y="%d" font-weight="600">%s</text>`+"\n", margin, y, g.title)
		for _, b := range g.bars {
			y += row
			length, colour := max(longest*b.rate()/fastest, 1), "#afb8c1"
			if b.ours {
				colour = "#0969da"
			}
			fmt.Fprintf(&body, `<text x="%d" y="%d">%s</text><rect x="%d" y="%d" width="%.1f" height="16" fill="%s"/><text x="%.1f" y="%[2]d">%.0[9]f</text>`+"\n",
				margin, y, b.label, margin+labels, y-13, length, colour, margin+labels+length+6, b.rate())
		}
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" role="img" font-family="system-ui, sans-serif" font-size="14" fill="#1f2328">
<title>Throughput of lanes and of sequential senders</title>
<rect width="100%%" height="100%%" rx="6" fill="#fff"/>
%s</svg>
`, width, y+margin, &body)
}
