package resolvers

import (
	"context"

	"interlock/domain"
	"interlock/graph"
	"interlock/internal/ask"
)

func (r queryResolver) Ask(ctx context.Context, question string) (*graph.Answer, error) {
	answer, err := r.Services.Ask.Ask(ctx, question)
	return counted(ctx, graph.NewAnswer(answer), 1, err)
}

// answerResolver runs an answer's filters as it would a caller's.
type answerResolver struct{ *resolver }

func (r answerResolver) Companies(ctx context.Context, answer *graph.Answer, first int, after *string) (*graph.CompanyResults, error) {
	if !answer.Asked.ListsCompanies {
		return &graph.CompanyResults{CompanyConnection: &graph.CompanyConnection{PageInfo: &graph.PageInfo{}}}, nil
	}
	return queryResolver(r).Companies(ctx, &answer.Asked.Filter, answer.Asked.OrderBy, first, after)
}

func (r answerResolver) People(ctx context.Context, answer *graph.Answer, first int, after *string) (*graph.PersonConnection, error) {
	switch {
	case answer.Subject != ask.SubjectPeople:
		return nil, nil
	case answer.Asked.PersonFilter == nil:
		return &graph.PersonConnection{PageInfo: &graph.PageInfo{}}, nil
	default:
		return queryResolver(r).People(ctx, answer.Asked.PersonFilter, first, after)
	}
}

func (r answerResolver) Stories(ctx context.Context, answer *graph.Answer, first int, after *string) (*graph.StoryConnection, error) {
	switch {
	case answer.Subject != ask.SubjectStories:
		return nil, nil
	case answer.Asked.StoryFilter == nil:
		return &graph.StoryConnection{PageInfo: &graph.PageInfo{}}, nil
	default:
		return queryResolver(r).Stories(ctx, answer.Asked.StoryFilter, first, after)
	}
}

func (r answerResolver) SimilarTo(ctx context.Context, answer *graph.Answer) ([]*graph.Company, error) {
	keys := []domain.Page[string]{{Items: answer.Asked.SimilarKeys}}
	nodes, err := findItems(ctx, r.Store, keys, func(key string) []domain.ID { return []domain.ID{companyID(key)} })
	companies := []*graph.Company{}
	for _, key := range answer.Asked.SimilarKeys {
		if company := pick[*graph.Company](nodes, companyID(key)); company != nil {
			companies = append(companies, company)
		}
	}
	return counted(ctx, companies, len(companies), err)
}
