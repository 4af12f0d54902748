package file

import (
	"cmp"
	"slices"
	"sync"
)

// A cache keeps at most this many values and bytes. It always keeps the two newest, since a comparison needs both.
const (
	cachedValues    = 4
	cachedBytes     = 256 << 20
	minCachedValues = 2
)

// cache keeps the values that were used last. Callers that ask for one key at the same time share one computation,
// and no caller waits for that of another key. The zero value is ready.
type cache[K comparable, V interface{ Size() int }] struct {
	// most, if it is set, stands in for cachedValues.
	most int

	mu sync.Mutex
	// entries has the most recently used at the end.
	entries []*cacheEntry[K, V]
}

type cacheEntry[K comparable, V any] struct {
	key   K
	value func() (V, error)
	size  int
}

// get returns the value of a key, calling compute if it is not kept. A failure is not kept.
func (c *cache[K, V]) get(key K, compute func() (V, error)) (V, error) {
	entry := c.use(key, compute)
	value, err := entry.value()

	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		c.entries = slices.DeleteFunc(c.entries, func(other *cacheEntry[K, V]) bool { return other == entry })
		return value, err
	}
	entry.size = value.Size()
	for c.isOverfull() {
		c.entries = slices.Delete(c.entries, 0, 1)
	}
	return value, nil
}

func (c *cache[K, V]) use(key K, compute func() (V, error)) *cacheEntry[K, V] {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry := &cacheEntry[K, V]{key: key, value: sync.OnceValues(compute)}
	if at := slices.IndexFunc(c.entries, func(kept *cacheEntry[K, V]) bool { return kept.key == key }); at >= 0 {
		entry = c.entries[at]
		c.entries = slices.Delete(c.entries, at, at+1)
	}
	c.entries = append(c.entries, entry)
	return entry
}

func (c *cache[K, V]) isOverfull() bool {
	bytes := 0
	for _, entry := range c.entries {
		bytes += entry.size
	}
	return len(c.entries) > cmp.Or(c.most, cachedValues) || len(c.entries) > minCachedValues && bytes > cachedBytes
}
