package kinds

import (
	"bytes"
	"encoding/binary"
	"math"
	"reflect"
	"time"

	"interlock/domain"
)

// Packed is a record as bytes, for memory only. It lacks a link's ends, and the fields that are kept Apart.
// Each known field is one byte for its place among the kind's and the sort of its plain value, a length, and so many bytes.
type Packed []byte

const (
	packedText byte = iota
	packedList
	packedWhole
	packedFraction
	packedBoolean
	packedTime
	sortBits = 3
)

// AppendPacked appends a record's Packed form.
func AppendPacked(to []byte, record Record) []byte {
	var scratch [64]byte
	for _, field := range record.kind().Fields {
		if field.Apart || field.Required && len(field.Of) > 0 {
			continue
		}
		if value := field.Get(record); value != nil {
			sort, content := packValue(scratch[:0], value)
			to = appendSized(append(to, byte(field.index)<<sortBits|sort), content)
		}
	}
	return to
}

func appendSized[T string | []byte](to []byte, content T) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}

// sized gives the bounds of what appendSized wrote at a place.
func (p Packed) sized(at int) (from, to int) {
	size, width := binary.Uvarint(p[at:])
	return at + width, at + width + int(size)
}

func packValue(to []byte, value any) (sort byte, content []byte) {
	switch value := value.(type) {
	case []string:
		for _, item := range value {
			to = appendSized(to, item)
		}
		return packedList, to
	case int64:
		return packedWhole, binary.AppendVarint(to, value)
	case float64:
		return packedFraction, binary.BigEndian.AppendUint64(to, math.Float64bits(value))
	case bool:
		if value {
			to = append(to, 1)
		}
		return packedBoolean, to
	case time.Time:
		return packedTime, binary.AppendVarint(to, value.UnixMicro())
	}
	return packedText, append(to, value.(string)...)
}

// Text gives a field that is a text; nothing where it is unknown.
func (p Packed) Text(field *Field) []byte {
	for at := 0; at < len(p); {
		from, to := p.sized(at + 1)
		if int(p[at]>>sortBits) == field.index {
			return p[from:to]
		}
		at = to
	}
	return nil
}

// ComparePacked is the order, for one that goes by key alone or by a descending text.
func (o Order) ComparePacked(kind *Kind, a, b Packed) int {
	if o.By != nil {
		if order := bytes.Compare(b.Text(o.By), a.Text(o.By)); order != 0 {
			return order
		}
	}
	return bytes.Compare(a.Text(kind.Key), b.Text(kind.Key))
}

// Unpack makes the record anew, and adds its texts to a weight.
func (k *Kind) Unpack(p Packed, weight *domain.Weight) Record {
	record, texts := k.New(), string(p)
	fields := reflect.ValueOf(record).Elem()
	for at := 0; at < len(p); {
		field, sort := k.Fields[p[at]>>sortBits], p[at]&(1<<sortBits-1)
		from, to := p.sized(at + 1)
		if target := fields.FieldByIndex(field.path); target.Kind() == reflect.String {
			target.SetString(texts[from:to]) // Set would allocate
		} else {
			_ = field.Set(record, p.value(sort, texts, from, to)) // it takes what Get gave
		}
		weight.AddText(to - from)
		at = to
	}
	return record
}

func (p Packed) value(sort byte, texts string, from, to int) any {
	whole, _ := binary.Varint(p[from:to])
	switch sort {
	case packedList:
		var items []string
		for at := from; at < to; {
			start, end := p.sized(at)
			items, at = append(items, texts[start:end]), end
		}
		return items
	case packedWhole:
		return whole
	case packedFraction:
		return math.Float64frombits(binary.BigEndian.Uint64(p[from:to]))
	case packedBoolean:
		return to > from
	case packedTime:
		return time.UnixMicro(whole).UTC()
	}
	return texts[from:to]
}
