package references

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// ElementsShowing returns, by a file's name, the elements of a page in dir that show it: as an image, a video, a frame
// or a background. A link only leads to a file, and a stylesheet or a script has no one place.
func ElementsShowing(doc *document.Document, dir string) map[string][]int {
	showing := map[string][]int{}
	base, isRemote := SettingsOf(doc).BaseDir(dir)
	if isRemote {
		return showing
	}
	for element := 1; element < len(doc.Elements); element++ {
		if slices.Contains([]string{"a", "area", "base", "link", "script"}, doc.Elements[element].Tag) {
			continue
		}
		tag, shownBy := doc.StartTag(element), element
		if tag.Name == "source" || tag.Name == "track" {
			shownBy = doc.Elements[element].Parent
		}
		for _, attribute := range tag.Attributes {
			if content := ContentOf(tag, attribute); content == HoldsText || content == HoldsData {
				continue
			}
			for _, found := range listAttribute(tag, attribute, 0) {
				name := Parse(found.Address).NameIn(base)
				before := showing[name]
				isListed := len(before) > 0 && before[len(before)-1] == shownBy
				if found.Kind == File && name != "" && !isListed {
					showing[name] = append(before, shownBy)
				}
			}
		}
	}
	return showing
}
