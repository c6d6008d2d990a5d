package server

import (
	"net/http"
	"sync"
	"sync/atomic"

	"interlock/domain"
	"interlock/internal/fair"
)

// What a request may hold without asking the pool, so that a simple one is answered whatever the others
// hold. It gets more with its slot, since only the slots are counted. This is also the step by which it asks.
const unseatedAllowance, seatedAllowance = 16 << 10, 256 << 10

var errNoMemory = refuse(http.StatusServiceUnavailable, domain.CodeUnavailable, "the server is busy with large requests (max-memory-bytes): try again shortly")

// holding is one request's part of the memory that requests share. It implements domain.Memory.
type holding struct {
	pool    *fair.Pool
	account string
	// most leaves room for the caller's other requests.
	most      int
	allowance int64

	mu          sync.Mutex
	used, taken atomic.Int64
}

func (s *Server) newHolding(account string) *holding {
	return &holding{pool: s.memory, account: account, most: s.config.MemoryBytes / 4 * 3, allowance: unseatedAllowance}
}

func (h *holding) Hold(bytes int) error {
	used := h.used.Add(int64(bytes))
	if used <= h.taken.Load()+h.allowance {
		return nil
	}
	if used > int64(h.most)+h.allowance {
		return domain.Errorf(domain.CodeLimitExceeded, "the request needs more than %d bytes of memory (three quarters of max-memory-bytes): send less, or ask for less", h.most)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if taken := h.taken.Load(); used > taken+h.allowance {
		more := min(used, int64(h.most)) - taken
		if !h.pool.Take(h.account, int(more)) {
			return errNoMemory
		}
		h.taken.Add(more)
	}
	return nil
}

// keep gives back all but so many bytes. The request's work must have ended.
func (h *holding) keep(bytes int) {
	if spare := h.taken.Load() - int64(bytes); spare > 0 {
		h.pool.Give(h.account, int(spare))
		h.taken.Add(-spare)
	}
}
