package rig

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// PeakMemory waits for the process to end, and returns its peak resident memory in bytes, or zero
// where there is no /proc. It does not use wait4, whose figure includes the parent's memory at the
// fork.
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
