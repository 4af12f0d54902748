package tailnet

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"tailscale.com/ipn"
)

// Front is an address at which Tailscale proxies to this server.
type Front struct {
	URL string
	// Public is set for Funnel, and not for Serve.
	Public bool
}

func frontsOf(config *ipn.ServeConfig, port int) (fronts []Front) {
	if config == nil {
		return nil
	}
	for address, web := range config.Web {
		outer, err := address.Port()
		if err != nil || web == nil {
			continue
		}
		if root := web.Handlers["/"]; root == nil || !leadsTo(root.Proxy, port) {
			continue
		}
		base := "https://" + strings.TrimSuffix(string(address), ":443")
		if config.IsServingHTTP(outer, "") {
			base = "http://" + strings.TrimSuffix(string(address), ":80")
		}
		fronts = append(fronts, Front{base, config.AllowFunnel[address]})
	}
	for _, foreground := range config.Foreground {
		fronts = append(fronts, frontsOf(foreground, port)...)
	}
	slices.SortFunc(fronts, publicFirst)
	return fronts
}

func publicFirst(a, b Front) int {
	switch {
	case a.Public == b.Public:
		return strings.Compare(a.URL, b.URL)
	case a.Public:
		return -1
	}
	return 1
}

// leadsTo reads a target as `tailscale serve` takes it: a port, a host and port, or a URL.
func leadsTo(target string, port int) bool {
	if !strings.Contains(target, "://") {
		target = "http://" + target
	}
	parsed, err := url.Parse(target)
	if err != nil || parsed.Scheme != "http" || strings.Trim(parsed.Path, "/") != "" {
		return false
	}
	ours := strconv.Itoa(port)
	return slices.Contains([]string{ours, "127.0.0.1:" + ours, "localhost:" + ours}, parsed.Host)
}
