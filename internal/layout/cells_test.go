package layout

import (
	"strings"
	"testing"

	"interlock/domain/kinds"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSplitList(t *testing.T) {
	assert.Nil(t, SplitList("", "|"))
	assert.Equal(t, []string{"a|b", `c\`, `C:\dir`}, SplitList(`a\|b|c\\|C:\dir`, "|"))
	assert.Equal(t, []string{"a|b", "c, d"}, SplitList(`a|b, c\, d`, ", "))
}

func FuzzListsSurvive(f *testing.F) {
	f.Add(`a\`, `|b`)
	f.Add(`\\|`, `\N`)
	f.Fuzz(func(t *testing.T, first, second string) {
		items := []string{first, second}
		require.Equal(t, items, SplitList(JoinList(items), ListSeparator))
	})
}

func TestGuard(t *testing.T) {
	for _, cell := range []string{"=1+1", "+44 20", "-5", "@SUM(A1)", "\tx", "\rx", "  =1", "＝1", "'=1"} {
		assert.Equal(t, "'"+cell, Guard(cell))
	}
	for _, cell := range []string{"", "'", "'s-Hertogenbosch", "a=b", " indented"} {
		assert.Equal(t, cell, Guard(cell))
		assert.Equal(t, cell, Unguard(cell))
	}
}

func FuzzGuardIsReversible(f *testing.F) {
	for _, cell := range []string{"=1", "''=1", "' =1", "'\t", "'a"} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		guarded := Guard(cell)
		require.Equal(t, cell, Unguard(guarded))
		require.NotZero(t, strings.IndexAny(guarded, "=+-@\t\r"))
	})
}

func TestFormatAmount(t *testing.T) {
	assert.Equal(t, "3000000000", FormatAmount(3e9))
	assert.Equal(t, "1.25", FormatAmount(1.25))
	assert.Equal(t, "1.2340", FormatAmount(1.234))
}

func FuzzTextCellsSurvive(f *testing.F) {
	for _, text := range []string{" Acme", "Acme\n", "' Acme '", " =1", "'s-Hertogenbosch ", "'Acme'", "N/A", "'N/A'", "-", "[a]", "a|NULL"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, column := range []Column{{Type: kinds.Text}, {Type: kinds.List}} {
			cell := strings.TrimSpace(Unguard(column.Cell(text)))
			require.Equal(t, NoMarker, MarkerOf(cell))
			read, _ := column.Literal(cell)
			require.Equal(t, text, read)
		}
	})
}
