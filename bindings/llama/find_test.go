package llama

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	root, ext := t.TempDir(), libraryExtension()
	at := func(path string) string { return filepath.Join(root, strings.ReplaceAll(path, "EXT", ext)) }
	for _, file := range []string{
		"conda/lib/libllama.EXT", "conda/lib/libllama-common.EXT", "source/build/bin/libllama.EXT.0",
		"npm/libllama.v0.9.0.EXT", "static/libllama.a", "static/libllama-common.EXT",
	} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(at(file)), 0o700), os.WriteFile(at(file), nil, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("CONDA_PREFIX", at("conda"))
	for _, c := range []struct {
		given string
		extra []string
		want  string
	}{
		{given: at("npm/libllama.v0.9.0.EXT"), want: "npm/libllama.v0.9.0.EXT"},
		{given: at("npm"), extra: []string{at("source")}, want: "npm/libllama.v0.9.0.EXT"},
		{extra: []string{at("absent"), at("static"), at("source")}, want: "source/build/bin/libllama.EXT.0"},
		{want: "conda/lib/libllama.EXT"},
	} {
		if got, err := Find(c.given, c.extra...); got != at(c.want) {
			t.Errorf("Find(%q, %q) = %q, %v; want %s", c.given, c.extra, got, err, c.want)
		}
	}
	for _, given := range []string{at("absent"), at("static")} {
		if _, err := Find(given); !errors.Is(err, ErrNotFound) || !strings.Contains(err.Error(), given) {
			t.Errorf("Find(%q): got %v, want ErrNotFound naming it", given, err)
		}
	}
}
