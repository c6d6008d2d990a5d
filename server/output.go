package server

import (
	"cmp"

	"interlock/domain"
)

const firstPageBytes, largestPageBytes = 2 << 10, 1 << 20

// output gathers a response's data under the meter. Unlike a buffer, it never copies what it holds in order to grow.
type output struct {
	meter  *domain.Meter
	full   [][]byte
	last   []byte
	length int
}

func (p *output) Write(text []byte) (int, error) { return appendTo(p, text) }

func (p *output) WriteString(text string) (int, error) { return appendTo(p, text) }

func appendTo[T string | []byte](p *output, text T) (int, error) {
	p.length += len(text)
	if err := p.meter.Respond(p.length); err != nil {
		return 0, err
	}
	rest := text
	for room := cap(p.last) - len(p.last); len(rest) > room; room = cap(p.last) {
		size := min(cmp.Or(2*cap(p.last), firstPageBytes), largestPageBytes)
		if err := p.meter.Hold(size); err != nil {
			return 0, err
		}
		p.full, p.last, rest = append(p.full, append(p.last, rest[:room]...)), make([]byte, 0, size), rest[room:]
	}
	p.last = append(p.last, rest...)
	return len(text), nil
}

func (p *output) all() [][]byte { return append(p.full, p.last) }
