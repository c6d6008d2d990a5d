package neo4j

import (
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// loadSteps is stepsOf for steps that readers see one by one. A node whose lists change bears a passing stamp until they
// are whole. With its last one, an editor could read the new version beside an old list, and save that over the new list.
func loadSteps(changes *store.Changes) []step {
	owners := map[domain.ID]bool{}
	for _, c := range changes.Records {
		if c.Kind.IsNode() {
			continue
		}
		if owner := c.Kind.From.Node(c.Record()); slices.Contains(kinds.StampedKinds[kinds.Named(owner.Kind)], c.Kind) {
			owners[owner] = true
		}
	}
	passing := *changes
	passing.Records = slices.Clone(changes.Records)
	var last []step
	for _, run := range passing.ByKind() {
		var rows []row
		stamp := run[0].Kind.Field("stamp")
		for i, c := range run {
			if c.After != nil && owners[domain.ID{Kind: c.Kind.Name, Key: c.Key}] && stamp.Get(c.After) != nil {
				rows, run[i].After = append(rows, nodeRow(c.Key, params{stamp.Neo4j: stamp.Get(c.After)})), c.Kind.Copy(c.After)
				_ = stamp.Set(run[i].After, -stamp.Get(c.After).(int64)) // only JSON can fail
			}
		}
		if rows != nil {
			last = append(last, setOnNodes("stamps", run[0].Kind.Name, rows))
		}
	}
	return append(stepsOf(&passing), last...)
}
