// Package config reads the settings and names the files of the state folder.
package config

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// DefaultPort is where the server listens unless told otherwise.
const DefaultPort = 4387

// Config is every setting, read once from the environment.
type Config struct {
	StateDir StateDir
	Port     int
	// IdleTimeout and DisconnectGrace are zero when switched off.
	IdleTimeout, DisconnectGrace time.Duration
	NoOpen, Debug                bool
	// Host is the address that was asked for, which may not be served.
	Host string
}

// Load reads the LAVISH_AXI_* settings.
func Load(getenv func(string) string) (Config, error) {
	setting := func(name string) string { return strings.TrimSpace(getenv("LAVISH_AXI_" + name)) }
	config := Config{
		Port:            DefaultPort,
		IdleTimeout:     duration(setting("IDLE_TIMEOUT_MS"), 30*time.Minute),
		DisconnectGrace: duration(setting("DISCONNECT_GRACE_MS"), 10*time.Second),
		NoOpen:          enabled(setting("NO_OPEN")),
		Debug:           enabled(setting("DEBUG")),
		Host:            setting("HOST"),
	}
	var err error
	if port := setting("PORT"); port != "" {
		if config.Port, err = ParsePort("LAVISH_AXI_PORT", port); err != nil {
			return config, err
		}
	}
	config.StateDir, err = stateDir(setting("STATE_DIR"))
	return config, err
}

// ParsePort reads the port that the named setting or flag gives.
func ParsePort(name, value string) (int, error) {
	port, err := strconv.Atoi(value)
	if err != nil || port < 1 || port > 65535 {
		return 0, protocol.Failf(protocol.CodeValidation, "%s must be a port from 1 to 65535, not %q", name, value).
			WithHelp("Correct it, or leave it out to use port " + strconv.Itoa(DefaultPort))
	}
	return port, nil
}

func stateDir(setting string) (StateDir, error) {
	if setting == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", protocol.Failf(protocol.CodeServer, "there is no home folder to keep state in: %v", err).WithHelp(otherStateDir)
		}
		setting = filepath.Join(home, ".lavish-axi")
	}
	dir, err := filepath.Abs(setting)
	return StateDir(dir), err
}

// duration reads milliseconds, or "off" as zero. Anything else is the fallback.
func duration(value string, fallback time.Duration) time.Duration {
	if strings.EqualFold(value, "off") {
		return 0
	}
	ms, err := strconv.ParseUint(value, 10, 42) // more bits would overflow a Duration
	if err != nil {
		return fallback
	}
	return time.Duration(ms) * time.Millisecond
}

func enabled(value string) bool {
	on, _ := strconv.ParseBool(value)
	return on
}
