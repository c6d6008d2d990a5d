package server

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"
)

// proxyMarks occur in the names of headers that proxies, tunnels and CDNs add, as Go spells them and with a dash at both ends.
var proxyMarks = []string{
	"-Forwarded-", "-Via-", "-Proxy-", "-Cdn-Loop-", "-X-Original-", "-X-Scheme-",
	"-Real-Ip-", "-Client-Ip-", "-Clientip-", "-Connecting-Ip-", "-Remote-Ip-", "-Remote-Addr-",
	"-Cf-", "-Envoy-", "-Tailscale-", "-Varnish-",
}

// signOfProxy says what shows that a request was passed on; "" if nothing does.
func signOfProxy(r *http.Request) string {
	// This is all that nginx shows before 1.29.7, unless it is told to add headers.
	if !r.ProtoAtLeast(1, 1) {
		return "it is HTTP/1.0"
	}
	for name := range r.Header {
		dashed := "-" + name + "-"
		for _, mark := range proxyMarks {
			if strings.Contains(dashed, mark) {
				return "it has the header " + name
			}
		}
	}
	if r.Header.Get("Sec-Fetch-Site") == "same-origin" {
		if page, err := url.Parse(cmp.Or(r.Header.Get("Origin"), r.Referer())); err == nil && page.Host != "" && !isLoopback(page.Host) {
			return "its browser knows the server by another name"
		}
	}
	return ""
}
