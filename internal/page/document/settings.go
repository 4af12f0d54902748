package document

import "strings"

// tagSettings are the attributes that change how a tag is mapped or served.
type tagSettings struct {
	id, shadowRootMode, encoding string
	name, content, href          string
	reloadsOnRoot                bool
}

func (d *Document) settingsOf(e *Element) (settings tagSettings) {
	configuresPage := e.Tag == "meta" || e.Tag == "base"
	keepFirst := func(setting *string, attribute Attribute) {
		if *setting == "" {
			*setting = d.decodedValue(attribute)
		}
	}
	for attribute := range d.rawAttributes(e) {
		switch name := attribute.Name; {
		case name == "id":
			keepFirst(&settings.id, attribute)
		case name == "shadowrootmode":
			keepFirst(&settings.shadowRootMode, attribute)
		case name == "encoding":
			keepFirst(&settings.encoding, attribute)
		case name == "data-lavish-live-reload-root":
			settings.reloadsOnRoot = true
		case configuresPage && name == "name":
			keepFirst(&settings.name, attribute)
		case configuresPage && name == "content":
			keepFirst(&settings.content, attribute)
		case configuresPage && name == "href":
			keepFirst(&settings.href, attribute)
		}
	}
	settings.shadowRootMode = strings.ToLower(settings.shadowRootMode)
	settings.encoding = strings.ToLower(settings.encoding)
	settings.name = strings.ToLower(settings.name)
	settings.content = strings.ToLower(settings.content)
	return settings
}

// notePageSettings records what a start tag says about the page as a whole.
func (s *scanner) notePageSettings(tag, raw string, settings tagSettings) {
	switch tag {
	case "html", "body":
		s.ending.opened = true
		if settings.reloadsOnRoot {
			s.WatchesRoot = true
		}
	case "meta":
		if settings.name == "lavish-live-reload" && strings.Contains(settings.content, "root") {
			s.WatchesRoot = true
		}
	case "base":
		fromRoot := strings.HasPrefix(settings.href, "/") && !strings.HasPrefix(settings.href, "//")
		if at := strings.Index(raw, settings.href); fromRoot && at > 0 && s.baseAt == 0 {
			s.baseAt = s.offset + at
		}
	}
}
