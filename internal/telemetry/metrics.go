package telemetry

import (
	"context"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"interlock/domain"
	"interlock/store"
)

const scrapeTimeout = 2 * time.Second

// Metrics are one server's figures, served in Prometheus's format. No label's value comes from a caller.
type Metrics struct {
	http.Handler
	// InFlight is the number of requests that are being worked on.
	InFlight prometheus.Gauge
	// Connections and Subscriptions are those that are open, and Events those that subscriptions have sent.
	Connections, Subscriptions prometheus.Gauge
	Events                     prometheus.Counter

	requests, errors, drops *prometheus.CounterVec
	durations, statement    *prometheus.HistogramVec
	returned, visited, rows prometheus.Counter
}

// NewMetrics starts every figure at zero. The length of the queue is read at each scrape, and so is the projection, unless that is nil.
func NewMetrics(queue store.TaskReader, projectionBytes func() int) *Metrics {
	registry := prometheus.NewRegistry()
	liveHeap := collectors.WithGoCollectorRuntimeMetrics(collectors.GoRuntimeMetricsRule{Matcher: regexp.MustCompile(`^/gc/heap/live:bytes$`)})
	registry.MustRegister(collectors.NewGoCollector(liveHeap), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), queueCollector{queue})
	with := promauto.With(registry)
	if projectionBytes != nil {
		with.NewGaugeFunc(prometheus.GaugeOpts{Name: "interlock_projection_bytes", Help: "Memory that the projection holds; 0 while the store answers in its place."},
			func() float64 { return float64(projectionBytes()) })
	}
	seconds := prometheus.ExponentialBuckets(0.00025, 2.5, 13)
	return &Metrics{
		Handler:       promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4, DisableCompression: true}),
		InFlight:      with.NewGauge(prometheus.GaugeOpts{Name: "interlock_requests_in_flight", Help: "API requests being worked on."}),
		Connections:   with.NewGauge(prometheus.GaugeOpts{Name: "interlock_connections", Help: "Open WebSockets and event streams."}),
		Subscriptions: with.NewGauge(prometheus.GaugeOpts{Name: "interlock_subscriptions", Help: "Open subscriptions."}),
		Events:        with.NewCounter(prometheus.CounterOpts{Name: "interlock_subscription_events_total", Help: "Events sent to subscribers."}),
		drops:         with.NewCounterVec(prometheus.CounterOpts{Name: "interlock_subscriptions_dropped_total", Help: "Subscriptions that the server ended."}, []string{"reason"}),
		requests:      with.NewCounterVec(prometheus.CounterOpts{Name: "interlock_requests_total", Help: "API requests answered."}, []string{"route", "status"}),
		errors:        with.NewCounterVec(prometheus.CounterOpts{Name: "interlock_errors_total", Help: "Responses that held an error with this code."}, []string{"code"}),
		durations:     with.NewHistogramVec(prometheus.HistogramOpts{Name: "interlock_request_duration_seconds", Help: "Time to answer an API request.", Buckets: seconds}, []string{"route"}),
		statement:     with.NewHistogramVec(prometheus.HistogramOpts{Name: "interlock_statement_duration_seconds", Help: "Time of the store statements that requests ran.", Buckets: seconds}, []string{"statement"}),
		returned:      with.NewCounter(prometheus.CounterOpts{Name: "interlock_nodes_returned_total", Help: "Nodes put in responses."}),
		visited:       with.NewCounter(prometheus.CounterOpts{Name: "interlock_nodes_visited_total", Help: "Nodes that traversals visited."}),
		rows:          with.NewCounter(prometheus.CounterOpts{Name: "interlock_rows_read_total", Help: "Rows that operations read or counted."}),
	}
}

// Request counts an answered request.
func (m *Metrics) Request(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.durations.WithLabelValues(route).Observe(took.Seconds())
}

// Error counts a response that held errors with this code.
func (m *Metrics) Error(code domain.Code) { m.errors.WithLabelValues(string(code)).Inc() }

// Drop counts a subscription that the server ended.
func (m *Metrics) Drop(reason string) { m.drops.WithLabelValues(reason).Inc() }

// Work counts what an operation's meter measured.
func (m *Metrics) Work(meter *domain.Meter) {
	m.returned.Add(float64(meter.Returned()))
	m.visited.Add(float64(meter.Visited()))
	m.rows.Add(float64(meter.Rows()))
}

// Statement times a store statement; it suits store.Observer.
func (m *Metrics) Statement(_ context.Context, statement store.Statement) {
	m.statement.WithLabelValues(statement.Name).Observe(statement.Duration.Seconds())
}

var jobsMetric = prometheus.NewDesc("interlock_jobs", "Background jobs in the store's queue.", []string{"state"}, nil)

type queueCollector struct {
	queue store.TaskReader
}

func (queueCollector) Describe(out chan<- *prometheus.Desc) { out <- jobsMetric }

// Collect leaves the figures out while the store is away: the others matter most just then.
func (c queueCollector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	if pending, failed, err := c.queue.TaskCounts(ctx); err == nil {
		out <- prometheus.MustNewConstMetric(jobsMetric, prometheus.GaugeValue, float64(pending), "pending")
		out <- prometheus.MustNewConstMetric(jobsMetric, prometheus.GaugeValue, float64(failed), "failed")
	}
}
