package mesh

import (
	"cmp"
	"slices"
	"strings"

	"github.com/laygraph/laygraph/graph"
)

// A Rule says when one heading displaces another.
type Rule string

const (
	// Prefix drops a heading when another of the set lies beneath it. Of two that
	// lie beneath each other, the one with the longest tree number stays. It is the
	// filter of Ming, Guo and Kilicoglu (2025), and the default.
	Prefix Rule = "prefix"
	// Branch keeps a heading only if, in some top-level tree such as A08, no other is deeper.
	Branch Rule = "branch"
	// None displaces nothing.
	None Rule = "none"
)

// A Filter keeps the most specific headings of a set. The zero value applies Prefix.
//
// Under and Exclude apply first, so a heading that they drop displaces nothing.
// Headings without a tree number, such as Female, are dropped only by Under.
type Filter struct {
	Rule    Rule
	Under   Subtrees // if any, keep only the headings with a place in them
	Exclude Subtrees // drop the headings with a place in them
}

// A Reason says why a heading was dropped.
type Reason string

// The reasons, with Kept for none.
const (
	Kept      Reason = ""
	Displaced Reason = "displaced"
	Outside   Reason = "outside"
	Excluded  Reason = "excluded"
	Repeated  Reason = "repeated"
)

// A Verdict is what a Filter decided for one heading.
type Verdict struct {
	*Heading
	Reason Reason `json:"reason,omitempty"`
	// Place is the heading's tree number that was displaced or excluded.
	Place graph.TreeNumber `json:"tree_number,omitempty"`
	// By displaced it, from ByPlace.
	By      *Heading         `json:"by,omitempty"`
	ByPlace graph.TreeNumber `json:"by_tree_number,omitempty"`
}

// Apply returns the headings that stay, in their order, each once.
func (f Filter) Apply(headings []*Heading) []*Heading {
	var buffer [24]Verdict
	kept := make([]*Heading, 0, len(headings))
	for _, v := range f.judge(buffer[:0], headings) {
		if v.Reason == Kept {
			kept = append(kept, v.Heading)
		}
	}
	return kept
}

// Explain returns a verdict for each heading, in order. It takes O(n log n) time in their tree numbers.
func (f Filter) Explain(headings []*Heading) []Verdict { return f.judge(nil, headings) }

// A place is a tree number of the heading at an index of the set.
type place struct {
	number  graph.TreeNumber
	heading int
}

func (f Filter) judge(verdicts []Verdict, headings []*Heading) []Verdict {
	var buffer [64]place
	places := buffer[:0]
	repeats := repeatFinder(headings)
	for i, h := range headings {
		v := Verdict{Heading: h}
		switch v.Place = f.Exclude.first(h); {
		case repeats(i):
			v.Reason = Repeated
		case v.Place != "":
			v.Reason = Excluded
		case len(f.Under) > 0 && f.Under.first(h) == "":
			v.Reason = Outside
		default:
			for _, t := range h.Places {
				places = append(places, place{t, i})
			}
		}
		verdicts = append(verdicts, v)
	}
	if f.Rule != Branch {
		places = contested(places)
	}
	// In this order, all that lies beneath a place follows it directly.
	slices.SortFunc(places, func(a, b place) int { return strings.Compare(string(a.number), string(b.number)) })
	switch f.Rule {
	case Branch:
		keepDeepest(verdicts, places)
	case None:
	default:
		dropPrefixes(verdicts, places)
	}
	return verdicts
}

// contested drops the places in top-level trees that only one heading of the set
// has reached. A tree that shares its slot only stays in vain.
func contested(places []place) []place {
	var first [256]int32
	var shared [256]bool
	slot := func(p place) (hash uint8) {
		if t := p.number; len(t) >= 3 {
			hash = t[0]*57 + t[1]*10 + t[2]
		}
		return hash
	}
	for _, p := range places {
		if s, heading := slot(p), int32(p.heading+1); first[s] == 0 {
			first[s] = heading
		} else if first[s] != heading {
			shared[s] = true
		}
	}
	kept := places[:0]
	for _, p := range places {
		if shared[slot(p)] {
			kept = append(kept, p)
		}
	}
	return kept
}

// repeatFinder tells, for rising i, whether headings[i] came before. Usual sets are too small for a map to pay.
func repeatFinder(headings []*Heading) func(i int) bool {
	var seen map[string]bool
	if len(headings) > 32 {
		seen = map[string]bool{}
	}
	return func(i int) bool {
		name := headings[i].Name
		if seen == nil {
			return slices.ContainsFunc(headings[:i], func(h *Heading) bool { return h.Name == name })
		}
		defer func() { seen[name] = true }()
		return seen[name]
	}
}

func dropPrefixes(verdicts []Verdict, places []place) {
	for i, upper := range places {
		v := &verdicts[upper.heading]
		for _, lower := range places[i+1:] {
			if lower.number == upper.number {
				continue
			}
			if v.Reason != Kept || !upper.number.Above(lower.number) {
				break
			}
			if by := verdicts[lower.heading].Heading; lower.heading != upper.heading && !v.outlasts(by) {
				*v = Verdict{v.Heading, Displaced, upper.number, by, lower.number}
			}
		}
	}
}

// outlasts reports whether h stays although other lies beneath it, because h also
// lies beneath other and has the longer tree number. A tie goes by name, not by order.
func (h *Heading) outlasts(other *Heading) bool {
	for _, t := range other.Places {
		if slices.ContainsFunc(h.Places, t.Above) {
			return cmp.Or(h.depth()-other.depth(), strings.Compare(other.Name, h.Name)) > 0
		}
	}
	return false
}

func (h *Heading) depth() (deepest int) {
	for _, t := range h.Places {
		deepest = max(deepest, t.Depth())
	}
	return deepest
}

func keepDeepest(verdicts []Verdict, places []place) {
	wins := make([]bool, len(verdicts))
	for len(places) > 0 {
		top, _, _ := strings.Cut(string(places[0].number), ".")
		n := 1
		for n < len(places) && (Subtrees{top}).holds(places[n].number) {
			n++
		}
		deepest := slices.MaxFunc(places[:n], func(a, b place) int { return a.number.Depth() - b.number.Depth() })
		for _, p := range places[:n] {
			switch v := &verdicts[p.heading]; {
			case p.number.Depth() == deepest.number.Depth():
				wins[p.heading], *v = true, Verdict{Heading: v.Heading}
			case !wins[p.heading]:
				*v = Verdict{v.Heading, Displaced, p.number, verdicts[deepest.heading].Heading, deepest.number}
			}
		}
		places = places[n:]
	}
}
