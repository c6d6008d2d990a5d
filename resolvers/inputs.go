package resolvers

import (
	"github.com/99designs/gqlgen/graphql"

	"interlock/domain"
	"interlock/graph"
)

// given keeps the difference between a field left out and one set to null.
func given[T any](field graphql.Omittable[T]) domain.Field[T] {
	return domain.Field[T]{Value: field.Value(), Set: field.IsSet()}
}

// givenText is given for a type whose zero value stands for null.
func givenText[T ~string](field graphql.Omittable[*T]) domain.Field[T] {
	return domain.Field[T]{Value: valueOf(field.Value()), Set: field.IsSet()}
}

func companyInput(in *graph.CompanyInput) domain.CompanyInput {
	return domain.CompanyInput{
		NamingInput:  domain.NamingInput{Key: in.Key, Name: givenText(in.Name), Aliases: given(in.Aliases)},
		Domain:       givenText(in.Domain),
		Country:      givenText(in.Country),
		City:         givenText(in.City),
		Description:  givenText(in.Description),
		Headcount:    given(in.Headcount),
		Revenue:      given(in.Revenue),
		Founded:      given(in.Founded),
		Industries:   given(in.Industries),
		Products:     given(in.Products),
		Hashtags:     given(in.Hashtags),
		Technologies: given(in.Technologies),
		Competitors:  given(in.Competitors),
		Investments:  domain.Field[[]domain.InvestmentInput]{Value: domain.Map(in.Investments.Value(), investmentInput), Set: in.Investments.IsSet()},
	}
}

func investmentInput(in *graph.InvestmentInput) domain.InvestmentInput {
	return domain.InvestmentInput{Key: valueOf(in.Key.Value()), Company: in.Company, Amount: given(in.Amount), Date: givenText(in.Date)}
}

func personInput(in *graph.PersonInput) domain.PersonInput {
	return domain.PersonInput{
		NamingInput: domain.NamingInput{Key: in.Key, Name: givenText(in.Name), Aliases: given(in.Aliases)},
		Email:       givenText(in.Email),
		Phone:       givenText(in.Phone),
		Skills:      given(in.Skills),
		Maids:       given(in.Maids),
		AddEmployer: valueOf(in.AddEmployer.Value()),
	}
}

func ministerInput(in *graph.MinisterInput) domain.MinisterInput {
	return domain.MinisterInput{
		NamingInput: domain.NamingInput{Key: in.Key, Name: givenText(in.Name), Aliases: given(in.Aliases)},
		Portfolio:   givenText(in.Portfolio),
		Party:       givenText(in.Party),
	}
}

func storyInput(in *graph.StoryInput) domain.StoryInput {
	return domain.StoryInput{
		Key:       in.Key,
		Title:     givenText(in.Title),
		Body:      givenText(in.Body),
		URL:       givenText(in.URL),
		Published: given(in.Published),
		Topics:    given(in.Topics),
	}
}

func employmentInput(in *graph.EmploymentInput) domain.EmploymentInput {
	return domain.EmploymentInput{
		Key:     valueOf(in.Key.Value()),
		Person:  in.Person,
		Company: in.Company,
		Title:   givenText(in.Title),
		Start:   givenText(in.Start),
		End:     givenText(in.End),
		Current: given(in.Current),
		Source:  givenText(in.Source),
	}
}
