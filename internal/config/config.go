// Package config reads the settings and names the files of the state folder.
package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// DefaultPort is where the server listens unless told otherwise.
const DefaultPort = 4387

// Config is every setting, read once from the environment.
type Config struct {
	StateDir StateDir
	Port     int
	// IdleTimeout and DisconnectGrace are zero when switched off.
	IdleTimeout, DisconnectGrace time.Duration
	NoOpen, Debug, HerdrChime    bool
	Reach                        protocol.Reach
	// TailscaleSocket is empty for the system's.
	TailscaleSocket string
	// Remote is set when the server is on another machine.
	Remote      Backend
	Attachments Attachments
	Export      ExportCaps
	// Viewports are the classes whose layout is checked, and Chrome the browser that `check` is to use.
	Viewports []review.Viewport
	Chrome    string
	Backend   Backend
	Tasks     Tasks
	// Warnings name what was ignored in the settings.
	Warnings []string
	// Tell shows the person a notice from a server that this command starts.
	Tell func(notice string)
}

// Tasks are the settings of agents that the server starts.
type Tasks struct {
	// RunTimeout bounds one run, and AnswerTimeout the wait after a question.
	RunTimeout, AnswerTimeout time.Duration
	// File is set inside a task, to the file that it is about.
	File string
}

// ExportCaps bound the bytes that an export inlines, for one file and for all of them together.
type ExportCaps struct{ AssetBytes, BundleBytes int64 }

// DefaultBackend is ht-ml.app's API.
const DefaultBackend = "https://api.ht-ml.app"

// Backend is a server elsewhere, such as the one where pages are published.
type Backend struct{ URL, Token string }

// Attachments are the limits on stored images and files.
type Attachments struct {
	Images review.ImageLimits
	// Lifetime and DiskBytes are zero when switched off.
	Lifetime  time.Duration
	DiskBytes int64
}

// Load reads the LAVISH_AXI_* settings.
func Load(getenv func(string) string) (Config, error) {
	setting := func(name string) string { return strings.TrimSpace(getenv("LAVISH_AXI_" + name)) }
	config := Config{
		Port:            DefaultPort,
		Tell:            func(string) {},
		IdleTimeout:     duration(setting("IDLE_TIMEOUT_MS"), 30*time.Minute),
		DisconnectGrace: duration(setting("DISCONNECT_GRACE_MS"), 10*time.Second),
		NoOpen:          enabled(setting("NO_OPEN")),
		HerdrChime:      setting("HERDR_CHIME") == "1" && getenv("HERDR_ENV") == "1",
		Debug:           enabled(setting("DEBUG")),
		Reach:           reachOf(setting),
		TailscaleSocket: setting("TAILSCALE_SOCKET"),
		Viewports:       ViewportsIn(setting("DIAGNOSTIC_VIEWPORTS"), review.Viewports),
		Chrome:          setting("CHROME"),
		Export: ExportCaps{
			AssetBytes:  positive(setting("EXPORT_MAX_ASSET_BYTES"), 10<<20),
			BundleBytes: positive(setting("EXPORT_MAX_BUNDLE_BYTES"), 25<<20),
		},
		Backend: Backend{
			URL:   cmp.Or(strings.TrimRight(setting("HTML_APP_API_URL"), "/"), DefaultBackend),
			Token: setting("HTML_APP_TOKEN"),
		},
		Tasks: Tasks{
			RunTimeout:    time.Duration(positive(setting("TASK_TIMEOUT_MS"), 30*60_000)) * time.Millisecond,
			AnswerTimeout: time.Duration(positive(setting("TASK_ANSWER_TIMEOUT_MS"), 24*3600_000)) * time.Millisecond,
			File:          getenv("LAVISH_AXI_TASK_FILE"),
		},
		Attachments: Attachments{
			Images: review.ImageLimits{
				Bytes:        positive(setting("MAX_ATTACHMENT_BYTES"), 10<<20),
				PerNote:      int(min(positive(setting("MAX_ATTACHMENTS_PER_PROMPT"), 4), review.MaxFilesPerNote)),
				BytesPerNote: positive(setting("MAX_PROMPT_ATTACHMENT_BYTES"), 25<<20),
			},
			Lifetime:  duration(setting("ATTACHMENT_TTL_MS"), 7*24*time.Hour),
			DiskBytes: amount(setting("MAX_ATTACHMENT_DISK_MB"), 512) << 20,
		},
	}
	var err error
	if port := setting("PORT"); port != "" {
		config.Port, err = ParsePort("LAVISH_AXI_PORT", port)
		if err != nil {
			return config, err
		}
	}
	config.Remote, err = remoteOf(setting)
	if err != nil {
		return config, err
	}
	for _, name := range wordsIn(setting("DIAGNOSTIC_VIEWPORTS")) {
		if !slices.Contains(review.Viewports, review.Viewport(name)) {
			const warning = "LAVISH_AXI_DIAGNOSTIC_VIEWPORTS names %q, which is not mobile, compact or desktop"
			config.Warnings = append(config.Warnings, fmt.Sprintf(warning, name))
		}
	}
	config.StateDir, err = stateDir(setting("STATE_DIR"))
	return config, err
}

// ViewportsIn returns the classes that a list names, narrowest first, or the fallback if it names none.
func ViewportsIn(list string, fallback []review.Viewport) (named []review.Viewport) {
	words := wordsIn(list)
	for _, viewport := range review.Viewports {
		if slices.Contains(words, string(viewport)) {
			named = append(named, viewport)
		}
	}
	if named == nil {
		return fallback
	}
	return named
}

func wordsIn(list string) []string {
	return strings.Fields(strings.ToLower(strings.ReplaceAll(list, ",", " ")))
}

// ParsePort reads the port that the named setting or flag gives.
func ParsePort(name, value string) (int, error) {
	port, err := strconv.Atoi(value)
	if err != nil || port < 1 || port > 65535 {
		return 0, review.Failf(review.CodeValidation, "%s must be a port from 1 to 65535, not %q", name, value).
			WithHelp("Correct it, or leave it out to use port " + strconv.Itoa(DefaultPort))
	}
	return port, nil
}

func stateDir(setting string) (StateDir, error) {
	if setting == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", review.Failf(review.CodeServer, "there is no home folder to keep state in: %v", err).
				WithHelp(otherStateDir)
		}
		setting = filepath.Join(home, ".lavish-axi")
	}
	dir, err := filepath.Abs(setting)
	return StateDir(dir), err
}

// amount reads a whole number, or "off" as zero. Anything else is the fallback.
func amount(value string, fallback int64) int64 {
	if strings.EqualFold(value, "off") {
		return 0
	}
	number, err := strconv.ParseUint(value, 10, 42) // More bits would overflow when multiplied by the unit.
	if err != nil {
		return fallback
	}
	return int64(number)
}

// positive is amount for a limit that cannot be switched off.
func positive(value string, fallback int64) int64 { return cmp.Or(amount(value, fallback), fallback) }

func duration(milliseconds string, fallback time.Duration) time.Duration {
	return time.Duration(amount(milliseconds, fallback.Milliseconds())) * time.Millisecond
}

func enabled(value string) bool {
	on, _ := strconv.ParseBool(value)
	return on
}
