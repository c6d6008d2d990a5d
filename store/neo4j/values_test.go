package neo4j

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/require"
)

func TestEscapeKeepsByteOrderInBothOfNeo4jsComparisons(t *testing.T) {
	random, runes := rand.New(rand.NewPCG(3, 4)), []rune("\x000aef\u00e9\ud7fe\ud7ff\ue000\ufffd\uffff\U00010000\U0010ffff")
	word := func() string {
		picked := make([]rune, random.IntN(4))
		for i := range picked {
			picked[i] = runes[random.IntN(len(runes))]
		}
		return string(picked)
	}
	units := func(text string) []uint16 { return utf16.Encode([]rune(text)) }
	for range 20_000 {
		a, b := word(), word()
		require.Equal(t, a, unescape(escape(a)))
		require.Equal(t, strings.Compare(a, b), strings.Compare(escape(a), escape(b)), "%+q %+q", a, b)
		require.Equal(t, strings.Compare(a, b), slices.Compare(units(escape(a)), units(escape(b))), "%+q %+q", a, b)
		require.Equal(t, strings.HasPrefix(a, b), strings.HasPrefix(escape(a), escape(b)), "%+q %+q", a, b)
	}
	require.Equal(t, "Nestlé 東京 😀", escape("Nestlé 東京 😀"))
}
