//go:build unix && !linux && !darwin

package process

// Here only the agent's process group is ended.

func adoptOrphans() error { return nil }

func parentsOfAll() map[int]int { return nil }
