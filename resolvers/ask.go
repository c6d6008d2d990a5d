package resolvers

import (
	"context"

	"interlock/graph"
	"interlock/store"
)

func (r queryResolver) Ask(ctx context.Context, question string) (*graph.Answer, error) {
	answer, err := r.Services.Ask.Ask(ctx, question)
	if err == nil {
		err = guard(ctx, store.CompanyFilter(&answer.Filter))
	}
	return counted(ctx, &graph.Answer{Answer: answer}, 1, err)
}

type answerResolver struct{ *resolver }

func (r answerResolver) Companies(ctx context.Context, answer *graph.Answer, first int, after *string) (*graph.CompanyResults, error) {
	if !answer.Understood {
		return &graph.CompanyResults{CompanyConnection: &graph.CompanyConnection{PageInfo: &graph.PageInfo{}}}, nil
	}
	return queryResolver(r).Companies(ctx, &answer.Filter, nil, first, after)
}
