package cli

import (
	"bytes"

	"github.com/spf13/cobra"

	"github.com/lavish-editor/lavish/chrome/whiteboard"
	"github.com/lavish-editor/lavish/internal/page/document"
)

type whiteboardResult struct {
	Whiteboard struct {
		Status string `json:"status"`
		Dir    string `json:"dir,omitempty"`
	} `json:"whiteboard"`
	Help []string `json:"help"`
}

func (a *app) setupWhiteboardCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "whiteboard",
		Short:   "Build the whiteboard for a binary that lacks it; needs Node and its package registry",
		Example: examples("lavish setup whiteboard", "lavish setup whiteboard --json"),
		Args:    noArguments,
		RunE:    func(*cobra.Command, []string) error { return a.setUpWhiteboard() },
	}
}

func (a *app) setUpWhiteboard() error {
	var result whiteboardResult
	result.Help = []string{"Diagrams with the class mermaid are whiteboards. Reload any review that is open"}
	if a.hasWhiteboard() {
		result.Whiteboard.Status = "current"
		return a.print(result)
	}
	if err := a.settings.StateDir.Prepare(); err != nil {
		return err
	}
	ctx, stop := untilSignalled()
	defer stop()
	a.progress("Fetching the whiteboard's packages, and building it.")
	if err := whiteboard.Install(ctx, a.settings.StateDir.Whiteboard()); err != nil {
		return err
	}
	result.Whiteboard.Status = "built"
	result.Whiteboard.Dir = a.settings.StateDir.Whiteboard()
	return a.print(result)
}

func (a *app) hasWhiteboard() bool { return whiteboard.Assets(a.settings.StateDir.Whiteboard()) != nil }

// whiteboardHint returns "" unless the page has a diagram and this binary lacks the whiteboard.
func (a *app) whiteboardHint(name string, content []byte) string {
	// Parsing is slow, so it comes last.
	if !bytes.Contains(content, []byte("mermaid")) || a.hasWhiteboard() {
		return ""
	}
	if document.Parse(name, content).Diagrams() == nil {
		return ""
	}
	return "Its diagrams take notes but cannot be redrawn until `lavish setup whiteboard` is run"
}
