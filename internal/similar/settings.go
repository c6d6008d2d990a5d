package similar

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"interlock/domain"
)

// Settings say how vectors are computed.
type Settings struct {
	Dimension int `json:"dimension"`
	// Weights weighs each of FeatureKinds. A kind without a weight is left out.
	Weights map[string]float64 `json:"weights"`
	// Rarity makes rare features weigh more than common ones, and leaves out those of a single company.
	Rarity bool `json:"rarity"`
	// Iterations weighs FastRP's iterations. The first compares companies by the
	// features that they share; the third also by features that often go together.
	Iterations []float64 `json:"iterations"`
	// SizeShare is the part of a score that headcount and revenue decide.
	SizeShare float64 `json:"sizeShare"`
	// Unify makes one feature of the traits that are spelled alike, whatever their kinds, and none of those that only mark a dataset.
	Unify bool `json:"unify"`
	// Prominence is the part of a score that two companies get for both standing out, by their staff or their known jobs.
	Prominence float64 `json:"prominence"`
	// MeaningShare is the part of the rest that a language model decides, where there is one.
	MeaningShare float64 `json:"meaningShare"`
	// Strangers lists companies even if they share no trait, word or meaning.
	Strangers bool `json:"strangers"`
}

// FeatureKinds are the kinds of trait, and the words of descriptions and of traits' names.
var FeatureKinds = []string{"industry", "product", "hashtag", "technology", wordKind}

const wordKind = "word"

// The bounds of settings.
const (
	minDimension, maxDimension = 32, 1024
	maxIterations              = 6
	minWeight, maxWeight       = 0.001, 1000
	maxSizeShare               = 0.5
	maxProminence              = 0.5
	maxMeaningShare            = 0.95
)

// Default is the settings of a store that has not been tuned.
func Default() Settings {
	return Settings{
		Dimension:    256,
		Weights:      map[string]float64{"industry": 1, "product": 1, "hashtag": 1, "technology": 1, wordKind: 1},
		Rarity:       true,
		Iterations:   []float64{1, 0, 1},
		SizeShare:    0.1,
		Unify:        true,
		Prominence:   0.25,
		MeaningShare: 0.4,
	}
}

// Classic is the recipe that trusts industries most, with the iterations of Neo4j's FastRP.
func Classic() Settings {
	return Settings{
		Dimension:  256,
		Weights:    map[string]float64{"industry": 15, "product": 4, "hashtag": 1},
		Iterations: []float64{0, 1, 1},
		Strangers:  true,
	}
}

// Validate checks that vectors can be computed with the settings.
func (s Settings) Validate() error {
	for _, kind := range slices.Sorted(maps.Keys(s.Weights)) {
		if !slices.Contains(FeatureKinds, kind) {
			return domain.Invalid("%q has no weight: the kinds are %s", domain.Excerpt(kind), strings.Join(FeatureKinds, ", "))
		}
	}
	switch {
	case s.Dimension < minDimension || s.Dimension > maxDimension:
		return domain.Invalid("the dimension must be from %d to %d", minDimension, maxDimension)
	case !usable(slices.Collect(maps.Values(s.Weights))):
		return domain.Invalid("each weight must be 0 or from %v to %v, and not all 0", minWeight, maxWeight)
	case !usable(s.Iterations) || len(s.Iterations) > maxIterations:
		return domain.Invalid("there must be 1 to %d iteration weights, each 0 or from %v to %v, and not all 0", maxIterations, minWeight, maxWeight)
	case !between(s.SizeShare, 0, maxSizeShare):
		return domain.Invalid("the size share must be from 0 to %v", maxSizeShare)
	case !between(s.Prominence, 0, maxProminence):
		return domain.Invalid("prominence must be from 0 to %v", maxProminence)
	case !between(s.MeaningShare, 0, maxMeaningShare):
		return domain.Invalid("the meaning share must be from 0 to %v", maxMeaningShare)
	}
	return nil
}

func usable(weights []float64) bool {
	set := slices.DeleteFunc(slices.Clone(weights), func(weight float64) bool { return weight == 0 })
	return len(set) > 0 && between(slices.Min(set), minWeight, maxWeight) && between(slices.Max(set), minWeight, maxWeight)
}

// between is false for NaN.
func between(value, low, high float64) bool { return value >= low && value <= high }

// String spells the settings as the flags of `interlock tune`.
func (s Settings) String() string {
	weights := domain.Map(FeatureKinds, func(kind string) string { return fmt.Sprintf("%s=%v", kind, s.Weights[kind]) })
	iterations := domain.Map(s.Iterations, func(weight float64) string { return fmt.Sprint(weight) })
	return fmt.Sprintf("--dimension %d --weights %s --rarity=%t --iterations %s --size-share %v --unify=%t --prominence %v --meaning-share %v --strangers=%t",
		s.Dimension, strings.Join(weights, ","), s.Rarity, strings.Join(iterations, ","), s.SizeShare, s.Unify, s.Prominence, s.MeaningShare, s.Strangers)
}

func (s Settings) encode() string {
	text, _ := json.Marshal(s) // valid settings hold no NaN
	return string(text)
}

// classicBeforeFormat10 is how a store of then holds the classic preset.
const classicBeforeFormat10 = `{"dimension":256,"weights":{"hashtag":1,"industry":15,"product":4},"rarity":false,"iterations":[0,1,1],"sizeShare":0}`

// decodeSettings reads stored settings; no text stands for the default.
func decodeSettings(text string) (Settings, error) {
	switch text {
	case "":
		return Default(), nil
	case classicBeforeFormat10:
		return Classic(), nil
	}
	// Other settings of then have no meaning share, and a language model should not be in vain for them.
	settings := Settings{MeaningShare: Default().MeaningShare}
	if err := json.Unmarshal([]byte(text), &settings); err != nil {
		return Settings{}, fmt.Errorf("reading the similarity settings: %w", err)
	}
	return settings, settings.Validate()
}
