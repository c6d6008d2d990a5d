package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

// answers holds, by workload, the first system's answer to each input.
type answers map[string][]string

func (a answers) check(w workload, given []string) error {
	if a[w.name] == nil {
		a[w.name] = given
	}
	for i, want := range a[w.name] {
		if given[i] != want {
			return fmt.Errorf("the answers to %s for %v differ:\n%s\n%s", w.name, w.inputs[i], want, given[i])
		}
	}
	return nil
}

// scalar matches a JSON string, with its colon if it is a name, or a number, a boolean or null.
var scalar = regexp.MustCompile(`"(?:[^"\\]|\\.)*":?|[-+.\w]+`)

// valuesIn lists the values of a response's data in order. The schemas differ only in what is around them.
func valuesIn(response []byte) (string, error) {
	var answer struct{ Data json.RawMessage }
	if err := json.Unmarshal(response, &answer); err != nil {
		return "", err
	}
	var values []string
	for _, text := range scalar.FindAll(answer.Data, -1) {
		if text[len(text)-1] == ':' {
			continue
		}
		var value any
		if err := json.Unmarshal(text, &value); err != nil {
			return "", err
		}
		if number, is := value.(float64); is {
			value = int64(number)
		}
		values = append(values, fmt.Sprint(value))
	}
	return strings.Join(values, "|"), nil
}
