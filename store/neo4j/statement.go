package neo4j

import (
	"context"
	"strings"
	"time"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"interlock/store"
)

type params = map[string]any

// A statement returns records that each hold a list of rows, and its result is those lists joined.
// Users' text reaches it through params only.
type statement struct {
	name   string
	cypher string
	params params
	// unplanned marks a schema command, which cannot be profiled.
	unplanned bool
	// digest, unless nil, gives the rows to keep in the place of each record, and charges the meter itself.
	digest func(record list) (list, error)
}

// run is the way of every statement to Neo4j: in the session's transaction if it has begun one.
func (s *session) run(ctx context.Context, st statement) (list, error) {
	if s.store.watcher != nil {
		ctx = store.Observe(ctx, *s.store.watcher)
	}
	// Neo4j plans a text anew for each parameter's type and order of size. Inside one map, they all look alike.
	cypher, values := strings.ReplaceAll(strings.TrimSpace(st.cypher), "$", "$in."), params{"in": st.params}
	report := store.Statement{Name: st.name, Text: cypher, Started: time.Now()}
	if store.WantsPlans(ctx) && !st.unplanned {
		cypher = "PROFILE " + cypher
	}
	var rows list
	var plan *store.Operator
	report.Err = s.await(ctx, func() (err error) {
		rows, plan, err = s.fetch(ctx, cypher, values, st.digest)
		return err
	})
	if report.Err != nil {
		store.Report(ctx, report)
		return nil, report.Err
	}
	report.Rows, report.Plan = len(rows), plan
	store.Report(ctx, report)
	return rows, nil
}

func (s *session) fetch(ctx context.Context, cypher string, values params, digest func(list) (list, error)) (rows list, plan *store.Operator, err error) {
	var result bolt.ResultWithContext
	if s.tx != nil {
		result, err = s.tx.Run(s.wire, cypher, values)
	} else {
		result, err = s.bolt.Run(s.wire, cypher, values, s.settings(ctx))
	}
	if err != nil {
		return nil, nil, err
	}
	for result.Next(s.wire) {
		record := list(result.Record().Values).list(0)
		if digest != nil {
			record, err = digest(record)
		} else {
			err = charge(ctx, record)
		}
		if err != nil {
			s.cut() // The driver has no other way to leave the remaining records unread.
			return nil, nil, err
		}
		rows = append(rows, record...)
	}
	summary, err := result.Consume(s.wire)
	if err == nil && summary.Profile() != nil {
		plan = operatorOf(summary.Profile())
	}
	return rows, plan, err
}

func operatorOf(plan bolt.ProfiledPlan) *store.Operator {
	operator := &store.Operator{}
	operator.Name, _, _ = strings.Cut(plan.Operator(), "@")
	operator.Details, _ = plan.Arguments()["Details"].(string)
	for _, child := range plan.Children() {
		operator.Children = append(operator.Children, operatorOf(child))
	}
	return operator
}
