package triples

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"time"
)

// Names of splits. Recent holds the articles after a cut-off when another rule fills Test.
const (
	Train      = "train"
	Validation = "validation"
	Test       = "test"
	Recent     = "recent"
)

// A Splitter puts each triple in exactly one split: by the list of IDs if it is
// on it, else by the cut-off date if it is later, else by hash, else in Train.
// The zero value does not split. Use it from one goroutine.
type Splitter struct {
	// Shares of Train, Validation and Test, in any unit. An article's split depends
	// on its ID and the seed alone, so it stays put as the corpus grows.
	Shares [3]float64
	Seed   string
	// After is the last day of training data. An article whose date is missing, or
	// too vague to be surely later, counts as earlier.
	After time.Time

	listed map[string]string
	found  map[string]bool
}

// List puts the article with the given ID, or "pmid:N", in a split.
func (s *Splitter) List(id, split string) error {
	if s.listed == nil {
		s.listed, s.found = map[string]string{}, map[string]bool{}
	}
	if other := s.listed[id]; other != "" && other != split {
		return fmt.Errorf("%s is listed for both %s and %s", id, other, split)
	}
	s.listed[id] = split
	return nil
}

// Splits returns the names of the splits that Assign can give, Train first. It is empty if s does not split.
func (s *Splitter) Splits() []string {
	names := slices.Collect(maps.Values(s.listed))
	for i, name := range []string{Train, Validation, Test} {
		if s.Shares[i] > 0 {
			names = append(names, name)
		}
	}
	if !s.After.IsZero() {
		names = append(names, s.laterSplit())
	}
	if len(names) == 0 {
		return nil
	}
	slices.Sort(names)
	return append([]string{Train}, slices.DeleteFunc(slices.Compact(names), func(n string) bool { return n == Train })...)
}

func (s *Splitter) laterSplit() string {
	if len(s.listed) > 0 || s.Shares[2] > 0 {
		return Recent
	}
	return Test
}

// Assign sets t.Split. It fails if t is listed for two splits, once by DOI and once by PMID.
func (s *Splitter) Assign(t *Triple) error {
	t.Split = ""
	for _, id := range []string{t.ID, "pmid:" + t.PMID} {
		if split := s.listed[id]; split != "" {
			if t.Split != "" && t.Split != split {
				return fmt.Errorf("%s is listed for %s, and as %s for %s", t.ID, t.Split, id, split)
			}
			t.Split, s.found[id] = split, true
		}
	}
	switch {
	case t.Split != "":
	case !s.After.IsZero() && firstDay(t.Date) > s.After.Format(time.DateOnly):
		t.Split = s.laterSplit()
	case s.Shares != [3]float64{}:
		t.Split = s.byHash(t.ID)
	case len(s.listed) > 0 || !s.After.IsZero():
		t.Split = Train
	}
	return nil
}

// firstDay completes a date such as 2024 or 2024-06.
func firstDay(date string) string {
	const earliest = "0000-01-01"
	return date + earliest[min(len(date), len(earliest)):]
}

// byHash reads the first eight bytes of SHA-256(seed + id) as a fraction of 1.
func (s *Splitter) byHash(id string) string {
	sum := sha256.Sum256([]byte(s.Seed + id))
	at := float64(binary.BigEndian.Uint64(sum[:])>>11) / (1 << 53) * (s.Shares[0] + s.Shares[1] + s.Shares[2])
	switch {
	case at < s.Shares[0]:
		return Train
	case at < s.Shares[0]+s.Shares[1]:
		return Validation
	}
	return Test
}

// Missing returns the listed IDs that no assigned triple had, in order.
func (s *Splitter) Missing() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.listed)), func(id string) bool { return s.found[id] })
}
