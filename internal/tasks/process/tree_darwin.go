package process

import "golang.org/x/sys/unix"

// adoptOrphans does nothing on macOS, so a process that leaves its group and outlives its parent escapes.
func adoptOrphans() error { return nil }

func parentsOfAll() map[int]int {
	parents := map[int]int{}
	processes, _ := unix.SysctlKinfoProcSlice("kern.proc.all") // If this fails, the group is still ended.
	for _, process := range processes {
		parents[int(process.Proc.P_pid)] = int(process.Eproc.Ppid)
	}
	return parents
}
