package store

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
)

// RecordReader reads records by key.
type RecordReader interface {
	// Records reads whole records of a kind that has a Key. No other read gives the fields that are kept Apart.
	Records(ctx context.Context, kind *kinds.Kind, keys []string) ([]kinds.Record, error)
	// Nodes reads nodes of any kinds in one statement. A Maid's id gives nil.
	Nodes(ctx context.Context, ids []domain.ID) ([]kinds.Record, error)
	// Exist is a cheaper Records for nodes.
	Exist(ctx context.Context, kind *kinds.Kind, keys []string) ([]bool, error)
	// MaidHolders reads the people behind each parsed mobile ad ID.
	MaidHolders(ctx context.Context, maids []string) ([][]*kinds.Person, error)
	// Counts takes no longer on a larger graph.
	Counts(ctx context.Context) (Counts, error)
}

// Counts is the size of the graph. Mentions counts the links that mention, so no blocked ones.
type Counts struct {
	Companies, People, Ministers, Stories, Employments, Mentions int
}

// LinkReader reads what each of many nodes is linked to.
type LinkReader interface {
	// Links lists each node's links, or with hop.Nodes the nodes that they lead to, in the Order of their kind. The nodes
	// may be of any kinds that their end admits, and the window applies to each alone. Links that have no Key cannot
	// be paged: their window shows everything, or only counts.
	Links(ctx context.Context, hop Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error)
}

// Hop picks some of a node's links. As a Predicate, it passes the nodes that have one.
type Hop struct {
	Link *kinds.Kind
	// At is the node's own side. It can be Either only with Nodes.
	At kinds.Side
	// To is the kind of node at the other side. Where that admits several, nil stands for all of them,
	// but not together with Nodes or Far.
	To *kinds.Kind
	// Where is a condition on the link, and Far is one on the node at the other side.
	Where, Far Predicate
	// Statuses, unless nil, are the sets of which a job's status on domain.Today(ctx) must form one: each
	// job's alone or, with Nodes, those of all jobs between the two nodes. Jobs are returned as they were written.
	Statuses []kinds.Statuses
	// Nodes asks for the nodes at the other side, each once.
	Nodes bool
	// ByRole advises a search for the nodes that have such a job to start from the first of its JobTest's Role, and not from Far.
	ByRole bool
}

// SettingReader reads what is kept beside the graph.
type SettingReader interface {
	// APIKeys reads all keys, revoked ones too, by hash.
	APIKeys(ctx context.Context) ([]domain.APIKey, error)
	// Suppressed reports which of the suppressions are stored.
	Suppressed(ctx context.Context, suppressions []domain.Suppression) ([]bool, error)
	// Suppressions lists those of one kind by hash, which is the position's Key.
	Suppressions(ctx context.Context, kind domain.SuppressionKind, window domain.Window) (domain.Page[domain.Suppression], error)
	// Setting reads a named value; "" if there is none.
	Setting(ctx context.Context, name string) (string, error)
}

// Read is Records for their own type, such as *kinds.Company.
func Read[T kinds.Record](ctx context.Context, from RecordReader, kind *kinds.Kind, keys []string) ([]T, error) {
	records, err := from.Records(ctx, kind, keys)
	return kinds.As[T](records), err
}

// Follow is Links for whole lists of their own type.
func Follow[T kinds.Record](ctx context.Context, from LinkReader, hop Hop, of []domain.ID) ([][]T, error) {
	pages, err := from.Links(ctx, hop, of, domain.Everything)
	return domain.Map(pages, func(page domain.Page[kinds.Record]) []T { return kinds.As[T](page.Items) }), err
}
