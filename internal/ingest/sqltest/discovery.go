package sqltest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

// discovery is Google's description of BigQuery's protocol, which comes with its client.
type discovery struct {
	BasePath   string
	Parameters map[string]*shape
	Schemas    map[string]*shape
	Resources  map[string]struct{ Methods map[string]*method }
}

type method struct {
	HTTPMethod, FlatPath string
	Parameters           map[string]*shape
	Request, Response    *shape
}

type shape struct {
	Ref                         string `json:"$ref"`
	Type                        string
	Properties                  map[string]*shape
	Items, AdditionalProperties *shape
}

var readDiscovery = sync.OnceValues(func() (*discovery, error) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "google.golang.org/api").Output()
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(module)), "bigquery", "v2", "bigquery-api.json"))
	if err != nil {
		return nil, err
	}
	document := new(discovery)
	return document, json.Unmarshal(text, document)
})

func (d *discovery) checkParameters(of *method, given url.Values) error {
	for name := range given {
		if of.Parameters[name] == nil && d.Parameters[name] == nil {
			return fmt.Errorf("%s has no parameter %s", of.FlatPath, name)
		}
	}
	return nil
}

func (d *discovery) checkBody(of *shape, text []byte) error {
	var body any
	if err := json.Unmarshal(text, &body); err != nil {
		return err
	}
	return d.check(of, body, of.Ref)
}

func (d *discovery) check(of *shape, value any, path string) error {
	if of == nil {
		return fmt.Errorf("%s is not in the protocol", path)
	} else if of.Ref != "" {
		of = d.Schemas[of.Ref]
	}
	var fits bool
	switch value := value.(type) {
	case string:
		fits = of.Type == "string"
	case bool:
		fits = of.Type == "boolean"
	case float64:
		fits = of.Type == "integer" || of.Type == "number"
	case []any:
		fits = of.Type == "array"
		for i := 0; fits && i < len(value); i++ {
			if err := d.check(of.Items, value[i], path+"[]"); err != nil {
				return err
			}
		}
	case map[string]any:
		if fits = of.Type == "object"; !fits {
			break
		}
		for name, member := range value {
			if err := d.check(cmp.Or(of.Properties[name], of.AdditionalProperties), member, path+"."+name); err != nil {
				return err
			}
		}
	}
	if !fits && of.Type != "any" {
		return fmt.Errorf("%s must be of the type %s", path, of.Type)
	}
	return nil
}
