package meaning

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"interlock/internal/outbound"
	"interlock/internal/similar/fastrp"
	"interlock/store"
)

const (
	// requestTimeout lets a server load its model, and work through a batch without a GPU.
	requestTimeout = 2 * time.Minute
	maxDimension   = 8192
	// answerBytesPerText has room for the longest vector, with each number on an indented line.
	answerBytesPerText = 48 * maxDimension
	refusalBytes       = 16 << 10
)

// Without an http.Client, nothing can follow a redirect.
var transport = &http.Transport{
	Proxy: http.ProxyFromEnvironment, IdleConnTimeout: 30 * time.Second, MaxResponseHeaderBytes: 64 << 10,
	DialContext: (&net.Dialer{Timeout: requestTimeout}).DialContext, TLSHandshakeTimeout: requestTimeout,
}

// refusal is why a request gave no vectors. Its reason never quotes the server, which may echo a secret.
type refusal struct {
	reason string
	// wait is what the server asked for.
	wait time.Duration
	// tooLarge says that less text may pass.
	tooLarge bool
	// ofText says that another text may pass.
	ofText bool
}

// post makes one request.
func (s Server) post(ctx context.Context, texts []string) ([]store.Vector, *refusal) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	request, err := s.request(ctx, texts)
	if err != nil {
		return nil, &refusal{reason: "cannot be asked: check --embed-url"}
	}
	answer, err := transport.RoundTrip(request)
	if err != nil {
		return nil, &refusal{reason: "cannot be reached: " + outbound.Reason(err, requestTimeout)}
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return nil, refusalOf(answer)
	}
	limit := len(texts) * answerBytesPerText
	body, err := io.ReadAll(io.LimitReader(answer.Body, int64(limit)+1))
	if err != nil {
		return nil, &refusal{reason: "broke off its answer: " + outbound.Reason(err, requestTimeout)}
	} else if len(body) > limit {
		return nil, &refusal{reason: "gave too long an answer"}
	}
	vectors, fault := decode(body, len(texts))
	if fault != "" {
		return nil, &refusal{reason: "gave " + fault, ofText: true}
	}
	return vectors, nil
}

func (s Server) request(ctx context.Context, texts []string) (*http.Request, error) {
	endpoint, err := s.endpoint()
	if err != nil {
		return nil, err
	}
	// Floats are the default encoding_format, and some servers refuse to be told so.
	body, _ := json.Marshal(map[string]any{"model": s.Model, "input": texts}) // strings always can be
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if user := request.URL.User; s.Key != "" {
		request.Header.Set("Authorization", "Bearer "+s.Key)
	} else if user != nil {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Interlock")
	// This is not sent. It lets the transport try again if the server has just closed an idle connection.
	request.Header["Idempotency-Key"] = nil
	return request, nil
}

// saysTooLarge tells llama.cpp's and Ollama's 500 for a long text from a failure, after which a shortened text would be kept for nothing.
var saysTooLarge = regexp.MustCompile(`(?i)too (large|long|big)|context (length|size)`)

func refusalOf(answer *http.Response) *refusal {
	r := &refusal{reason: "answered " + outbound.Status(answer.StatusCode), wait: outbound.AskedWait(answer.Header.Get("Retry-After"))}
	body, _ := io.ReadAll(io.LimitReader(answer.Body, refusalBytes)) // the status is enough to go by
	switch answer.StatusCode {
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity:
		r.tooLarge, r.ofText = true, true
		r.reason += ", even to one short text: check that --embed-model names a model for embeddings"
	case http.StatusInternalServerError:
		r.tooLarge, r.ofText = saysTooLarge.Match(body), true
	case http.StatusUnauthorized, http.StatusForbidden:
		r.reason += ": check INTERLOCK_EMBED_KEY"
	case http.StatusNotFound, http.StatusMethodNotAllowed:
		r.reason += ": either it lacks the model of --embed-model, or --embed-url is not the base of its OpenAI API, which usually ends in /v1"
	}
	return r
}

// decode puts an answer's vectors in the order of their texts, or says what is wrong with it.
func decode(body []byte, texts int) (vectors []store.Vector, fault string) {
	var answer struct {
		Data []struct {
			Index     int
			Embedding []number
		}
	}
	if json.Unmarshal(body, &answer) != nil {
		return nil, "an answer that is not OpenAI's list of embeddings, or has a number that is not finite"
	} else if len(answer.Data) != texts {
		return nil, fmt.Sprintf("%d vectors for %d texts", len(answer.Data), texts)
	}
	vectors = make([]store.Vector, texts)
	for _, item := range answer.Data {
		floats := make([]float32, len(item.Embedding))
		for i, value := range item.Embedding {
			floats[i] = float32(value)
		}
		vector, step := fastrp.Quantize(floats)
		switch {
		case item.Index < 0 || item.Index >= texts || vectors[item.Index] != nil:
			return nil, "vectors whose indexes are not those of the texts"
		case len(vector) != len(answer.Data[0].Embedding):
			return nil, "vectors of different dimensions"
		case len(vector) > maxDimension:
			return nil, fmt.Sprintf("vectors of more than %d dimensions", maxDimension)
		case step == 0:
			return nil, "a vector that is empty or zero"
		}
		vectors[item.Index] = vector
	}
	return vectors, ""
}

// number refuses null, which is how some servers write NaN, and which a plain float would take for 0.
type number float32

func (n *number) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 32)
	*n = number(value)
	return err
}
