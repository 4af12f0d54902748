package served

import (
	"path"
	"testing"
)

func FuzzReferencesAreCleanNames(f *testing.F) {
	f.Add([]byte(`<img src=a.png srcset="b/../c.png 2x, d%20e.png"><style>a{b:url(f.svg#g)}</style>`))
	f.Fuzz(func(t *testing.T, content []byte) {
		var found references
		found.learn("docs/plan.html", content)
		for name := range found.byFile["docs/plan.html"] {
			if name != path.Clean(name) {
				t.Errorf("got %q", name)
			}
		}
	})
}
