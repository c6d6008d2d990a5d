package server

import (
	"errors"
	"fmt"
	"reflect"
	"time"

	"interlock/domain"
	"interlock/server/document"
)

// Settings are what an operator can choose. The tags declare each as a flag.
type Settings struct {
	AllowAnonymous bool     `group:"Access" help:"Let callers without a key read, from anywhere. They get the read scope only."`
	OIDCIssuer     string   `group:"Access" name:"oidc-issuer" placeholder:"URL" help:"Accept JWTs from this OpenID Connect issuer."`
	OIDCAudience   string   `group:"Access" name:"oidc-audience" placeholder:"AUD" help:"The audience that a JWT must name."`
	CORSOrigins    []string `group:"Access" name:"cors-origins" placeholder:"ORIGIN" help:"Web origins that may call the API, such as https://app.example.com, or * for all."`

	Limits        domain.Limits   `group:"Limits" embed:""`
	Document      document.Limits `group:"Limits" embed:""`
	RequestBytes  int             `group:"Limits" name:"max-request-bytes" default:"10485760" help:"Largest request body, in bytes."`
	Errors        int             `group:"Limits" name:"max-errors" default:"1000" help:"Most errors with one code in a response."`
	Concurrent    int             `group:"Limits" name:"max-concurrent" default:"256" help:"Most requests worked on or answered at once; further ones are refused."`
	MemoryBytes   int             `group:"Limits" name:"max-memory-bytes" default:"268435456" help:"Most memory that all requests hold at once: their bodies, what they read, and their answers."`
	StoreReads    *int            `group:"Limits" name:"max-store-reads" placeholder:"N" help:"Most reads of the store at once, of which one caller may have half (default: by the store and this machine's cores)."`
	CostPerMinute int             `group:"Limits" name:"cost-per-minute" default:"10000000" help:"Each caller's budget, in points a minute."`
	Timeout       time.Duration   `group:"Limits" name:"timeout" default:"10s" help:"Longest time for one operation."`
	DrainTimeout  time.Duration   `group:"Limits" name:"drain-timeout" default:"20s" help:"Longest wait for running requests and tasks when stopping."`

	Live LiveLimits `group:"Subscriptions" embed:""`
}

// LiveLimits bound what outlasts a request.
type LiveLimits struct {
	Connections    int           `name:"max-connections" default:"4096" help:"Most WebSockets and event streams that are open at once."`
	Subscriptions  int           `name:"max-subscriptions" default:"4096" help:"Most subscriptions at once. A large one counts once for each 64 KB of memory."`
	PendingSockets int           `name:"max-pending-sockets" default:"2048" help:"Most WebSockets that have not yet sent connection_init."`
	InitTimeout    time.Duration `name:"init-timeout" default:"10s" help:"Longest wait for a WebSocket's connection_init."`
	MessageBytes   int           `name:"max-message-bytes" default:"4194304" help:"Largest message that a WebSocket's client may send, in bytes."`
	FeedBytes      int           `name:"max-feed-bytes" default:"67108864" help:"Most memory for changes that are on their way to subscribers."`
	StallTimeout   time.Duration `name:"stall-timeout" default:"30s" help:"Longest wait for a subscriber to take one message; then it is dropped."`
}

// Check refuses settings that no server could work with.
func (s Settings) Check() error {
	if (s.OIDCIssuer == "") != (s.OIDCAudience == "") {
		return errors.New("--oidc-issuer and --oidc-audience must be given together")
	}
	if _, err := newCrossOriginCheck(s.CORSOrigins); err != nil {
		return fmt.Errorf("--cors-origins: %w", err)
	}
	return checkPositive(reflect.ValueOf(s))
}

// checkPositive keeps 0 from being taken for "no limit", which it never means.
func checkPositive(settings reflect.Value) error {
	for field, value := range settings.Fields() {
		if value = reflect.Indirect(value); value.CanInt() && value.Int() <= 0 {
			return fmt.Errorf("--%s must be greater than 0", field.Tag.Get("name"))
		}
		if value.Kind() == reflect.Struct {
			if err := checkPositive(value); err != nil {
				return err
			}
		}
	}
	return nil
}
