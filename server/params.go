package server

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/munnerz/goautoneg"
)

// params are a GraphQL request, however it was sent.
type params struct {
	Query         string         `json:"query"`
	OperationName string         `json:"operationName"`
	Variables     map[string]any `json:"variables"`
	Extensions    struct {
		PersistedQuery *struct {
			Version int    `json:"version"`
			Hash    string `json:"sha256Hash"`
		} `json:"persistedQuery"`
		// Statements asks for the store's statements in the response.
		Statements bool `json:"statements"`
	} `json:"extensions"`
}

// negotiate picks the response's type. Any that is not asked for by name is application/json.
// A client that takes events among other types gets them only for a subscription.
func negotiate(accept string) string {
	if acceptsEvents(accept) && goautoneg.Negotiate(accept, []string{jsonType, graphqlResponseType}) == "" {
		return eventStreamType
	}
	if !strings.Contains(accept, graphqlResponseType) {
		return jsonType
	}
	if goautoneg.Negotiate(accept, []string{jsonType, graphqlResponseType}) == graphqlResponseType {
		return graphqlResponseType
	}
	return jsonType
}

func acceptsEvents(accept string) bool {
	return strings.Contains(accept, eventStreamType) && slices.ContainsFunc(goautoneg.ParseAccept(accept), func(one goautoneg.Accept) bool {
		return one.Type+"/"+one.SubType == eventStreamType && one.Q > 0
	})
}

func (c *call) readParams() (*params, error) {
	p := &params{}
	var err error
	switch c.request.Method {
	case http.MethodGet:
		err = c.paramsFromURL(p)
	case http.MethodPost:
		var body []byte
		if body, err = c.jsonBody(); err == nil {
			err = decodeObject("the request body", body, p)
		}
	default:
		err = c.wrongMethod("GET, POST", "send GraphQL with GET or POST")
	}
	switch persisted := p.Extensions.PersistedQuery; {
	case err != nil:
		return nil, err
	case persisted == nil && p.Query == "":
		return nil, malformed("the request has no query")
	case persisted != nil && persisted.Version != 1:
		return nil, malformed("persistedQuery.version must be 1")
	}
	return p, nil
}

func (c *call) paramsFromURL(p *params) error {
	c.meter.Carry(len(c.request.URL.RawQuery))
	values, err := url.ParseQuery(c.request.URL.RawQuery)
	if err != nil {
		return malformed("the URL's parameters are not properly encoded")
	}
	p.Query, p.OperationName = values.Get("query"), values.Get("operationName")
	if text := values.Get("variables"); text != "" {
		if err := c.affordDecoding([]byte(text)); err != nil {
			return err
		}
		if err := decodeObject("variables", []byte(text), &p.Variables); err != nil {
			return err
		}
	}
	if text := values.Get("extensions"); text != "" {
		return decodeObject("extensions", []byte(text), &p.Extensions)
	}
	return nil
}
