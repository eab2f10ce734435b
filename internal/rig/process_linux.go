package rig

import "syscall"

// endWithParent has the kernel kill a child when the test binary is killed or times out.
func endWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
