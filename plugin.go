// Package lavish embeds the Agent Plugin, whose manifest must stand at the project's root.
package lavish

import "embed"

// Skill is where Plugin has the skill.
const Skill = "skills/lavish/SKILL.md"

// Plugin holds the manifest and the skill.
//
//go:embed plugin.json skills/lavish
var Plugin embed.FS
