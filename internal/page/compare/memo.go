package compare

import "sync"

// longText is the length in bytes past which work on a text is worth remembering.
const longText = 4 << 10

// memo remembers the results of slow work. Its zero value is ready, and it is safe for concurrent use.
type memo[Key comparable, Value any] struct {
	mu     sync.Mutex
	values map[Key]Value
}

// get returns the result of work on a text of that length. Callers share it, and must not modify it.
func (m *memo[Key, Value]) get(key Key, length int, work func() Value) Value {
	const mostValues = 1024
	if length < longText {
		return work()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if value, known := m.values[key]; known {
		return value
	}
	if m.values == nil || len(m.values) == mostValues {
		m.values = map[Key]Value{}
	}
	m.values[key] = work()
	return m.values[key]
}
