//go:build unix && !linux

package solver

import (
	"os/exec"
	"syscall"
)

// launch starts a command, and returns the function that kills it and its children.
// These systems have no signal on a parent's death: an orphan ends when its
// query's own time limit passes and it finds its input closed. Nor can they limit
// another process's memory, so only Z3's own limit applies.
func launch(command *exec.Cmd, _ uint64) (func(), error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		return nil, err
	}
	return func() { _ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }, nil
}
