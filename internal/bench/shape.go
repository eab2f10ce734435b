package bench

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// Shape is one run of a sweep.
type Shape struct {
	Relayers int
	Width    int // operations in a bundle; zero means that calls are packed automatically
	Orders   int
}

// ParseShape reads "RELAYERS WIDTH [ORDERS]", where the width may be "auto". Orders default to
// eight bundles for each relayer.
func ParseShape(text string) (Shape, error) {
	const mostDefault = 1024
	var shape Shape
	parts := []struct {
		name string
		into *int
		most int
	}{{"RELAYERS", &shape.Relayers, 256}, {"WIDTH", &shape.Width, 4096}, {"ORDERS", &shape.Orders, 100_000}}
	fields := strings.Fields(text)
	if len(fields) < 2 || len(fields) > len(parts) {
		return Shape{}, fmt.Errorf(`the shape %q is not "RELAYERS WIDTH [ORDERS]"; quote each one, as in "16 8"`, text)
	}
	for i, field := range fields {
		if i == 1 && field == "auto" {
			continue
		}
		value, err := strconv.Atoi(field)
		if err != nil || value < 1 || value > parts[i].most {
			return Shape{}, fmt.Errorf("in the shape %q, %s must be from 1 to %d", text, parts[i].name, parts[i].most)
		}
		*parts[i].into = value
	}
	if shape.Orders == 0 {
		shape.Orders = min(max(8*shape.Relayers*cmp.Or(shape.Width, mostDefault), 32), mostDefault)
	}
	return shape, nil
}

func (s Shape) String() string {
	if s.Width == 0 {
		return fmt.Sprintf("r%d wauto o%d", s.Relayers, s.Orders)
	}
	return fmt.Sprintf("r%d w%d o%d", s.Relayers, s.Width, s.Orders)
}
