// Package e2e tests the built binary against real nodes.
package e2e

import (
	"testing"

	"github.com/sei-lanes/lanes/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }
