package domain_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
)

func TestVisibleDropsOnlyWhatSpellsNothing(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeffKest\u00adwick\u200b\u2060": "Kestwick",
		"\u202aשלום\u202c\u200f":           "שלום",
		"Auf\u200clage\u200d\ufe0f":        "Auflage",
		"東\u200d京":                         "東京",
		"نامه\u200c.example":               "نامه.example",
	} {
		require.Equal(t, want, domain.Visible(text))
	}
	for _, text := range []string{
		"نامه\u200cای", "ශ්\u200dරී", "അവന്\u200d", "👩\u200d🔬", "🏳\ufe0f\u200d🌈", "1\ufe0f\u20e3", "葛\U000e0100",
		"🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f", "\u0600١",
	} {
		require.Equal(t, text, domain.Visible(text))
	}
}

func TestAddressesThatLookAlikeAreAlike(t *testing.T) {
	for _, email := range []string{"zo\u00eb@harl.example\u200b", "\u200e ZOE\u0308@harl.example", "zoe\u200b\u0308@harl\u200d.example\x7f"} {
		require.Equal(t, "zo\u00eb@harl.example", domain.EmailKey(email))
	}
	for _, address := range []string{"\ufeffhttps://www.mo\u0308llen.example/", "w\u200bww.m\u00f6llen.example.\u200b", "https://m\u00f6llen.example%E2%80%8B/a"} {
		host, err := domain.ParseDomain(address)
		require.NoError(t, err)
		require.Equal(t, "m\u00f6llen.example", host)
	}
	require.Equal(t, "نامه\u200cای.example", domain.CleanDomain("نامه\u200cای.example\u200e"))
	require.Empty(t, domain.CleanDomain("\u200b"))
}
