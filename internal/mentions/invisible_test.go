package mentions_test

import "testing"

func TestInvisibleCharactersHideNoName(t *testing.T) {
	run(t, []example{
		{"C:Kestwick Marine", "Shares in Kestwick\u200b Marine rose.", "Kestwick Marine=Kestwick\u200b Marine"},
		{"C:Kestwick Marine", "Shares in \u202aKest\u200bwick \ufeffMarine\u202c rose.", "Kestwick Marine=Kest\u200bwick \ufeffMarine"},
		{"C:Kestwick\u200e Marine", "Shares in Kestwick Marine\u00ad rose.", "Kestwick\u200e Marine=Kestwick Marine"},
		{"C:Kestwick Marine", "They sailed to Kestwick.\u200b Marine life thrives there.", "~Kestwick Marine"},
		{"P:سارا نیک\u200cنام", "گفت سارا نیک\u200cنام امروز", "سارا نیک\u200cنام=سارا نیک\u200cنام"},
	})
}
