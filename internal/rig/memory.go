package rig

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// PeakMemory waits for the process to end, and returns the most bytes that it had resident. It is
// zero where there is no /proc. The figure from wait4 would include the parent's, at the fork.
func (p *Process) PeakMemory() (peak int64) {
	for ; !p.Exited(); time.Sleep(10 * time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.child.cmd.Process.Pid))
		if _, line, found := strings.Cut(string(status), "VmHWM:"); found {
			var kilobytes int64
			_, _ = fmt.Sscan(line, &kilobytes) // a process that is ending may say nothing
			peak = max(peak, kilobytes<<10)
		}
	}
	return peak
}
