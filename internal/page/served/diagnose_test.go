package served_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/served"
)

func TestAdvisesOnlyARootThatIsSafeAndWouldHelp(t *testing.T) {
	top := folder(t, map[string]string{
		"above.css":                      "",
		"home/own.css":                   "",
		"home/app/far.css":               "",
		"home/app/docs/near.css":         "",
		"home/app/docs/plans/plan.html":  "",
		"home/app/docs/plans/beside.md":  "",
		"home/app/docs/plans/to-app.css": "-> ../../far.css",
		"home/app/docs/plans/to-own.css": "-> ../../../own.css",
	})
	t.Setenv("HOME", filepath.Join(top, "home"))
	t.Setenv("USERPROFILE", filepath.Join(top, "home"))
	app := filepath.Join(top, "home", "app")
	plans := served.New(filepath.Join(app, "docs", "plans"), "plan.html", t.TempDir())
	underHome := served.New(app, "docs/plans/plan.html", t.TempDir())
	for _, each := range []struct {
		in                *served.Folder
		name, root, cause string
	}{
		{plans, "/artifact/near.css", filepath.Join(app, "docs"), "../near.css is above"},
		{plans, "/far.css", app, "../../far.css is above"},
		{plans, "to-app.css", app, "links to a file outside"},
		{plans, "/artifact/far.css", "", "../far.css does not exist"},
		{plans, "/near.css", "", "/near.css starts at the server's root"},
		{plans, "/own.css", "", "copy it"},
		{plans, "/above.css", "", "copy it"},
		{plans, "to-own.css", "", "copy it"},
		{plans, filepath.ToSlash(plans.Path("beside.md")), "", "write it as a relative path"},
		{plans, filepath.ToSlash(filepath.Join(app, "far.css")), "", "copy it"},
		{underHome, "/artifact/own.css", "", "copy it"},
		{underHome, "/artifact/absent.css", "", "does not exist"},
		{underHome, "/settings", "", "relative path"},
		{underHome, "/absent.png", "", `starts with "/" or has too many "../"`},
		{plans, "server.key", "", "Take out what refers to it"},
		{plans, "secrets.yaml", "", "only if guests and readers of a published page may see it"},
	} {
		got := each.in.Diagnose(each.name)
		if got.Root != each.root || !strings.Contains(got.Cause, each.cause) || strings.Contains(got.Cause, "--root") {
			t.Errorf("%s: %+v", each.name, got)
		}
	}
}
