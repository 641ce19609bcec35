package graph_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	cayley "github.com/cayleygraph/cayley/graph"
	"github.com/cayleygraph/cayley/graph/graphtest"

	"github.com/laygraph/laygraph/graph"
)

func TestCayleySuite(t *testing.T) {
	// The suite opens its data by a path relative to Cayley's own packages.
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/cayleygraph/cayley").Output()
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(strings.TrimSpace(string(module)), "graph", "memstore"))

	for name, newStore := range map[string]func(testing.TB) *graph.Store{
		"folder": func(t testing.TB) *graph.Store { return open(t, t.TempDir()) },
		"memory": func(testing.TB) *graph.Store { return graph.NewMemory() },
	} {
		t.Run(name, func(t *testing.T) {
			graphtest.TestAll(t, func(t testing.TB) (cayley.QuadStore, cayley.Options) {
				return newStore(t).Handle().QuadStore, nil
			}, &graphtest.Config{AlwaysRunIntegration: true})
		})
	}
}

func open(t testing.TB, dir string) *graph.Store {
	t.Helper()
	store, err := graph.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	return store
}
