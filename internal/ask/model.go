package ask

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
)

const (
	// maxReplyTokens leaves room for thinking, which counts toward it.
	maxReplyTokens = 16_000
	// maxPromptValues bounds each list of the vocabulary in the prompt. A reply is mapped onto all stored values.
	maxPromptValues = 400
	defaultTimeout  = 8 * time.Second
	// modelShare is how much of the time that an operation has left the model may take, so that the rules can still answer.
	modelShare = 0.85
)

//go:embed prompt.txt
var instructions string

// model has Claude interpret questions. Its errors hold no part of a question or a reply, so they can be logged.
type model struct {
	client  anthropic.Client
	name    string
	effort  anthropic.OutputConfigEffort
	timeout time.Duration
}

func newModel(options Options) *model {
	settings := []option.RequestOption{option.WithoutEnvironmentDefaults(), option.WithAPIKey(options.APIKey), option.WithMaxRetries(1), option.WithoutOpenTelemetry()}
	if options.BaseURL != "" {
		settings = append(settings, option.WithBaseURL(options.BaseURL))
	}
	return &model{
		client: anthropic.NewClient(settings...), name: options.Model,
		effort: anthropic.OutputConfigEffort(strings.TrimPrefix(options.Effort, "none")), timeout: cmp.Or(options.Timeout, defaultTimeout),
	}
}

func (m *model) interpret(ctx context.Context, question string, known *vocabulary, today time.Time) (*reply, error) {
	ctx, cancel := context.WithTimeout(ctx, m.patience(ctx))
	defer cancel()
	params := anthropic.MessageNewParams{
		Model:        m.name,
		MaxTokens:    maxReplyTokens,
		System:       []anthropic.TextBlockParam{{Text: prompt(known, today)}},
		Messages:     []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock(question))},
		OutputConfig: anthropic.OutputConfigParam{Effort: m.effort, Format: anthropic.JSONOutputFormatParam{Schema: replySchema}},
	}
	message, err := m.client.Messages.New(ctx, params)
	if m.effort != "" && refusesEffort(err) {
		params.OutputConfig.Effort = ""
		message, err = m.client.Messages.New(ctx, params)
	}
	if err != nil {
		return nil, describeFailure(ctx, err)
	}
	if message.StopReason != anthropic.StopReasonEndTurn {
		return nil, fmt.Errorf("the model stopped with %.40q", message.StopReason)
	}
	var text strings.Builder
	for _, block := range message.Content {
		text.WriteString(block.Text)
	}
	return parseReply(text.String())
}

func (m *model) patience(ctx context.Context) time.Duration {
	if deadline, has := ctx.Deadline(); has {
		return min(m.timeout, time.Duration(modelShare*float64(time.Until(deadline))))
	}
	return m.timeout
}

// refusesEffort finds the answer of an older model, which worked before any effort was sent.
func refusesEffort(err error) bool {
	refused, ok := errors.AsType[*anthropic.Error](err)
	return ok && refused.StatusCode == http.StatusBadRequest && strings.Contains(refused.RawJSON(), "effort")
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
		industries: "industries", technologies: "technologies", products: "products", topics: "topics", hashtags: "hashtags", skills: "skills",
	} {
		lists[name] = append([]string{}, known.keys[f][:min(len(known.keys[f]), maxPromptValues)]...)
	}
	values, _ := json.Marshal(lists)
	return fmt.Sprintf(instructions, today.Format(time.DateOnly), recentDays, values)
}
