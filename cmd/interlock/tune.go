package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"reflect"
	"text/tabwriter"

	"interlock/internal/derive"
	"interlock/internal/meaning"
	"interlock/internal/similar"
	"interlock/store"
)

type tuneCommand struct {
	storeFlags
	settingFlags
	embedFlags
	Apply bool `help:"Store the winner, or the settings that the flags give, and recompute the vectors."`
}

// settingFlags give settings to use instead of searching for some.
type settingFlags struct {
	Preset       *string            `enum:"default,classic" help:"Start from a preset, default or classic, instead of the current settings."`
	Dimension    *int               `help:"Length of a vector."`
	Weights      map[string]float64 `mapsep:"," placeholder:"KIND=WEIGHT,..." help:"Weights of industry, product, hashtag, technology and word."`
	Rarity       *bool              `help:"Make rare features weigh more than common ones; --rarity=false weighs them alike."`
	Iterations   []float64          `placeholder:"WEIGHT" help:"Weight of each FastRP iteration."`
	SizeShare    *float64           `help:"Part of the score that headcount and revenue decide."`
	Unify        *bool              `help:"Count traits that are spelled alike as one, and leave out those that only mark a dataset."`
	Prominence   *float64           `help:"Part of the score that two companies get for both having many staff or known jobs."`
	MeaningShare *float64           `help:"Part of the score that the language model decides, where there is one."`
	Strangers    *bool              `help:"List companies even if they share no trait, word or meaning."`
}

var presets = map[string]func() similar.Settings{"default": similar.Default, "classic": similar.Classic}

// over changes the current settings. It returns nil if no flag was given.
func (f settingFlags) over(settings similar.Settings) *similar.Settings {
	if reflect.ValueOf(f).IsZero() {
		return nil
	}
	if f.Preset != nil {
		settings = presets[*f.Preset]()
	}
	settings.Dimension = *cmp.Or(f.Dimension, &settings.Dimension)
	settings.Rarity = *cmp.Or(f.Rarity, &settings.Rarity)
	settings.SizeShare = *cmp.Or(f.SizeShare, &settings.SizeShare)
	settings.Unify = *cmp.Or(f.Unify, &settings.Unify)
	settings.Prominence = *cmp.Or(f.Prominence, &settings.Prominence)
	settings.MeaningShare = *cmp.Or(f.MeaningShare, &settings.MeaningShare)
	settings.Strangers = *cmp.Or(f.Strangers, &settings.Strangers)
	settings.Weights = maps.Clone(settings.Weights)
	maps.Copy(settings.Weights, f.Weights)
	if f.Iterations != nil {
		settings.Iterations = f.Iterations
	}
	return &settings
}

func (c *tuneCommand) Validate() error { return c.checkEmbed() }

func (c *tuneCommand) Run(ctx context.Context, to console) error {
	st, err := c.openExisting(ctx)
	if err != nil {
		return err
	}
	defer st.Close()
	service, source := similar.New(st), c.sourceIfGiven(st)
	if source != nil {
		service = service.Using(source.OnTrial())
	}
	current, err := service.Settings(ctx)
	if err != nil {
		return err
	}
	chosen := c.over(current)
	if chosen != nil {
		if err := chosen.Validate(); err != nil {
			return exitError{exitUsage, err}
		}
	}
	if chosen == nil || !c.Apply {
		if chosen, err = compareSettings(ctx, service, current, chosen, to); err != nil {
			return err
		}
	}
	if !c.Apply {
		fmt.Fprintln(to.err, "Nothing was changed: add --apply to use the last row's settings.")
		return nil
	}
	return applySettings(ctx, st, *chosen, source, to)
}

// applySettings also has the store adopt the source's model, unless that is nil.
func applySettings(ctx context.Context, st store.Store, settings similar.Settings, source *meaning.Source, to console) error {
	err := similar.New(st).Apply(ctx, settings)
	if err == nil && source != nil {
		err = source.Adopt(ctx)
	}
	if err == nil {
		err = derive.Catchup(ctx, st, nil, derive.Using(source))
	}
	if err != nil {
		return err
	}
	switch wait, err := sayIfVectorsWait(ctx, st, source, to); {
	case err != nil:
		return err
	case wait:
		fmt.Fprintln(to.out, "Stored for the next computation of the vectors:", settings)
	default:
		fmt.Fprintln(to.out, "The vectors now use", settings)
	}
	return nil
}

// compareSettings reports on the given settings or, without any, on the best that it finds, and returns those.
func compareSettings(ctx context.Context, service *similar.Service, current similar.Settings, given *similar.Settings, to console) (*similar.Settings, error) {
	judge, err := service.NewJudge(ctx)
	if err != nil {
		return nil, err
	}
	last, start := "given", given
	if given == nil {
		last, start = "winner", new(similar.Default())
	}
	trials := make([]similar.Trial, 3)
	for i, settings := range []similar.Settings{current, similar.Classic(), *start} {
		if trials[i], err = judge.Try(ctx, settings); err != nil {
			return nil, err
		}
	}
	if given == nil {
		fmt.Fprintln(to.err, "Trying other settings...")
		if trials[2], err = judge.Tune(ctx, trials[0], trials[1:]...); err != nil {
			return nil, err
		}
	}
	fmt.Fprintf(to.out, "Recall@10 of the known competitors of %d companies\n\n", judge.Companies())
	return &trials[2].Settings, printTrials(to.out, []string{"current", "classic", last}, trials)
}

func printTrials(out io.Writer, names []string, trials []similar.Trial) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\ttuning\theld out\tall\tsettings")
	for i, trial := range trials {
		fmt.Fprintf(table, "%s\t%.3f\t%.3f\t%.3f\t%s\n", names[i], trial.Tuning, trial.HeldOut, trial.All, trial.Settings)
	}
	return table.Flush()
}
