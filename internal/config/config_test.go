package config_test

import (
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/config"
)

func TestDisconnectGrace(t *testing.T) {
	const usual = 10 * time.Second
	for value, want := range map[string]time.Duration{
		"": usual, "soon": usual, "-1": usual, "99999999999999999": usual,
		"0": 0, "OFF": 0, "250": 250 * time.Millisecond,
	} {
		env := map[string]string{"LAVISH_AXI_STATE_DIR": t.TempDir(), "LAVISH_AXI_DISCONNECT_GRACE_MS": value}
		got, err := config.Load(func(name string) string { return env[name] })
		if err != nil || got.DisconnectGrace != want {
			t.Errorf("%q: got %v, %v, want %v", value, got.DisconnectGrace, err, want)
		}
	}
}
