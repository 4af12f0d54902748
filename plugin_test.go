package lavish

import (
	"encoding/json"
	"regexp"
	"testing"

	"github.com/lavish-editor/lavish/internal/protocol"
)

func TestTheManifestAndTheSkillFollowTheirFormats(t *testing.T) {
	var manifest struct{ Name, Version string }
	text, _ := Plugin.ReadFile("plugin.json")
	if err := json.Unmarshal(text, &manifest); err != nil {
		t.Fatal(err)
	}
	if manifest.Name != "lavish" || manifest.Version != protocol.Version {
		t.Errorf("the manifest has %+v", manifest)
	}
	// The format allows only these keys, and only flat text as metadata.
	frontMatter := regexp.MustCompile(`^---\nname: lavish\ndescription: "[^"\n]{1,1000}"\nlicense: MIT\n` +
		`metadata:\n(  hermes-\w+: [\w, ]+\n){2}---\n`)
	if skill, _ := Plugin.ReadFile(Skill); !frontMatter.Match(skill) {
		t.Errorf("the skill starts with:\n%.500s", skill)
	}
}
