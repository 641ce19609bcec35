package mesh

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/laygraph/laygraph/graph"
)

// Subtrees are parts of the hierarchy, each a category letter such as "C" or a tree number such as "C04.557".
type Subtrees []string

func (s Subtrees) holds(t graph.TreeNumber) bool {
	return slices.ContainsFunc(s, func(top string) bool {
		return len(top) == 1 && strings.HasPrefix(string(t), top) || top == string(t) || graph.TreeNumber(top).Above(t)
	})
}

// first returns the first of h's places that lies in s, or "".
func (s Subtrees) first(h *Heading) graph.TreeNumber {
	if len(s) > 0 {
		if i := slices.IndexFunc(h.Places, s.holds); i >= 0 {
			return h.Places[i]
		}
	}
	return ""
}

var categories = map[string]string{
	"A": "Anatomy", "B": "Organisms", "C": "Diseases", "D": "Chemicals and Drugs",
	"E": "Analytical, Diagnostic and Therapeutic Techniques, and Equipment", "F": "Psychiatry and Psychology",
	"G": "Phenomena and Processes", "H": "Disciplines and Occupations",
	"I": "Anthropology, Education, Sociology, and Social Phenomena", "J": "Technology, Industry, and Agriculture",
	"K": "Humanities", "L": "Information Science", "M": "Named Groups", "N": "Health Care",
	"V": "Publication Characteristics", "Z": "Geographicals",
}

// Category returns the name of the category that holds t, or "" for a qualifier's tree.
func Category(t graph.TreeNumber) string { return categories[string(t[:min(1, len(t))])] }

// Subtrees returns the parts of the hierarchy that specs name. Each is a category
// letter, a tree number, a heading (all its places), or a comma-separated list of
// letters and tree numbers.
func (v *Vocabulary) Subtrees(ctx context.Context, specs ...string) (Subtrees, error) {
	var all Subtrees
	for _, spec := range specs {
		if listed, ok := lettersAndNumbers(spec); ok {
			all = append(all, listed...)
			continue
		}
		h, err := v.Lookup(ctx, spec)
		if errors.Is(err, ErrNotFound) {
			return nil, fmt.Errorf("category letter, tree number or %w", err)
		} else if err != nil {
			return nil, err
		}
		if len(h.Places) == 0 {
			return nil, fmt.Errorf("%s has no place in the hierarchy", h.Name)
		}
		for _, t := range h.Places {
			all = append(all, string(t))
		}
	}
	return all, v.checkPlaces(ctx, all)
}

func lettersAndNumbers(spec string) (listed Subtrees, ok bool) {
	for item := range strings.SplitSeq(strings.ToUpper(spec), ",") {
		item = strings.TrimSpace(item)
		if t, ok := graph.ParseTreeNumber(item); ok {
			item = string(t)
		} else if categories[item] == "" {
			return nil, false
		}
		listed = append(listed, item)
	}
	return listed, true
}

// checkPlaces refuses a mistyped tree number, which would otherwise match nothing in silence.
func (v *Vocabulary) checkPlaces(ctx context.Context, s Subtrees) error {
	for _, top := range s {
		if t, ok := graph.ParseTreeNumber(top); ok {
			below, err := v.store.Below(ctx, t)
			if err == nil && len(below) == 0 {
				_, err = v.At(ctx, t)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
