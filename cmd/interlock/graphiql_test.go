package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/web"
)

func TestGraphiQLExamplesHaveAnswersOnTheDemo(t *testing.T) {
	demo := startServing(t, "--demo")
	require.NotEmpty(t, web.Examples())
	for _, query := range web.Examples() {
		answer := demo.ask("", query)
		assert.Contains(t, answer, `"name":`, query)
		assert.NotRegexp(t, `"errors"|:null|:\[\]`, answer, query)
	}
}
