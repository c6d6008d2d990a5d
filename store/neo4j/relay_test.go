package neo4j_test

import (
	"io"
	"net"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// A relay stands between a store and the test's Neo4j, to count connections and to cut them.
type relay struct {
	uri, target string
	listener    net.Listener

	mu       sync.Mutex
	accepted []net.Conn
}

func newRelay(t *testing.T, uri string) *relay {
	r := &relay{target: strings.TrimPrefix(uri, "bolt://")}
	r.listen(t, "127.0.0.1:0")
	t.Cleanup(r.stop)
	return r
}

func (r *relay) listen(t *testing.T, address string) {
	listener, err := net.Listen("tcp", address)
	require.NoError(t, err)
	r.listener, r.uri = listener, "bolt://"+listener.Addr().String()
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			r.mu.Lock()
			r.accepted = append(r.accepted, client)
			r.mu.Unlock()
			go r.forward(client)
		}
	}()
}

func (r *relay) forward(client net.Conn) {
	server, err := net.Dial("tcp", r.target)
	if err != nil {
		client.Close()
		return
	}
	pipe := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		to.Close()
	}
	go pipe(server, client)
	pipe(client, server)
}

func (r *relay) connections() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.accepted)
}

func (r *relay) stop() {
	r.listener.Close()
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, client := range r.accepted {
		client.Close()
	}
}

func (r *relay) restart(t *testing.T) { r.listen(t, r.listener.Addr().String()) }
