package llama

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Find returns the path of llama.cpp's shared library.
//
// If given is not empty it names the library, or a folder that holds it
// directly or under lib, bin or build/bin, and nothing else is tried.
// Otherwise the extra folders are searched, and then the usual places: conda,
// the installation that llama-server on PATH belongs to, Homebrew, the
// loader's path and the system's folders.
func Find(given string, extra ...string) (string, error) {
	if given == "" {
		return search(slices.Concat(extra, usualPlaces()))
	}
	info, err := os.Stat(given)
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrNotFound, err)
	}
	if !info.IsDir() {
		return given, nil
	}
	return search([]string{given})
}

func search(folders []string) (string, error) {
	folders = slices.DeleteFunc(folders, func(f string) bool { return f == "" })
	for _, folder := range folders {
		for _, sub := range []string{"", "lib", "lib64", "bin", "build/bin", "Library/bin"} {
			if path := libraryIn(filepath.Join(folder, sub), "llama"); path != "" {
				return path, nil
			}
		}
	}
	return "", fmt.Errorf("%w in %s", ErrNotFound, strings.Join(folders, ", "))
}

// libraryIn returns the shared library called name in folder, with or without
// a version in its file name, or "".
func libraryIn(folder, name string) string {
	entries, _ := os.ReadDir(folder) // A folder that cannot be read holds nothing to load.
	for _, entry := range entries {
		stem, rest, _ := strings.Cut(entry.Name(), ".")
		if strings.TrimPrefix(stem, "lib") == name && slices.Contains(strings.Split(rest, "."), libraryExtension()) {
			return filepath.Join(folder, entry.Name())
		}
	}
	return ""
}

func libraryExtension() string {
	switch runtime.GOOS {
	case "windows":
		return "dll"
	case "darwin":
		return "dylib"
	}
	return "so"
}

func usualPlaces() []string {
	places := []string{os.Getenv("CONDA_PREFIX")}
	if server, err := exec.LookPath("llama-server"); err == nil {
		if server, err = filepath.EvalSymlinks(server); err == nil {
			places = append(places, filepath.Dir(server), filepath.Dir(filepath.Dir(server)))
		}
	}
	if runtime.GOOS == "windows" {
		return places
	}
	places = append(places, os.Getenv("HOMEBREW_PREFIX"), "/opt/homebrew", "/home/linuxbrew/.linuxbrew")
	places = append(places, filepath.SplitList(os.Getenv("LD_LIBRARY_PATH"))...)
	multiarch, _ := filepath.Glob("/usr/lib/*-linux-gnu") // The pattern is well formed.
	for _, folder := range multiarch {
		places = append(places, folder, filepath.Join(folder, "llama"))
	}
	return append(places, "/usr/local", "/usr")
}
