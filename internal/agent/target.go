package agent

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/agent/next"
	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/review"
)

// Target is the file that a call is about.
type Target struct {
	// File is its canonical path.
	File string
	// Name is what the agent called it. Next steps use the same name.
	Name string
	// Remote says that the file is on another machine, with the server.
	Remote bool
	// InTask says that the server started this agent to work on this file.
	InTask bool
	// key is that of its review, if it was looked up. listedAs is the review's name, if the agent gave that one.
	key, listedAs string
}

// Target resolves the name of a file, which need not exist.
func (a *Agent) Target(name string) (Target, error) {
	if name == "" {
		return Target{}, review.Failf(review.CodeValidation, "the file's name is empty")
	}
	if a.Settings.Remote.URL != "" {
		return remoteTarget(name)
	}
	file, err := document.Locate(name)
	if err != nil {
		return Target{}, err
	}
	target := a.withStoredName(Target{File: file, Name: name})
	target.InTask = a.isTask() && target.File == document.Resolve(a.Settings.Tasks.File)
	return target, nil
}

// withStoredName looks a target up among this machine's reviews, one of which may have moved since it got its key.
func (a *Agent) withStoredName(target Target) Target {
	names := a.storedNames()
	asked := review.Asked{Spelled: document.Spelled(target.Name, target.File), Canonical: target.File}
	// A folder goes on naming the review of its index while that page, or the folder itself, is gone.
	if !document.IsPage(target.File) {
		index := review.Asked{Canonical: filepath.Join(target.File, document.Index)}
		if asked.Spelled != "" {
			index.Spelled = filepath.Join(asked.Spelled, document.Index)
		}
		if len(index.AllAmong(names, document.Resolver())) > 0 {
			asked, target.File = index, index.Canonical
		}
	}
	target.key = asked.KeyAmong(names, document.Resolver())
	if slices.Contains(names, review.Name{Key: target.key, File: asked.Spelled}) {
		target.listedAs = asked.Spelled
	}
	return target
}

// storedNames returns none for a server on another machine.
func (a *Agent) storedNames() []review.Name {
	if a.ReadNames == nil || a.Settings.Remote.URL != "" {
		return nil
	}
	return a.ReadNames(a.Settings.StateDir.Database())
}

// remoteTarget takes a path on the server's machine as it is, since there is nothing here to resolve it against.
func remoteTarget(file string) (Target, error) {
	if !strings.HasPrefix(file, "/") && !strings.Contains(file, `:\`) {
		failure := review.Failf(review.CodeValidation,
			"with LAVISH_AXI_SERVER_URL, name the file by its whole path on the server, not %q", file)
		return Target{}, withSteps(failure, next.Step{Action: next.UseWholePath})
	}
	return Target{File: file, Name: file, Remote: true}, nil
}

// RequireLocal fails if the server is on another machine. The action completes "only a command there can".
func (a *Agent) RequireLocal(action string) error {
	if a.Settings.Remote.URL == "" {
		return nil
	}
	failure := review.Failf(review.CodeForbidden, "only a command on the server's own machine can %s", action)
	return withSteps(failure, next.Step{Action: next.UseServersHost})
}

// Key names the file's review.
func (t Target) Key() string { return cmp.Or(t.key, review.Key(t.File)) }

// ReviewName is the path by which results call the file's review. It tells apart two reviews that share a file.
func (t Target) ReviewName() string { return cmp.Or(t.listedAs, t.File) }

func (t Target) step(action next.Action) next.Step { return next.Step{Action: action, File: t.Name} }

// waitStep is the given way to wait, except in a task: its agent is started again when there is something new.
func (t Target) waitStep(action next.Action) next.Step {
	if t.InTask {
		return t.step(next.EndTurn)
	}
	return t.step(action)
}
