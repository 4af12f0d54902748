package document

import (
	"strings"

	"golang.org/x/net/html/atom"
)

// tagAttributes are the attributes that change how a tag is mapped or served.
type tagAttributes struct {
	id, shadowRootMode, encoding string
	name, content, href          string
	reloadsOnRoot                bool
}

func (s *scanner) readTag() (tag string, found tagAttributes) {
	name, more := s.tokens.TagName()
	tag = atom.String(name)
	configures := tag == "meta" || tag == "base"
	for more {
		var key, value []byte
		key, value, more = s.tokens.TagAttr()
		switch name := string(key); {
		case name == "id" && found.id == "":
			found.id = string(value)
		case name == "shadowrootmode":
			found.shadowRootMode = strings.ToLower(string(value))
		case name == "encoding":
			found.encoding = strings.ToLower(string(value))
		case name == "data-lavish-live-reload-root":
			found.reloadsOnRoot = true
		case configures && name == "name":
			found.name = strings.ToLower(string(value))
		case configures && name == "content":
			found.content = strings.ToLower(string(value))
		case configures && name == "href":
			found.href = string(value)
		}
	}
	return tag, found
}

// notePageSettings records what a start tag says about the page as a whole.
func (s *scanner) notePageSettings(tag, raw string, attributes tagAttributes) {
	switch tag {
	case "html", "body":
		s.ending.opened = true
		s.WatchesRoot = s.WatchesRoot || attributes.reloadsOnRoot
	case "meta":
		s.WatchesRoot = s.WatchesRoot || attributes.name == "lavish-live-reload" && strings.Contains(attributes.content, "root")
	case "base":
		fromRoot := strings.HasPrefix(attributes.href, "/") && !strings.HasPrefix(attributes.href, "//")
		if at := strings.Index(raw, attributes.href); fromRoot && at > 0 && s.baseAt == 0 {
			s.baseAt = s.offset + at
		}
	}
}
