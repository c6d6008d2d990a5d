package similar

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"interlock/domain/words"
)

// recipe is what made a generation, which stores it as its settings.
type recipe struct {
	Settings
	// Model names the language model, if one gives a part of the vectors.
	Model string `json:"model,omitempty"`
	// Markers are the features, in order, that only tell which dataset a company came from.
	Markers []string `json:"markers,omitempty"`
}

// featureOf gives the model's name for one of a company's terms, and its kind's weight. At 0 it is no feature.
func (r *recipe) featureOf(term string) (feature string, weight float64) {
	kind, key, _ := strings.Cut(term, ":")
	if feature = term; r.Unify && kind != wordKind {
		feature = "trait:" + words.Spelling(key)
	}
	if r.isMarker(feature) {
		return feature, 0
	}
	return feature, r.Weights[kind]
}

func (r *recipe) marksDataset(term string) bool {
	if len(r.Markers) == 0 {
		return false
	}
	feature, _ := r.featureOf(term)
	return r.isMarker(feature)
}

func (r *recipe) isMarker(feature string) bool {
	_, is := slices.BinarySearch(r.Markers, feature)
	return is
}

// A vector has these parts, in this order. Meaning takes three eighths of the entries.
func (r *recipe) featureEntries() int {
	return r.Dimension - r.meaningEntries() - 2*r.sizeEntries() - r.prominenceEntries()
}

func (r *recipe) meaningEntries() int {
	if r.Model == "" {
		return 0
	}
	return r.Dimension * 3 / 8
}

// stirred reports whether vectors are rotated, since some of their entries would be much larger than others.
func (r *recipe) stirred() bool { return r.Model != "" || r.Prominence > 0 }

func (r *recipe) encode() string {
	text, _ := json.Marshal(r) // valid settings hold no NaN
	return string(text)
}

func decodeRecipe(text string) (*recipe, error) {
	settings, err := decodeSettings(text)
	r := &recipe{Settings: settings}
	if err != nil || text == "" {
		return r, err
	}
	if err := json.Unmarshal([]byte(text), r); err != nil {
		return nil, fmt.Errorf("reading the vectors' settings: %w", err)
	}
	return r, nil
}

type numberedRecipe struct {
	*recipe
	generation int
}

// recipeOf gives a generation's recipe, or errNewGeneration if another generation has taken its place.
func (s *Service) recipeOf(ctx context.Context, generation int) (*recipe, error) {
	if known := s.last.Load(); known != nil && known.generation == generation {
		return known.recipe, nil
	}
	r, current, err := s.currentRecipe(ctx)
	if err != nil {
		return nil, err
	} else if current != generation {
		return nil, errNewGeneration
	}
	s.last.Store(&numberedRecipe{r, generation})
	return r, nil
}

func (s *Service) currentRecipe(ctx context.Context) (_ *recipe, generation int, _ error) {
	current, err := s.store.Generation(ctx)
	if err != nil {
		return nil, 0, err
	}
	r, err := decodeRecipe(current.Settings)
	return r, current.Number, err
}
