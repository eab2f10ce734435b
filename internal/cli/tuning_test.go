package cli

import (
	"testing"

	"github.com/sei-lanes/lanes/internal/config"
)

func TestOnlyTheDemoDefaultsToTheTutorialsShape(t *testing.T) {
	auto := config.Optional[int]{Set: true}
	for _, c := range []struct {
		engine     config.Engine
		demo       bool
		calls, ops int
	}{
		{config.Engine{}, false, 0, 0},
		{config.Engine{}, true, 1, 4},
		{config.Engine{Lanes: 2}, true, 1, 2},
		{config.Engine{CallsPerOp: auto, OpsPerBundle: auto}, true, 0, 0},
		{config.Engine{OpsPerBundle: config.Optional[int]{Value: 16, Set: true}}, false, 0, 16},
	} {
		if got := tuning(&config.Settings{Engine: c.engine}, c.demo); got.CallsPerOp != c.calls || got.OpsPerBundle != c.ops {
			t.Errorf("%+v gave %+v", c, got)
		}
	}
}
