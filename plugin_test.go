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
	if err := json.Unmarshal(text, &manifest); err != nil || manifest.Name != "lavish" || manifest.Version != protocol.Version {
		t.Errorf("%+v, %v", manifest, err)
	}
	// Only the keys that the format allows, and metadata that is flat text.
	frontMatter := regexp.MustCompile(`^---\nname: lavish\ndescription: "[^"\n]{1,1000}"\nlicense: MIT\nmetadata:\n(  hermes-\w+: [\w, ]+\n){2}---\n`)
	if skill, _ := Plugin.ReadFile(Skill); !frontMatter.Match(skill) {
		t.Errorf("the skill starts with:\n%.500s", skill)
	}
}
