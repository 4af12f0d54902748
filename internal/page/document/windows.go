package document

import "strings"

// NativeWindowsPath turns the spellings that shells on Windows use for a path
// into the system's own: C:/x, /c/x, /cygdrive/c/x, /mnt/c/x and \\?\C:\x all give C:\x.
func NativeWindowsPath(path string) string {
	path = strings.ReplaceAll(path, "/", `\`)
	if share, found := strings.CutPrefix(path, `\\?\UNC\`); found {
		return `\\` + share
	}
	path = strings.TrimPrefix(path, `\\?\`)
	for _, mount := range []string{`\cygdrive\`, `\mnt\`, `\`} {
		rest, mounted := strings.CutPrefix(path, mount)
		if drive, inside, _ := strings.Cut(rest, `\`); mounted && isDriveLetter(drive) {
			path = drive + `:\` + inside
			break
		}
	}
	if drive, inside, found := strings.Cut(path, ":"); found && isDriveLetter(drive) {
		return strings.ToUpper(drive) + ":" + inside
	}
	return path
}

func isDriveLetter(text string) bool {
	return len(text) == 1 && isLetter(text[0])
}
