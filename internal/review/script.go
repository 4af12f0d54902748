package review

import "strings"

// CheckScript refuses a script that is empty, or that the history has no room for.
func CheckScript(source string, history []Script) error {
	if strings.TrimSpace(source) == "" {
		return Failf(CodeValidation, "the script is empty")
	}
	size := len(source)
	if size > MaxScriptBytes {
		return Failf(CodeValidation, "the script is over the limit of %s", Bytes(MaxScriptBytes))
	}
	for _, script := range history {
		size += len(script.Source)
	}
	if len(history) >= MaxScripts || size > MaxScriptBytes {
		return Failf(CodeTooLarge, "the scripts since the last save are at the limit of %d scripts or %s",
			MaxScripts, Bytes(MaxScriptBytes)).
			WithHelp("Write what they did into the file: saving it clears their history")
	}
	return nil
}
