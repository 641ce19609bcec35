// Package realdata finds the public files that some tests read and that are too
// large to keep in the repository. CONTRIBUTING.md lists them.
package realdata

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns the named file of the folder LAYGRAPH_TEST_DATA, and skips the
// test when the file is absent.
func Path(t testing.TB, name string) string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	beside := filepath.Join(filepath.Dir(here), "..", "..", "..", "shared", "data")
	path := filepath.Join(cmp.Or(os.Getenv("LAYGRAPH_TEST_DATA"), beside), name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs %s under LAYGRAPH_TEST_DATA", name)
	}
	return path
}
