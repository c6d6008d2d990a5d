package linker

import (
	"context"

	"interlock/internal/mentions"
	"interlock/store"
)

func readJudgements(_ context.Context, _ store.Reader, stories []string) ([]mentions.Judgements, error) {
	return make([]mentions.Judgements, len(stories)), nil
}
