package server

import (
	"context"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"

	"interlock/domain"
	"interlock/internal/access"
	"interlock/internal/edit"
	"interlock/internal/fair"
)

var (
	syncFields  = []string{"nodeClass", "relatedNodeClass", "nodeID", "relatedNodeIDs", "relationType", "dataset", "current"}
	kindOfClass = map[string]domain.Kind{
		"People": domain.KindPerson, "Entity": domain.KindCompany, "Minister": domain.KindMinister, "Story": domain.KindStory,
	}
	// wholeNumber also takes 7.0, which is how some languages write 7.
	wholeNumber = regexp.MustCompile(`^(-?\d+)(\.0+)?$`)
)

// sync serves applications that keep their records elsewhere and send only ids.
func (c *call) sync(ctx context.Context) (*response, error) {
	if c.request.Method != http.MethodPost {
		return nil, c.wrongMethod(http.MethodPost, "send a sync with POST")
	}
	if err := access.Require(ctx, domain.ScopeWrite); err != nil {
		return nil, err
	}
	body, err := c.jsonBody()
	if err != nil {
		return nil, err
	}
	relation, err := parseRelation(body)
	if err != nil {
		return nil, err
	}
	result, err := fair.Write(ctx, func() (edit.SyncResult, error) { return c.config.Sync(ctx, relation) })
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(result)
	return &response{status: http.StatusOK, data: [][]byte{data}, Extensions: &extensions{Cost: c.charge(len(relation.Related) + result.Removed + result.Ended)}}, err
}

// parseRelation is strict, because a sync removes whatever its list leaves out.
func parseRelation(body []byte) (relation edit.Relation, err error) {
	var fields map[string]any
	if err := decodeObject("the request body", body, &fields); err != nil {
		return relation, err
	}
	for name := range fields {
		if !slices.Contains(syncFields, name) {
			return relation, domain.Invalid("%q is not a field of a sync, which has %v", domain.Excerpt(name), syncFields)
		}
	}
	if relation.Node.Kind, err = parseClass(fields, "nodeClass"); err != nil {
		return relation, err
	}
	if relation.RelatedKind, err = parseClass(fields, "relatedNodeClass"); err != nil {
		return relation, err
	}
	if err := checkPairing(fields["relationType"], relation.Node.Kind, relation.RelatedKind); err != nil {
		return relation, err
	}
	if relation.Node.Key, err = parseSyncID(fields["nodeID"]); err != nil {
		return relation, domain.Invalid("nodeID: %v", err)
	}
	if relation.Dataset, err = optional[string](fields, "dataset", "a dataset's name"); err != nil {
		return relation, err
	}
	current, err := optional[bool](fields, "current", "true or false")
	if err != nil {
		return relation, err
	}
	relation.Current = current != nil && *current
	relation.Related, err = parseSyncIDs(fields["relatedNodeIDs"])
	return relation, err
}

// optional is nil for a field that is null or left out.
func optional[T any](fields map[string]any, name, wanted string) (*T, error) {
	if value, is := fields[name].(T); is {
		return &value, nil
	} else if fields[name] != nil {
		return nil, domain.Invalid("%s must be %s", name, wanted)
	}
	return nil, nil
}

func parseClass(fields map[string]any, name string) (domain.Kind, error) {
	class, _ := fields[name].(string)
	kind, known := kindOfClass[class]
	if !known {
		return "", domain.Invalid("%s must be People, Entity (a company), Minister or Story", name)
	}
	return kind, nil
}

func checkPairing(relationType any, one, other domain.Kind) error {
	kinds := []domain.Kind{one, other}
	switch relationType {
	case "REL_STORY":
		if one == other || !slices.Contains(kinds, domain.KindStory) {
			return domain.Invalid("REL_STORY joins Story and one of People, Entity or Minister")
		}
	case "REL_EMPLOYMENT":
		if !slices.Contains(kinds, domain.KindPerson) || !slices.Contains(kinds, domain.KindCompany) {
			return domain.Invalid("REL_EMPLOYMENT joins People and Entity")
		}
	default:
		return domain.Invalid("relationType must be REL_STORY or REL_EMPLOYMENT")
	}
	return nil
}

func parseSyncIDs(value any) ([]string, error) {
	ids, isList := value.([]any)
	if !isList {
		return nil, domain.Invalid("relatedNodeIDs must be a list; an empty one clears the links")
	}
	keys := make([]string, len(ids))
	for i, id := range ids {
		var err error
		if keys[i], err = parseSyncID(id); err != nil {
			return nil, &domain.InputError{List: "relatedNodeIDs", Index: i, Err: err}
		}
	}
	return keys, nil
}

// parseSyncID keeps every digit of a number, however many there are.
func parseSyncID(value any) (string, error) {
	switch id := value.(type) {
	case string:
		return id, nil
	case json.Number:
		if parts := wholeNumber.FindStringSubmatch(id.String()); parts != nil {
			return parts[1], nil
		}
	}
	return "", domain.Invalid("an id is a string, or a whole number written out in digits")
}
