//go:build unix

package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"unicode"
)

// commandsToATerminal would clear the screen, set the window's title, and overwrite, reverse and break the line.
const commandsToATerminal = "a\x1b[2Jb\x00c\u009b2Jd\u009d0;title\u009ce\x7ff\rg\bh\u202ei\u2067j\u2028k"

func TestNoCommandPrintsAControlCharacter(t *testing.T) {
	m := newMachine(t)
	name := "plan\x1b[2J\u009b.html"
	must(t, os.WriteFile(m.path(name), []byte("<h1>Plan</h1>"), 0o644))
	link := m.run(name).Session.URL
	note := map[string]any{"prompt": commandsToATerminal, "text": commandsToATerminal, "data": commandsToATerminal}
	body, _ := json.Marshal(map[string]any{"prompts": []any{note}})
	must(t, post(link, string(body)))
	must(t, os.WriteFile(m.path(name), []byte("<h1>Plan \x1b[2J \u009b</h1>"), 0o644))
	spoken := strings.ReplaceAll(commandsToATerminal, "\x00", "") // No argument can hold NUL.

	for _, args := range [][]string{
		{"poll", name, "--no-ack"},
		{"poll", name, "--no-ack", "--json"},
		{"changes", name},
		{"poll", name, "--agent-reply", spoken, "--timeout-ms", "0"},
		{"reply", name, "--declined", "1=" + spoken},
		{"ask", name, spoken, "--option", spoken, "--option", "No"},
		{"history", name},
		{"history", name, "--json"},
		{"history", name, "--markdown"},
		{"history", "absent" + name},
		{"--" + spoken},
		{},
	} {
		printed, _ := m.command(args...).CombinedOutput()
		isCommand := func(r rune) bool {
			return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl) && r != '\n'
		}
		if strings.ContainsFunc(string(printed), isCommand) || !strings.Contains(string(printed), `\u001b`) {
			t.Errorf("lavish %q printed %q", args, printed)
		}
	}
	m.expect(m.run("history", name).Entries[0].Message, commandsToATerminal)
}
