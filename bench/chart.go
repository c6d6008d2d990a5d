package main

import (
	"fmt"
	"math"
	"strings"
)

// charted leaves out the servers whose projection is off.
var charted = []string{embedded, onNeo4j, peer, ladybug}

var colours = map[string]string{embedded: "#0b6e8a", onNeo4j: "#62b6cb", peer: "#e08e2b", ladybug: "#8d8d99"}

// The chart's measures, in pixels. Its scale begins at a tenth of a request a second.
const (
	chartWidth, chartLeft, chartTop = 800, 180, 70
	barPitch, groupGap, decadeWidth = 17, 14, 96
	firstDecade, lastDecade         = -1, 5
)

// chart draws the throughput of each system as SVG, on a logarithmic scale.
func chart(r *run) string {
	var bars, frame strings.Builder
	x := func(perSecond float64) float64 {
		return chartLeft + decadeWidth*max(0, math.Log10(perSecond)-firstDecade)
	}
	y := chartTop
	for _, work := range workNames {
		fmt.Fprintf(&bars, `<text x="%d" y="%d" text-anchor="end">%s</text>`+"\n", chartLeft-10, y+12, work)
		for _, system := range charted {
			if result, measured := r.of(system).Crowded[work]; measured {
				end := x(result.PerSecond)
				fmt.Fprintf(&bars, `<rect x="%d" y="%d" width="%.0f" height="%d" fill="%s"/><text x="%.0f" y="%d">%s</text>`+"\n",
					chartLeft, y, end-chartLeft, barPitch-2, colours[system], end+5, y+12, figure(result.PerSecond))
				y += barPitch
			}
		}
		y += groupGap
	}
	for decade := firstDecade; decade <= lastDecade; decade++ {
		fmt.Fprintf(&frame, `<path d="M%.0f %dV%d" stroke="#ddd"/><text x="%.0[1]f" y="%[4]d" text-anchor="middle">%s</text>`+"\n",
			x(math.Pow10(decade)), chartTop-6, y-6, y+10, figure(math.Pow10(decade)))
	}
	for i, system := range charted {
		left := chartLeft + 150*i
		fmt.Fprintf(&frame, `<rect x="%d" y="38" width="11" height="11" fill="%s"/><text x="%d" y="48">%s</text>`+"\n", left, colours[system], left+16, system)
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="12" fill="#222">
<rect width="100%%" height="100%%" fill="#fff"/>
<text x="%d" y="24" font-size="15" font-weight="bold">Requests a second with %d clients, at %s people (log scale)</text>
%s%s</svg>
`, chartWidth, y+24, chartLeft, crowd, r.size(), frame.String(), bars.String())
}
