package state

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// This file holds the columns that SQLite has no type for.

// instant stores a time as milliseconds, and the zero time as NULL.
type instant struct{ *time.Time }

func (i instant) Value() (driver.Value, error) {
	if i.IsZero() {
		return nil, nil
	}
	return i.UnixMilli(), nil
}

func (i instant) Scan(value any) error {
	if ms, ok := value.(int64); ok {
		*i.Time = time.UnixMilli(ms)
	}
	return nil
}

// jsonColumn stores what get returns as JSON, and nil as NULL. It calls set with what it reads, unless that is NULL.
type jsonColumn[Stored any] struct {
	get func() Stored
	set func(Stored)
}

func (j jsonColumn[Stored]) Value() (driver.Value, error) {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	// A script's own JSON must come back as it was written.
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(j.get()); err != nil {
		return nil, err
	}
	if text := strings.TrimSpace(encoded.String()); text != "null" {
		return text, nil
	}
	return nil, nil
}

func (j jsonColumn[Stored]) Scan(value any) error {
	if value == nil {
		return nil
	}
	text, isText := value.(string)
	if !isText {
		return fmt.Errorf("expected JSON text, found %T", value)
	}
	var stored Stored
	if err := json.Unmarshal([]byte(text), &stored); err != nil {
		return err
	}
	j.set(stored)
	return nil
}

// storedForm is how a T of the domain is stored.
type storedForm[T any] interface{ load() T }

// jsonPlain is for a value that has no names in it to freeze.
func jsonPlain[T any](value *T) jsonColumn[T] {
	return jsonColumn[T]{
		get: func() T { return *value },
		set: func(stored T) { *value = stored },
	}
}

func jsonValue[T any, Stored storedForm[T]](value *T, store func(T) Stored) jsonColumn[Stored] {
	return jsonColumn[Stored]{
		get: func() Stored { return store(*value) },
		set: func(stored Stored) { *value = stored.load() },
	}
}

func jsonOptional[T any, Stored storedForm[T]](value **T, store func(T) Stored) jsonColumn[*Stored] {
	return jsonColumn[*Stored]{
		get: func() *Stored {
			if *value == nil {
				return nil
			}
			return new(store(**value))
		},
		set: func(stored *Stored) {
			if stored != nil {
				*value = new((*stored).load())
			}
		},
	}
}

func jsonList[T any, Stored storedForm[T]](values *[]T, store func(T) Stored) jsonColumn[[]Stored] {
	return jsonColumn[[]Stored]{
		get: func() []Stored { return convertAll(*values, store) },
		set: func(stored []Stored) { *values = convertAll(stored, Stored.load) },
	}
}
