package meaning

import (
	"errors"
	"log/slog"
	"net/url"
	"strings"
)

// Server is a model behind the OpenAI embeddings protocol. The zero Server is none.
type Server struct {
	URL, Model, Key string
	// Log, or else the default logger, hears of texts that the server refuses.
	Log *slog.Logger
}

// Check says what is wrong with the URL or the key, and quotes neither.
func (s Server) Check() error {
	if strings.ContainsFunc(s.Key, func(r rune) bool { return r < ' ' || r > '~' }) {
		return errors.New("INTERLOCK_EMBED_KEY has a character that no key has")
	}
	_, err := s.endpoint()
	return err
}

// endpoint completes what users type: a host, the base of an API, or the whole address.
func (s Server) endpoint() (string, error) {
	address, err := url.Parse(s.URL)
	if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
		return "", errors.New("--embed-url must be an address like http://localhost:11434/v1")
	}
	path := strings.TrimRight(address.Path, "/")
	if path == "" {
		path = "/v1"
	}
	address.Path = strings.TrimSuffix(path, "/embeddings") + "/embeddings"
	return address.String(), nil
}
