package ask

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
)

const (
	maxReplyTokens = 2048
	// maxPromptValues bounds each list of the vocabulary in the prompt. A reply is mapped onto all stored values.
	maxPromptValues = 400
)

//go:embed prompt.txt
var instructions string

// model has Claude interpret questions. Its errors hold no part of a question or a reply, so they can be logged.
type model struct {
	client  anthropic.Client
	name    string
	timeout time.Duration
}

func newModel(options Options) *model {
	settings := []option.RequestOption{option.WithoutEnvironmentDefaults(), option.WithAPIKey(options.APIKey), option.WithMaxRetries(1), option.WithoutOpenTelemetry()}
	if options.BaseURL != "" {
		settings = append(settings, option.WithBaseURL(options.BaseURL))
	}
	return &model{client: anthropic.NewClient(settings...), name: options.Model, timeout: cmp.Or(options.Timeout, defaultTimeout)}
}

func (m *model) interpret(ctx context.Context, question string, known *vocabulary, today time.Time) (Answer, error) {
	ctx, cancel := context.WithTimeout(ctx, m.timeout)
	defer cancel()
	message, err := m.client.Messages.New(ctx, anthropic.MessageNewParams{
		Model:        m.name,
		MaxTokens:    maxReplyTokens,
		System:       []anthropic.TextBlockParam{{Text: prompt(known, today)}},
		Messages:     []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock(question))},
		OutputConfig: anthropic.OutputConfigParam{Format: anthropic.JSONOutputFormatParam{Schema: replySchema}},
	})
	if err != nil {
		return Answer{}, describeFailure(ctx, err)
	}
	if message.StopReason != anthropic.StopReasonEndTurn {
		return Answer{}, fmt.Errorf("the model stopped with %.40q", message.StopReason)
	}
	var text strings.Builder
	for _, block := range message.Content {
		text.WriteString(block.Text)
	}
	return readReply(text.String(), question, known)
}

// describeFailure leaves out the error's own text, which holds the response and so may repeat the question.
func describeFailure(ctx context.Context, err error) error {
	if refused, ok := errors.AsType[*anthropic.Error](err); ok {
		return fmt.Errorf("the service answered with status %d", refused.StatusCode)
	}
	if ctx.Err() != nil {
		return errors.New("the model did not answer in time")
	}
	return errors.New("the service could not be reached, or its answer could not be read")
}

func prompt(known *vocabulary, today time.Time) string {
	lists := map[string][]string{}
	for f, name := range map[field]string{
		industries: "industries", technologies: "technologies", products: "products", topics: "topics", hashtags: "hashtags", skills: "employeeSkills",
	} {
		lists[name] = append([]string{}, known.keys[f][:min(len(known.keys[f]), maxPromptValues)]...)
	}
	values, _ := json.Marshal(lists)
	return fmt.Sprintf(instructions, today.Format(time.DateOnly), recentDays, values)
}
