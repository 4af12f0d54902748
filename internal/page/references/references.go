// Package references finds the addresses by which HTML, CSS and JavaScript refer to other files. It is the only
// such finder: an export rewrites what it finds, and a served folder allows what it finds. It does no I/O.
package references

// Kind says how an address is used.
type Kind int

// The kinds of reference.
const (
	// File is loaded or linked to as it is.
	File Kind = iota
	// StyleImport is the address of an @import.
	StyleImport
	// Module is the specifier of an import, to which the page's import map applies.
	Module
	// Source is what a script gives an object as its src. That object may or may not be an element.
	Source
	// Indirect is loaded by a script in a way that would break if the address were replaced.
	Indirect
	// Text is a string in a script that is not known to be an address. See InMarkup and Mentions.
	Text
	// Quoted is the src of a tag that a script holds as text. The script may add that tag, or only show it as a sample.
	Quoted
	// Mention is a word that could be the name of a file, but is not known to be loaded.
	Mention
	// OwnAddress is an expression for the script's own address, such as import.meta.url.
	OwnAddress
	// Computed is the start of an expression that works out an address as the script runs.
	Computed
	// Prefix is the start of an address that a script loads once it has added to it.
	Prefix
)

// Reference is one use of an address in some text.
type Reference struct {
	Kind Kind
	// Address has the escapes of its language undone. For Text and Computed it is the source as written.
	Address string
	// Start and End bound the token that holds it, with any quotes and url().
	Start, End int
	// FromPage says that it is relative to the page, and not to the file that holds it.
	FromPage bool
	// IsPrefix says that a script appends something to it.
	IsPrefix bool
	// StartsWorker says that the file is run as a worker, whose addresses are relative to its own script.
	StartsWorker bool
	// InVariable says that it is the value of a CSS custom property.
	InVariable bool
}
