package compat

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
)

// Parse returns every session of a state.json that can be read, in the file's order, and the first thing that is wrong
// with the rest.
func Parse(content []byte) (sessions []Session, damage error) {
	content = bytes.TrimPrefix(content, []byte("\uFEFF"))
	decoder := json.NewDecoder(bytes.NewReader(content))
	var p parser
	hasSessions := false
	err := eachKey(decoder, func(name string) error {
		if name != "sessions" {
			return decoder.Decode(new(json.RawMessage))
		}
		hasSessions = true
		return eachKey(decoder, func(key string) error { return p.readSession(decoder, key) })
	})
	if err != nil {
		p.salvage(content[decoder.InputOffset():])
		return p.sessions, err
	}
	if !hasSessions {
		return nil, errors.New("it has no sessions")
	}
	return p.sessions, p.damage
}

type parser struct {
	sessions []Session
	damage   error
}

// readSession returns an error only if the decoder cannot go on. A field of the wrong type is left out.
func (p *parser) readSession(decoder *json.Decoder, key string) error {
	var session Session
	err := decoder.Decode(&session)
	if _, misfit := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !misfit {
		return fmt.Errorf("session %.40q: %w", key, err)
	}
	if filepath.IsAbs(session.File) {
		isEmpty := func(prompt Prompt) bool { return reflect.ValueOf(prompt).IsZero() }
		session.Prompts = slices.DeleteFunc(session.Prompts, isEmpty)
		p.sessions = append(p.sessions, session)
	} else {
		err = errors.New("it names no file")
	}
	if err != nil && p.damage == nil {
		p.damage = fmt.Errorf("session %.40q: %w", key, err)
	}
	return nil
}

// salvage reads what follows a slip of syntax. Each session is found by its key, and read as far as the next.
func (p *parser) salvage(rest []byte) {
	keys := findSessionKeys(rest)
	for i, key := range keys {
		start, end := key[1]-1, len(rest)
		if i+1 < len(keys) {
			end = keys[i+1][0]
		}
		// The slip is the fault to report, and not those that follow it.
		_ = p.readSession(json.NewDecoder(bytes.NewReader(rest[start:end])), "")
	}
}

// findSessionKeys returns where each session's key starts, and where the brace after it ends.
func findSessionKeys(content []byte) [][]int {
	return regexp.MustCompile(`"[0-9a-f]{16}"\s*:\s*\{`).FindAllIndex(content, -1)
}

// eachKey reads an object, and has read take each value.
func eachKey(decoder *json.Decoder, read func(name string) error) error {
	if first, err := decoder.Token(); first != json.Delim('{') {
		return cmp.Or(err, errors.New("an object was expected"))
	}
	for decoder.More() {
		name, err := decoder.Token()
		if err != nil {
			return err
		}
		if err := read(fmt.Sprint(name)); err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}
