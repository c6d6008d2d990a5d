// Package ask turns a question in plain English into filters, and never into a query.
// Rules interpret it, or a language model with the rules to fall back on.
package ask

import (
	"cmp"
	"context"
	"log/slog"
	"time"
	"unicode/utf8"

	"interlock/domain"
	"interlock/internal/fair"
	"interlock/internal/search"
	"interlock/store"
)

const maxQuestionChars = 1000

// Interpreter names what read a question, as in the API.
type Interpreter string

// The interpreters.
const (
	InterpreterRules Interpreter = "RULES"
	InterpreterModel Interpreter = "MODEL"
)

// Subject is what a question asks for, as in the API.
type Subject string

// The subjects.
const (
	SubjectCompanies Subject = "COMPANIES"
	SubjectPeople    Subject = "PEOPLE"
	SubjectStories   Subject = "STORIES"
	SubjectSimilar   Subject = "SIMILAR"
)

// Options configure a Service. With none, the rules answer and nothing leaves the machine.
type Options struct {
	// Model is the Claude model that reads questions.
	Model  string
	APIKey string
	// BaseURL replaces Anthropic's address.
	BaseURL string
	// Effort is how hard the model thinks. With "" or "none" it is not told.
	Effort string
	// Timeout is how long the model may take before the rules answer; 8 s unless set.
	Timeout time.Duration
	Now     func() time.Time
	Log     *slog.Logger
}

// Answer is a question as understood. Its filters are normalised, and the caller may run them.
type Answer struct {
	Subject Subject
	Filter  domain.CompanyFilter
	OrderBy *domain.CompanyOrder
	// ListsCompanies says that the companies which pass Filter answer the question. If not, it must not be run alone.
	ListsCompanies bool
	// PersonFilter and StoryFilter are nil unless they answer the question.
	PersonFilter *domain.PersonFilter
	StoryFilter  *domain.StoryFilter
	// SimilarKeys are the companies whose look-alikes are sought, among those that pass Filter.
	SimilarKeys []string
	// Ignored are the parts of the question that went into no condition.
	Ignored     []string
	Interpreter Interpreter
}

// Service answers questions.
type Service struct {
	store      Store
	vocabulary *vocabularyCache
	model      *model
	now        func() time.Time
	log        *slog.Logger
}

// Store is the part of one that has the graph's own values and names.
type Store interface {
	search.Store
	store.CardReader
}

// New makes a Service.
func New(from Store, options Options) *Service {
	service := &Service{store: from, now: options.Now, log: cmp.Or(options.Log, slog.Default())}
	if service.now == nil {
		service.now = time.Now
	}
	service.vocabulary = newVocabularyCache(from, service.now)
	if options.Model != "" {
		service.model = newModel(options)
	}
	return service
}

// Ask interprets a question.
func (s *Service) Ask(ctx context.Context, question string) (Answer, error) {
	if utf8.RuneCountInString(question) > maxQuestionChars {
		return Answer{}, domain.Errorf(domain.CodeLimitExceeded, "a question may have at most %d characters", maxQuestionChars)
	}
	known, err := s.vocabulary.get(ctx)
	if err != nil {
		return Answer{}, err
	}
	today := s.now().UTC().Truncate(24 * time.Hour)
	replied := s.consultModel(ctx, question, known, today)
	// Only now does the caller take a turn at the store, so that a slow model holds up nobody else.
	return fair.Read(ctx, func() (Answer, error) {
		g := newGraph(ctx, s.store, known)
		if replied != nil {
			asked, err := replied.request(question, g)
			if err == nil {
				return asked.answer(InterpreterModel, g)
			}
			s.logFallback(ctx, err)
		}
		return interpretByRules(question, g, today).answer(InterpreterRules, g)
	})
}

// consultModel gives nil if the rules must answer.
func (s *Service) consultModel(ctx context.Context, question string, known *vocabulary, today time.Time) *reply {
	if s.model == nil || domain.CollapseSpace(question) == "" {
		return nil
	}
	replied, err := s.model.interpret(ctx, question, known, today)
	if err != nil && ctx.Err() == nil {
		s.logFallback(ctx, err)
	}
	return replied
}

func (s *Service) logFallback(ctx context.Context, cause error) {
	s.log.WarnContext(ctx, "the rules answer in place of the model", "cause", cause)
}
