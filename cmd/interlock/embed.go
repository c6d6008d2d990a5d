package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"interlock/internal/derive"
	"interlock/internal/meaning"
	"interlock/store"
)

// embedFlags name the language model of similar companies. Its key is no flag, since anyone can list a process's arguments.
type embedFlags struct {
	EmbedURL   string `group:"Language model for similar companies" placeholder:"URL" help:"A server of the OpenAI embeddings protocol, such as http://localhost:11434/v1. It is sent companies' names, descriptions and traits, and any key in INTERLOCK_EMBED_KEY."`
	EmbedModel string `group:"Language model for similar companies" placeholder:"MODEL" help:"The name of the model on that server."`
}

func (f embedFlags) embedServer() meaning.Server {
	if f.EmbedURL == "" {
		return meaning.Server{}
	}
	return meaning.Server{URL: f.EmbedURL, Model: f.EmbedModel, Key: strings.TrimSpace(os.Getenv("INTERLOCK_EMBED_KEY"))}
}

func (f embedFlags) checkEmbed() error {
	if (f.EmbedURL == "") != (f.EmbedModel == "") {
		return errors.New("give both --embed-url and --embed-model, or neither")
	} else if f.EmbedURL == "" {
		return nil
	}
	return f.embedServer().Check()
}

// sourceIfGiven is nil without the flags, which leaves the store its model.
func (f embedFlags) sourceIfGiven(st store.Store) *meaning.Source {
	if f.EmbedURL == "" {
		return nil
	}
	return meaning.New(st, f.embedServer())
}

// adoptModel makes a server's flags decide, even by their absence.
func (f embedFlags) adoptModel(ctx context.Context, source *meaning.Source, log *slog.Logger) error {
	before, err := source.Model(ctx)
	if err != nil || before == f.EmbedModel {
		return err
	}
	if f.EmbedModel == "" {
		log.Warn("without --embed-url and --embed-model, similar companies will be computed without their language model", "model", before)
	} else {
		log.Info("similar companies will be computed with a new language model", "model", f.EmbedModel)
	}
	return source.Adopt(ctx)
}

// sayIfVectorsWait ends a command that has caught up on what it could. source is nil if the command had none.
func sayIfVectorsWait(ctx context.Context, st store.Store, source *meaning.Source, to console) (wait bool, err error) {
	model, err := meaning.New(st, meaning.Server{}).Model(ctx)
	if err != nil || model == "" {
		return false, err
	}
	if wait, err = derive.OwesVectors(ctx, st); err != nil || !wait {
		return false, err
	}
	why := "this command has no server for it"
	if source != nil {
		why = "the work is still queued"
		if outage := source.Outage(); outage != nil {
			why = outage.Error()
		}
	}
	fmt.Fprintf(to.err, "Similar companies are not up to date. Their vectors wait for the model %q, as %s.\n"+
		"interlock serve or import finishes them, given --embed-url and --embed-model.\n", model, why)
	return true, nil
}
