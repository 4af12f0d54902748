package config

import (
	"net"
	"strings"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func reachOf(setting func(string) string) protocol.Reach {
	reach := protocol.Reach{Automatic: setting("HOST") == "", LinkHost: HostName(setting("LINK_HOST"))}
	if !reach.Automatic {
		reach.Hosts = []string{HostName(setting("HOST"))}
	}
	// Lavish never listens on every interface, so a wildcard means loopback.
	if len(reach.Hosts) > 0 && IsWildcard(reach.Hosts[0]) {
		reach.Hosts[0] = "127.0.0.1"
	}
	for _, host := range wordsIn(setting("ALLOWED_HOSTS")) {
		reach.Allowed = append(reach.Allowed, HostName(host))
	}
	return reach
}

// HostName takes the port, the brackets and the final dot off a host.
func HostName(host string) string {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return strings.ToLower(strings.TrimSuffix(strings.Trim(host, "[]"), "."))
}

// IsWildcard reports whether a host stands for every interface.
func IsWildcard(host string) bool {
	return host == "" || host == "*" || host == "0" || net.ParseIP(host).IsUnspecified()
}

func remoteOf(setting func(string) string) (remote Backend, err error) {
	if setting("SERVER_URL") == "" {
		return remote, nil
	}
	remote.Token = setting("CONTROL_TOKEN")
	if remote.Token == "" {
		return remote, review.Failf(review.CodeValidation, "LAVISH_AXI_SERVER_URL needs LAVISH_AXI_CONTROL_TOKEN").
			WithHelp("Set it to the content of the file control-token in that server's state folder")
	}
	remote.URL, err = protocol.ParseBase("LAVISH_AXI_SERVER_URL", setting("SERVER_URL"))
	return remote, err
}
