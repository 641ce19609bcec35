// Package llamatest gives tests a real llama.cpp and real models, which
// .ci/setup-llama installs. A test that needs one is skipped without it, or
// fails if LAYGRAPH_REQUIRE_LLAMA is 1.
package llamatest

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/laygraph/laygraph/bindings/llama"
)

// The environment variables that name the real parts.
const (
	LibraryVar        = "LAYGRAPH_LLAMA_LIB"
	ModelVar          = "LAYGRAPH_MODEL"
	OtherLibraryVar   = "LAYGRAPH_TEST_OTHER_LLAMA_LIB"
	EmbeddingModelVar = "LAYGRAPH_TEST_EMBEDDING_MODEL"
)

// Getenv returns the value of a variable without which the test cannot run.
func Getenv(t testing.TB, name string) string {
	t.Helper()
	value := os.Getenv(name)
	if value == "" {
		stop := t.Skipf
		if os.Getenv("LAYGRAPH_REQUIRE_LLAMA") == "1" {
			stop = t.Fatalf
		}
		stop(`%s is not set: run eval "$(.ci/setup-llama)"`, name)
	}
	return value
}

// Library opens the library under test.
func Library(t testing.TB) *llama.Library {
	t.Helper()
	path, err := llama.Find(Getenv(t, LibraryVar))
	check(t, err)
	lib, err := llama.Open(path, nil)
	check(t, err)
	return lib
}

// Model loads the chat model for the length of the test.
func Model(t testing.TB) *llama.Model {
	t.Helper()
	return Load(t, Getenv(t, ModelVar), llama.ModelOptions{})
}

// EmbeddingModel loads the embedding model for the length of the test.
func EmbeddingModel(t testing.TB) *llama.Model {
	t.Helper()
	return Load(t, Getenv(t, EmbeddingModelVar), llama.ModelOptions{})
}

// Load loads any model for the length of the test.
func Load(t testing.TB, path string, opts llama.ModelOptions) *llama.Model {
	t.Helper()
	model, err := Library(t).LoadModel(t.Context(), path, opts)
	check(t, err)
	t.Cleanup(model.Close)
	return model
}

// OnOtherBuild runs the named tests again with the second build of llama.cpp,
// in a new process because one process holds only one build.
func OnOtherBuild(t *testing.T, tests ...string) {
	t.Helper()
	other := Getenv(t, OtherLibraryVar)
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^("+strings.Join(tests, "|")+")$")
	cmd.Env = append(os.Environ(), LibraryVar+"="+other)
	out, err := cmd.CombinedOutput()
	for _, test := range tests {
		if err != nil || !strings.Contains(string(out), "--- PASS: "+test+" ") {
			t.Fatalf("%s did not pass with %s: %v\n%s", test, other, err, out)
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
