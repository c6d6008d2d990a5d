package outbound

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAskedWaitsAreBounded(t *testing.T) {
	for header, want := range map[string]time.Duration{"": 0, "soon": 0, "-5": 0, "30": 30 * time.Second, "99999999999999999999": time.Hour} {
		assert.Equal(t, want, AskedWait(header), header)
	}
	assert.InDelta(t, 600, AskedWait(time.Now().Add(10*time.Minute).UTC().Format(http.TimeFormat)).Seconds(), 60)
}
