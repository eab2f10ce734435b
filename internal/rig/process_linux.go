package rig

import "syscall"

// endWithParent leaves no node running when a test binary is killed or times out.
func endWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
