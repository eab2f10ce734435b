package bench

import (
	"math"
	"strings"
)

const barWidth = 30

// Bar draws value as a share of full, to an eighth of a character.
func Bar(value, full float64) string {
	eighths := int(math.Round(min(max(ratio(value, full), 0), 1) * barWidth * 8))
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}
