package main

import (
	"bytes"
	"context"
	"encoding/json"
	"strconv"

	"interlock/domain"
)

// askLadybug runs the script that embeds Ladybug, with JSON in and out.
func (r *run) askLadybug(ctx context.Context, question, answer any, args ...string) (peakMB float64, err error) {
	input, err := json.Marshal(question)
	if err != nil {
		return 0, err
	}
	cmd := command(ctx, r.Python, append([]string{"bench/peers/ladybug_peer.py", r.path("ladybug/graph")}, args...)...)
	cmd.Stdin = bytes.NewReader(input)
	printed, peakMB, err := finish(cmd)
	if err != nil {
		return 0, err
	}
	return peakMB, json.Unmarshal(printed, answer)
}

// measureLadybug times the workloads that count colleagues, in Ladybug's own process.
func (r *run) measureLadybug(ctx context.Context, workloads []workload, agreed answers) (*systemResult, error) {
	result := newSystemResult()
	for _, w := range workloads {
		if w.depth == 0 {
			continue
		}
		var measured struct {
			Counts         []int
			Alone, Crowded series
		}
		question := map[string]any{"depth": w.depth, "inputs": w.inputs, "seconds": r.Time.Seconds(), "crowd": crowd}
		peak, err := r.askLadybug(ctx, question, &measured, "count")
		if err != nil {
			return nil, err
		}
		if err := agreed.check(w, domain.Map(measured.Counts, strconv.Itoa)); err != nil {
			return nil, err
		}
		result.PeakMB = max(result.PeakMB, peak)
		result.add(ladybug, w, measured.Alone, measured.Crowded)
	}
	return result, nil
}
