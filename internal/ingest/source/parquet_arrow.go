package source

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"strconv"
	"time"

	flatbuffers "github.com/google/flatbuffers/go"
	"github.com/parquet-go/parquet-go"
	"github.com/tidwall/gjson"

	"interlock/domain"
)

// The slots of the tables in Arrow's Message.fbs and Schema.fbs.
const (
	arrowMessageHeader = 2
	arrowSchemaFields  = 1

	arrowFieldName     = 0
	arrowFieldTypeID   = 2
	arrowFieldType     = 3
	arrowFieldChildren = 5
	arrowFieldMetadata = 6

	arrowKey, arrowValue = 0, 1
	arrowUnit, arrowZone = 0, 1
	arrowBitWidth        = 0
)

// The members of Arrow's union of types that Parquet may store as plain integers or bytes.
const (
	arrowInteger   = 2
	arrowDate      = 8
	arrowTime      = 9
	arrowTimestamp = 10
	arrowInterval  = 11
	arrowDuration  = 18
)

var arrowTicks = []time.Duration{time.Second, time.Millisecond, time.Microsecond, time.Nanosecond}

// arrowNotes reads the Arrow schema that pyarrow, pandas and Polars add, and gives the notes for each field's leaves.
func arrowNotes(encoded string) (map[string][]typeNote, error) {
	if encoded == "" {
		return nil, nil
	}
	framed, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return nil, fmt.Errorf("its Arrow schema: %w", err)
	}
	const lengthBytes = 4
	message := bytes.TrimPrefix(framed, []byte("\xff\xff\xff\xff"))[lengthBytes:]
	root := arrowTable{flatbuffers.Table{Bytes: message, Pos: flatbuffers.GetUOffsetT(message)}}
	notes, room := map[string][]typeNote{}, len(message)
	for _, field := range root.table(arrowMessageHeader).tables(arrowSchemaFields) {
		notes[field.text(arrowFieldName)] = arrowLeafNotes(field, typeNote{}, 0, &room)
	}
	return notes, nil
}

// arrowLeafNotes passes a field's extension type on to its leaves. Depth and room end a schema that refers to itself.
func arrowLeafNotes(field *arrowTable, note typeNote, depth int, room *int) (notes []typeNote) {
	if *room--; *room < 0 || depth > parquet.MaxColumnDepth {
		panic("its Arrow schema has no end")
	}
	note = note.withExtension(field)
	for _, child := range field.tables(arrowFieldChildren) {
		notes = append(notes, arrowLeafNotes(child, note, depth+1, room)...)
	}
	if notes == nil {
		return []typeNote{note.withType(field)}
	}
	return notes
}

func (n typeNote) withExtension(field *arrowTable) typeNote {
	metadata := map[string]string{}
	for _, pair := range field.tables(arrowFieldMetadata) {
		metadata[pair.text(arrowKey)] = pair.text(arrowValue)
	}
	switch name := metadata["ARROW:extension:name"]; name {
	case "", "arrow.uuid", "pandas.interval", "google:sqlType:datetime": // what they are stored as says it all
	case "arrow.json", "google:sqlType:json":
		n.json = true
	case "arrow.bool8":
		n.plain = func(value parquet.Value) Cell { return textCell(strconv.FormatBool(value.Int32() != 0)) }
	case "pandas.period":
		n.period = cmp.Or(gjson.Get(metadata["ARROW:extension:metadata"], "freq").Str, "unknown")
	default:
		n.refused = "of the Arrow extension type " + domain.Excerpt(name)
	}
	return n
}

func (n typeNote) withType(field *arrowTable) typeNote {
	// A slot that has its default is left out, and the default unit differs by type.
	unit := func(usual int16) int16 {
		return field.table(arrowFieldType).GetInt16Slot(vtableOffset(arrowUnit), usual)
	}
	switch field.GetByteSlot(vtableOffset(arrowFieldTypeID), 0) {
	case arrowInteger:
		if bits := field.table(arrowFieldType).GetInt32Slot(vtableOffset(arrowBitWidth), 0); bits > 64 { // Polars has these
			n.refused = fmt.Sprintf("an integer of %d bits", bits)
		}
	case arrowDate:
		n.plain = []parquetConverter{dayCell, millisecondDayCell}[unit(1)]
	case arrowTime:
		n.plain = clockConverter(arrowTicks[unit(1)])
	case arrowTimestamp:
		n.tick, n.zone = arrowTicks[unit(0)], field.table(arrowFieldType).text(arrowZone)
		n.wallClock = n.zone == ""
		n.plain = timestampConverter(n)
	case arrowInterval:
		n.refused = "an interval"
	case arrowDuration:
		n.refused = "a duration"
	}
	return n
}

// arrowTable reads the slots of a FlatBuffers table, and panics where it is damaged.
type arrowTable struct{ flatbuffers.Table }

func vtableOffset(slot int) flatbuffers.VOffsetT {
	return flatbuffers.VOffsetT((flatbuffers.VtableMetadataFields + slot) * flatbuffers.SizeVOffsetT)
}

// place is where a slot is in the table, or 0.
func (t arrowTable) place(slot int) flatbuffers.UOffsetT {
	return flatbuffers.UOffsetT(t.Offset(vtableOffset(slot)))
}

func (t arrowTable) at(reference flatbuffers.UOffsetT) *arrowTable {
	return &arrowTable{flatbuffers.Table{Bytes: t.Bytes, Pos: t.Indirect(reference)}}
}

func (t arrowTable) table(slot int) *arrowTable { return t.at(t.Pos + t.place(slot)) }

func (t arrowTable) text(slot int) string {
	if t.place(slot) == 0 {
		return ""
	}
	return t.String(t.Pos + t.place(slot))
}

func (t arrowTable) tables(slot int) (tables []*arrowTable) {
	if place := t.place(slot); place != 0 {
		for i := range t.VectorLen(place) {
			tables = append(tables, t.at(t.Vector(place)+flatbuffers.UOffsetT(i*flatbuffers.SizeUOffsetT)))
		}
	}
	return tables
}
