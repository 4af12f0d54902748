package process

import "golang.org/x/sys/unix"

// adoptOrphans cannot on macOS: a process that leaves its group and outlives its parent gets away.
func adoptOrphans() error { return nil }

func parentsOfAll() map[int]int {
	parents := map[int]int{}
	processes, _ := unix.SysctlKinfoProcSlice("kern.proc.all") // without them, the group is still ended
	for _, process := range processes {
		parents[int(process.Proc.P_pid)] = int(process.Eproc.Ppid)
	}
	return parents
}
