package served

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// Problem is why a file does not load, and what would fix it.
type Problem struct {
	Cause string
	// Root is a wider folder to serve, if that is the remedy.
	Root string
}

// Diagnose returns why a name does not load, or nil if it does. A name that
// starts with a slash is a path on the server that lies outside the folder.
func (s *Folder) Diagnose(name string) *Problem {
	if strings.HasPrefix(name, "/") {
		return s.diagnoseOutside(name)
	}
	err := s.check(name)
	if err == nil {
		return nil
	}
	problem := &Problem{Cause: err.Error()}
	target, err := filepath.EvalSymlinks(s.Path(name))
	if err == nil && s.MayServe(name) && !Contains(s.root, target) {
		problem.Root = s.root
		for !Contains(problem.Root, target) && problem.Root != filepath.Dir(problem.Root) {
			problem.Root = filepath.Dir(problem.Root)
		}
	}
	return problem
}

func (s *Folder) check(name string) error {
	file, err := s.Open(name)
	if err != nil {
		return err
	}
	if file.IsPage() {
		err = document.Check(file.Path)
	} else if NeedsCompiling(file.Name) {
		_, err = file.Compile()
	}
	return errors.Join(err, file.Close())
}

// diagnoseOutside works out what an address meant from where it ended up. Files
// are served two levels down, so the first "../" too many lands in /artifact/,
// and any more are lost, as is a leading slash.
func (s *Folder) diagnoseOutside(address string) *Problem {
	name, oneAbove := strings.CutPrefix(address, "/artifact/")
	name = strings.TrimPrefix(name, "/")
	exists := func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, filepath.FromSlash(name)))
		return err == nil && s.MayServe(name)
	}
	if !oneAbove && (exists(s.root) || exists(filepath.Dir(s.Path(s.entry)))) {
		const reason = " starts at the server's root, which is not the page's folder: write it as a relative path"
		return &Problem{Cause: "/" + name + reason}
	}
	for dir, up := s.root, "../"; dir != filepath.Dir(dir); up += "../" {
		dir = filepath.Dir(dir)
		if exists(dir) {
			return &Problem{Cause: up + name + " is above the served folder", Root: dir}
		}
	}
	if oneAbove {
		const reason = " does not exist, and would be above the served folder, which --root widens"
		return &Problem{Cause: "../" + name + reason}
	}
	const reason = " is outside the served folder: use a relative path, and --root for a file above the folder"
	return &Problem{Cause: "/" + name + reason}
}
