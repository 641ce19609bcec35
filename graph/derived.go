package graph

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
	"github.com/google/renameio/v2/maybe"

	"github.com/laygraph/laygraph/internal/table"
)

const (
	derivedPrefix = "index-"
	derivedSuffix = ".derived"
)

// Derived returns an index that build makes from the store's vocabularies. It
// is kept beside the data, under a checksum, and built again once a vocabulary
// changes. name must change whenever build's output would. In a folder that
// cannot be written, every call builds.
func (s *Store) Derived(name string, build func() ([]byte, error)) ([]byte, error) {
	if !s.isDurable() {
		return build()
	}
	state := s.view.Load().derivedState()
	path := filepath.Join(s.dir, derivedPrefix+name+state)
	if sealed, err := os.ReadFile(path); err == nil {
		if index, err := table.Unseal(sealed); err == nil {
			return index, nil
		}
	}
	index, err := build()
	if err == nil && state == s.view.Load().derivedState() {
		sealed := append(make([]byte, 4, 4+len(index)), index...)
		table.Seal(sealed)
		_ = maybe.WriteFile(path, sealed, 0o666)
	}
	return index, err
}

// derivedState is the ending of the names of the indexes that fit v.
func (v *view) derivedState() string {
	var files []string
	for _, src := range v.sources {
		if !isArticleSource(src.Name) {
			for _, seg := range src.Segments {
				files = append(files, seg.File)
			}
		}
	}
	slices.Sort(files)
	return fmt.Sprintf("-%016x%s", xxhash.Sum64String(strings.Join(files, "/")), derivedSuffix)
}

func (v *view) isStaleDerived(name string) bool {
	return strings.HasPrefix(name, derivedPrefix) && strings.HasSuffix(name, derivedSuffix) &&
		!strings.HasSuffix(name, v.derivedState())
}
