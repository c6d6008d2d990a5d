package words_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"interlock/domain"
	"interlock/domain/words"
)

func TestSpellingsOfOneTrait(t *testing.T) {
	// The names in a list are one trait, and no two lists are.
	owners := map[string]string{}
	for _, alike := range [][]string{
		{"Aerospace & Defense", "Aerospace and Defense", "aerospace-and-defense", "Aerospace + Defense"},
		{"Oil, Gas, and Mining", "Oil, Gas & Mining"}, {"Oil, Gas"}, {"Oil & Gas"},
		{"E-commerce", "eCommerce", "E Commerce", "e_commerce"},
		{"Cafés", "Cafes"}, {"Children's Books", "Children’s books", "Childrens Books"},
		{"Node.js", "NodeJS"}, {"I.T.", "IT"}, {"Banks (Regional)", "Banks - Regional", "Banks: Regional"},
		{"C"}, {"C++"}, {"C#"}, {"C--"}, {".NET"}, {"net"}, {"Azure .NET"}, {"Azure net"}, {"A+"}, {"A-"}, {"A"},
		{"Web 2.0", "web2.0"}, {"Web 20"}, {"1-10"}, {"110"}, {"-20"}, {"20"},
		{"कल"}, {"कुल"}, {"ガス"}, {"カス"}, {"--"}, {"..."},
	} {
		spelling := words.Spelling(domain.TraitKey(alike[0]))
		assert.Empty(t, owners[spelling], alike[0])
		owners[spelling] = alike[0]
		for _, name := range alike {
			assert.Equal(t, spelling, words.Spelling(domain.TraitKey(name)), name)
		}
	}
}
