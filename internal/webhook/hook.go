// Package webhook sends the log's changes to receivers, as the Standard Webhooks specification describes.
//
// Nothing is queued: each webhook has a cursor in the log, and a server sends what follows it under a lease.
package webhook

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// Format is the shape of a webhook's messages.
type Format string

// The formats.
const (
	JSON  Format = "json"
	Slack Format = "slack"
)

// Hook is one webhook. Its JSON form is part of both stores' formats.
type Hook struct {
	// ID tells it from an earlier one of the same name.
	ID   string `json:"id"`
	Name string `json:"name"`
	// URL is as secret as Secret: a chat's address lets anyone post there.
	URL    string      `json:"url"`
	Secret string      `json:"secret"`
	Format Format      `json:"format"`
	Types  []string    `json:"types,omitempty"`
	About  []domain.ID `json:"about,omitempty"`
	// Erased has the suppressions' hashes of the people who have left About.
	Erased []string `json:"erased,omitempty"`
}

// Receiver is the part of the URL that may be shown.
func (h *Hook) Receiver() string {
	address, err := url.Parse(h.URL)
	if err != nil {
		return ""
	}
	return address.Scheme + "://" + address.Host
}

// The settings. A server polls only the revision, which changes with the list.
const (
	hooksSetting    = "webhooks"
	revisionSetting = "webhooks/revision"
)

// readSetting leaves value alone if there is no such setting.
func readSetting(ctx context.Context, from store.SettingReader, name string, value any) error {
	text, err := from.Setting(ctx, name)
	if err == nil && text != "" && json.Unmarshal([]byte(text), value) != nil {
		return fmt.Errorf("the store's setting %s is damaged", name)
	}
	return err
}

func encode(value any) string {
	text, _ := json.Marshal(value) // all that is passed can be encoded
	return string(text)
}

// readHooks lists them by name.
func readHooks(ctx context.Context, from store.SettingReader) (hooks []*Hook, err error) {
	err = readSetting(ctx, from, hooksSetting, &hooks)
	return hooks, err
}

func settingsOf(hooks []*Hook) map[string]string {
	return map[string]string{hooksSetting: encode(hooks), revisionSetting: rand.Text()}
}

// Forget adds to a write what takes the people whom it erases out of all watch lists.
func Forget(ctx context.Context, from store.SettingReader, changes *store.Changes) error {
	erased := map[string]bool{}
	for _, one := range changes.Suppressions {
		if one.Kind == domain.SuppressPerson {
			erased[one.Hash] = true
		}
	}
	if len(erased) == 0 {
		return nil
	}
	hooks, err := readHooks(ctx, from)
	changed := false
	for _, hook := range hooks {
		hook.About = slices.DeleteFunc(hook.About, func(node domain.ID) bool {
			if node.Kind != domain.KindPerson || !erased[hashOf(node)] {
				return false
			}
			hook.Erased, changed = append(hook.Erased, hashOf(node)), true
			return true
		})
	}
	if changed {
		settings := settingsOf(hooks)
		maps.Copy(settings, changes.Settings)
		changes.Settings = settings
	}
	return err
}

func hashOf(person domain.ID) string { return domain.Suppress(domain.SuppressPerson, person.Key).Hash }
