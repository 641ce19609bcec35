package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/laygraph/laygraph/mesh"
)

// Near matches take a scan of all terms, so only the first few unknown headings get them.
const (
	maxDiagnosed = 20
	maxNamed     = 1000
)

// unknownHeadings names each unknown heading of a run once.
type unknownHeadings struct {
	*env
	vocabulary    *mesh.Vocabulary
	input, policy string
	names         []string
	total         int
	last          string // the pieces of one unquoted name share a message
}

func (u *unknownHeadings) report(r filtered) {
	for _, i := range r.unknown {
		if u.total++; len(u.names) == maxNamed || slices.Contains(u.names, r.items[i]) {
			continue
		}
		if u.names = append(u.names, r.items[i]); u.policy != "fail" {
			continue
		}
		where := ""
		if r.line > 0 {
			where = fmt.Sprintf("%s:%d: ", u.input, r.line)
		}
		if message := u.diagnose(r, i); message != u.last {
			u.last = message
			u.warn("%s%s", where, message)
		}
	}
}

func (u *unknownHeadings) diagnose(r filtered, i int) string {
	item := r.items[i]
	message := fmt.Sprintf("unknown heading %.200q", item)
	if h, err := u.vocabulary.Lookup(u.ctx, item); err == nil {
		return fmt.Sprintf("%q is a qualifier, not a heading", h.Name)
	} else if !errors.Is(err, mesh.ErrNotFound) {
		return err.Error()
	}
	if len(u.names) > maxDiagnosed {
		return message
	}
	if whole := u.rejoined(r.items, i); whole != "" && r.line == 0 {
		return fmt.Sprintf("unknown headings; a name with spaces or commas needs quotes: %q", whole)
	} else if whole != "" {
		return fmt.Sprintf("%s; it seems to be part of %q", message, whole)
	}
	if info, err := os.Stat(item); r.line == 0 && err == nil && info.Mode().IsRegular() {
		return fmt.Sprintf("%s; to read the file, use < %s or --field", message, shellQuote(item))
	}
	if u.isList(item) {
		return message + "; separate headings with semicolons, since names hold commas"
	}
	return message + u.nearMatches(u.vocabulary, item)
}

// rejoined returns the longest heading that items[i] makes with its neighbours, or "".
func (u *unknownHeadings) rejoined(items []string, i int) string {
	for width := min(len(items), 8); width > 1; width-- {
		for start := max(0, i-width+1); start <= i && start+width <= len(items); start++ {
			for _, separator := range []string{" ", ", "} {
				if whole := strings.Join(items[start:start+width], separator); u.isKnown(whole) {
					return whole
				}
			}
		}
	}
	return ""
}

// isList reports whether most of what commas, tabs or bars separate in item are headings.
func (u *unknownHeadings) isList(item string) bool {
	parts := strings.FieldsFunc(item, func(r rune) bool { return r == ',' || r == '\t' || r == '|' })
	parts = parts[:min(len(parts), 20)]
	unknown := slices.DeleteFunc(slices.Clone(parts), u.isKnown)
	return len(parts) > 1 && 2*len(unknown) < len(parts)
}

func (u *unknownHeadings) isKnown(s string) bool {
	_, err := u.vocabulary.Lookup(u.ctx, s)
	return err == nil
}

func (u *unknownHeadings) end() error {
	switch {
	case u.total == 0:
	case u.policy == "fail":
		return fmt.Errorf("%s; --unknown keep or --unknown drop would accept that", count(u.total, "unknown heading"))
	default:
		verb := map[string]string{"keep": "Kept", "drop": "Dropped"}[u.policy]
		for i, name := range u.names {
			u.names[i] = fmt.Sprintf("%.200q", name)
		}
		u.note("%s %s: %s", verb, count(u.total, "unknown heading"), sample(u.names))
	}
	return nil
}
