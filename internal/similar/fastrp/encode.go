package fastrp

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// Quantize scales a vector so that its largest entry is ±127, and rounds each
// to a signed byte. Multiplying the bytes by step undoes the scaling.
func Quantize(vector []float32) (bytes []byte, step float32) {
	for _, value := range vector {
		step = max(step, value, -value)
	}
	step /= math.MaxInt8
	bytes = make([]byte, len(vector))
	if step == 0 {
		return bytes, 0
	}
	for i, value := range vector {
		bytes[i] = byte(int8(math.RoundToEven(float64(value / step))))
	}
	return bytes, step
}

// keep adds a vector to the feature's inputs as it will be stored, so that a
// trained model and a restored one give the same embeddings.
func (f *Feature) keep(vector []float32) {
	bytes, step := Quantize(vector)
	f.encoded = append(appendFloat(f.encoded, step), bytes...)
	f.inputs = append(f.inputs, expand(bytes, step))
}

// Encode returns what Restore needs.
func (f *Feature) Encode() []byte { return append(appendFloat(nil, f.Weight), f.encoded...) }

// WeightOf reads the weight of an encoded feature; 0 for no feature.
func WeightOf(encoded []byte) float32 {
	if len(encoded) < floatSize {
		return 0
	}
	return readFloat(encoded)
}

// Restore sets one of the model's features from its encoding.
func (m *Model) Restore(feature int, encoded []byte) error {
	inputs := 0
	for _, weight := range m.Iterations {
		if weight != 0 {
			inputs++
		}
	}
	if len(encoded) != floatSize+inputs*(floatSize+m.Dimension) {
		return errors.New("a stored feature does not fit the model's settings")
	}
	restored := Feature{Weight: readFloat(encoded), encoded: encoded[floatSize:]}
	for input := range slices.Chunk(restored.encoded, floatSize+m.Dimension) {
		restored.inputs = append(restored.inputs, expand(input[floatSize:], readFloat(input)))
	}
	m.Features[feature] = restored
	return nil
}

func expand(bytes []byte, step float32) []float32 {
	vector := make([]float32, len(bytes))
	for i, value := range bytes {
		vector[i] = float32(int8(value)) * step
	}
	return vector
}

const floatSize = 4

func appendFloat(to []byte, value float32) []byte {
	return binary.LittleEndian.AppendUint32(to, math.Float32bits(value))
}

func readFloat(from []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(from)) }
