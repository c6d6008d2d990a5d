package testdb

import (
	"bytes"
	"net"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// A Relay stands between a store and Neo4j, and fails as networks do. Its DB is the way through it.
type Relay struct {
	DB
	target   string
	listener net.Listener

	mu      sync.Mutex
	sockets []net.Conn
	fault   func(Packet) Fate
	// thawed, unless nil, holds back all that is sent until it is closed.
	thawed chan struct{}
}

// A Packet is what one side of a connection has sent.
type Packet struct {
	Data     []byte
	ToServer bool
	// Request is what the client last sent on the connection without an answer in between, up to this packet.
	Request []byte
}

// IsCommit reports whether the packet is Bolt's COMMIT, or the answer to it.
func (p Packet) IsCommit() bool { return bytes.Equal(p.Request, []byte{0, 2, 0xB0, 0x12, 0, 0}) }

// A Fate is what becomes of a packet.
type Fate int

// The fates.
const (
	Deliver Fate = iota
	// Drop closes the connection instead.
	Drop
	// Tear closes it after half of the packet.
	Tear
	// Strand closes it for the client only, as a firewall that has forgotten it does.
	Strand
	// Freeze silences every connection, new ones too, until Thaw: the client's host has vanished.
	Freeze
)

// Relay starts a relay to a Neo4j database, for as long as the test lasts.
func (db DB) Relay(t testing.TB) *Relay {
	r := &Relay{target: strings.TrimPrefix(db.Address, "bolt://")}
	r.listen(t, "127.0.0.1:0")
	r.DB = DB{Name: db.Name, Address: "bolt://" + r.listener.Addr().String()}
	t.Cleanup(r.Stop)
	return r
}

// Inject lets fault decide on each packet from now on, one at a time.
func (r *Relay) Inject(fault func(Packet) Fate) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.fault = fault
}

// Once gives the next packet that matches a fate. The channel is closed when that has happened.
func (r *Relay) Once(fate Fate, matches func(Packet) bool) <-chan struct{} {
	happened := make(chan struct{})
	r.Inject(func(p Packet) Fate {
		if !matches(p) {
			return Deliver
		}
		r.fault = nil
		close(happened)
		return fate
	})
	return happened
}

// Thaw delivers what a Freeze has held back.
func (r *Relay) Thaw() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.thawed != nil {
		close(r.thawed)
		r.thawed = nil
	}
}

// Connections counts those that were ever made.
func (r *Relay) Connections() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.sockets) / 2
}

// Stop closes all connections, and refuses new ones until Restart.
func (r *Relay) Stop() {
	_ = r.listener.Close()
	r.mu.Lock()
	for _, socket := range r.sockets {
		_ = socket.Close()
	}
	r.mu.Unlock()
	r.Thaw()
}

// Restart listens at the same address again.
func (r *Relay) Restart(t testing.TB) { r.listen(t, r.listener.Addr().String()) }

func (r *Relay) listen(t testing.TB, address string) {
	listener, err := net.Listen("tcp", address)
	require.NoError(t, err)
	r.listener = listener
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go r.connect(client)
		}
	}()
}

func (r *Relay) connect(client net.Conn) {
	server, err := net.Dial("tcp", r.target)
	if err != nil {
		_ = client.Close()
		return
	}
	r.mu.Lock()
	r.sockets = append(r.sockets, client, server)
	r.mu.Unlock()
	c := &connection{relay: r, client: client, server: server}
	go c.pipe(client, server)
	c.pipe(server, client)
}

// The relay's mutex guards a connection's request, answered and stranded.
type connection struct {
	relay              *Relay
	client, server     net.Conn
	request            []byte
	answered, stranded bool
}

func (c *connection) pipe(to, from net.Conn) {
	defer c.close()
	for buffer := make([]byte, 1<<16); ; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		switch c.judge(bytes.Clone(buffer[:n]), to == c.server) {
		case Drop, Strand:
			return
		case Tear:
			_, _ = to.Write(buffer[:n/2])
			return
		case Deliver, Freeze:
			c.awaitThaw()
			_, _ = to.Write(buffer[:n])
		}
	}
}

func (c *connection) judge(data []byte, toServer bool) Fate {
	r := c.relay
	r.mu.Lock()
	defer r.mu.Unlock()
	if toServer && c.answered {
		c.request = nil
	}
	if c.answered = !toServer; toServer {
		c.request = append(c.request, data...)
	}
	if r.fault == nil {
		return Deliver
	}
	fate := r.fault(Packet{data, toServer, c.request})
	c.stranded = c.stranded || fate == Strand
	if fate == Freeze && r.thawed == nil {
		r.thawed = make(chan struct{})
	}
	return fate
}

func (c *connection) awaitThaw() {
	c.relay.mu.Lock()
	thawed := c.relay.thawed
	c.relay.mu.Unlock()
	if thawed != nil {
		<-thawed
	}
}

func (c *connection) close() {
	c.awaitThaw()
	c.relay.mu.Lock()
	defer c.relay.mu.Unlock()
	_ = c.client.Close()
	if !c.stranded {
		_ = c.server.Close()
	}
}
