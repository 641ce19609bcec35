package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/urfave/cli/v2"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"laygraph": main})
}

// TestScripts runs the command as a user would. Each script starts with an empty store and a copy of the sample.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", RequireExplicitExec: true, Setup: func(env *testscript.Env) error {
		env.Setenv("LAYGRAPH_DB", filepath.Join(env.WorkDir, "db"))
		env.Setenv("XDG_DATA_HOME", filepath.Join(env.WorkDir, "data"))
		return os.CopyFS(filepath.Join(env.WorkDir, "sample"), os.DirFS("../../testdata/sample"))
	}})
}

func TestEveryCommandHasHelpWithAnExample(t *testing.T) {
	var check func(path []string, commands []*cli.Command)
	check = func(path []string, commands []*cli.Command) {
		var out bytes.Buffer
		if status := run(t.Context(), append(path, "--help"), nil, &out, &out); status != 0 ||
			!strings.Contains(out.String(), "  "+strings.Join(append([]string{"laygraph"}, path...), " ")) || !strings.Contains(out.String(), "Examples:") {
			t.Errorf("%v gave status %d and\n%s", path, status, &out)
		}
		for _, c := range commands {
			check(append(path, c.Name), c.Subcommands)
		}
	}
	check(nil, newApp(&env{}).Commands)
}

func TestWrongUsageExitsWith2(t *testing.T) {
	for _, line := range []string{
		"", "frob", "mesh", "mesh frob", "import", "info extra", "info --bogus", "triples -o", "triples --format xml", "triples --split 1",
		"triples --split-date 01/02/2024", "mesh filter --rule x a", "mesh show", "articles --major", "info -j 0", "fetch mesh 2024",
	} {
		var out bytes.Buffer
		if status := run(t.Context(), append([]string{"--db", t.TempDir()}, strings.Fields(line)...), nil, &out, &out); status != exitUsage {
			t.Errorf("%q gave status %d and %s", line, status, &out)
		}
	}
}
