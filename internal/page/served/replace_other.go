//go:build !linux

package served

func swapIn(temp, path string, expected, _ []byte) error { return renameIn(temp, path, expected) }
