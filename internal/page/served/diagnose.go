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
	// IsOutside says that the file exists outside the served folder. Root is a wider folder to serve, if that is safe.
	IsOutside bool
	Root      string
}

// ifForEveryone ends any advice that would bring a withheld file within reach, since the file may hold a secret.
const ifForEveryone = ", but only if guests and readers of a published page may see it"

const copyIt = ": copy it into the page's folder, and use a relative path" + ifForEveryone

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
	cause := err.Error()
	target, err := filepath.EvalSymlinks(s.Path(name))
	if err != nil || !s.MayServe(name) || Contains(s.root, target) {
		return &Problem{Cause: cause}
	}
	root := s.root
	for !Contains(root, target) && !isTop(root) {
		root = filepath.Dir(root)
	}
	return outside(cause, root)
}

// outside returns the problem of a file that a wider root would reach. An agent follows advice unasked, so it is never
// told to serve a folder that holds everything of a person's, or of the machine's.
func outside(cause, root string) *Problem {
	temporary, _ := document.Canonical(os.TempDir()) // If that fails, no root is compared with it.
	if isTop(root) || holdsHome(root) || Contains(root, temporary) {
		return &Problem{Cause: cause + copyIt, IsOutside: true}
	}
	return &Problem{Cause: cause, IsOutside: true, Root: root}
}

func isTop(dir string) bool { return dir == filepath.Dir(dir) }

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
	const isAbove = " is above the served folder"
	parent := filepath.Dir(s.root)
	if name, isOneAbove := strings.CutPrefix(address, "/artifact/"); isOneAbove {
		if s.isIn(parent, name) {
			return outside("../"+name+isAbove, parent)
		}
		return &Problem{Cause: "../" + name + " does not exist, and would be above the served folder"}
	}

	name := strings.TrimPrefix(address, "/")
	if s.Has(s.NameOf(address)) {
		return &Problem{Cause: address + " is a path on this machine, not an address: write it as a relative path"}
	}
	if s.isIn(s.root, name) || s.isIn(filepath.Dir(s.Path(s.entry)), name) || s.isIn(parent, name) {
		const reason = " starts at the server's root, which is not the page's folder: write it as a relative path"
		return &Problem{Cause: address + reason}
	}
	for dir, up := parent, "../../"; !isTop(dir); up += "../" {
		dir = filepath.Dir(dir)
		if !s.isIn(dir, name) {
			continue
		}
		if isTop(dir) {
			return outside(address+" is a path on this machine, outside the served folder", dir)
		}
		return outside(up+name+isAbove, dir)
	}
	const reason = ` is outside the served folder: its address starts with "/" or has too many "../". ` +
		"Use a relative path to a file inside the folder"
	return &Problem{Cause: address + reason}
}

// isIn reports whether some folder has a file of that name, and of a sort that is served.
func (s *Folder) isIn(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, filepath.FromSlash(name)))
	return err == nil && s.MayServe(name)
}
