package solver

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// addressSpaceSlack allows for libraries, stacks and arenas that are mapped but not used.
const addressSpaceSlack = 1 << 30

// launch starts a command that dies with this process, under a memory limit.
// It returns the function that kills the command and its children.
func launch(command *exec.Cmd, memory uint64) (func(), error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := command.Start(); err != nil {
		return nil, err
	}
	pid := command.Process.Pid
	// This fails only if the process has ended already, or has a lower limit.
	_ = unix.Prlimit(pid, unix.RLIMIT_AS, &unix.Rlimit{Cur: memory + addressSpaceSlack, Max: memory + addressSpaceSlack}, nil)
	return func() { _ = syscall.Kill(-pid, syscall.SIGKILL) }, nil
}
