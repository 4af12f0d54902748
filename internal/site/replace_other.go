//go:build !linux

package site

func swapIn(temp, path string, expected, _ []byte) error { return renameIn(temp, path, expected) }
