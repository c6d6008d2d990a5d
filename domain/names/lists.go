package names

import (
	_ "embed" // for the word lists
	"slices"
	"strconv"
	"strings"
	"sync"
)

// lists/LICENSE says how each list was made.
var (
	//go:embed lists/given.txt
	givenList string
	//go:embed lists/surnames.txt
	surnameList string
	//go:embed lists/nicknames.txt
	nicknameList string

	givenShares   = sync.OnceValue(func() map[string]float32 { return readShares(givenList) })
	surnameShares = sync.OnceValue(func() map[string]float32 { return readShares(surnameList) })
	nicknames     = sync.OnceValue(readNicknames)
)

// IsGivenName reports whether a folded word is a given name somewhere. Many are also words or surnames.
func IsGivenName(word string) bool { return givenShares()[word] > 0 }

// GivenShare is the rough share of people with a given name, in a country where it is common. It is 0 for an unlisted name.
// The word is folded, and has no apostrophe.
func GivenShare(word string) float64 { return float64(givenShares()[word]) }

// SurnameShare is GivenShare for surnames.
func SurnameShare(word string) float64 { return float64(surnameShares()[word]) }

// Nicknames are the other forms of a folded given name that one person may go by. The caller must not change them.
// The relation is symmetric but not transitive: Pat is Patrick or Patricia, who are not each other.
func Nicknames(word string) []string { return nicknames()[word] }

// readShares reads lines of a share, in millionths, and the names that have it.
func readShares(list string) map[string]float32 {
	shares := make(map[string]float32, strings.Count(list, " "))
	for line := range strings.Lines(list) {
		number, words, _ := strings.Cut(line, " ")
		millionths, _ := strconv.Atoi(number)
		for word := range strings.FieldsSeq(words) {
			word = Fold(word)
			shares[word] = max(shares[word], float32(millionths)/1e6)
		}
	}
	return shares
}

// readNicknames reads lines such as "elizabeth: liz lizzie, beth". The forms between two commas also stand for each other.
func readNicknames() map[string][]string {
	others := map[string][]string{}
	for line := range strings.Lines(nicknameList) {
		formal, groups, _ := strings.Cut(line, ":")
		for group := range strings.SplitSeq(groups, ",") {
			forms := append([]string{formal}, strings.Fields(group)...)
			for _, form := range forms {
				for _, other := range forms {
					if other != form && !slices.Contains(others[form], other) {
						others[form] = append(others[form], other)
					}
				}
			}
		}
	}
	return others
}
