package ingest

import (
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// isHidden covers version control's folders and the shadow files that macOS adds.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") && name != "." && name != ".." || name == "__MACOSX"
}

// files yields the file at root, or the files beneath it in name order. Links are followed, each folder once.
func files(root string) iter.Seq2[*File, error] {
	return func(yield func(*File, error) bool) {
		visited := map[string]bool{}
		var visit func(f *File) bool
		visit = func(f *File) bool {
			info, err := os.Stat(f.Name)
			if err != nil || !info.IsDir() {
				return err == nil && f.Member && !info.Mode().IsRegular() || yield(f, err)
			}
			folder, _ := filepath.EvalSymlinks(f.Name)
			if folder, _ = filepath.Abs(folder); visited[folder] {
				return true
			}
			visited[folder] = true
			entries, err := os.ReadDir(f.Name)
			for _, e := range entries {
				if !isHidden(e.Name()) && !visit(&File{Name: filepath.Join(f.Name, e.Name()), Member: true}) {
					return false
				}
			}
			return err == nil || yield(f, err)
		}
		visit(&File{Name: root})
	}
}

// Size returns the number of bytes that Options.Progress will be told of, or 0 if an input is a stream.
func Size(inputs []Input) (total int64) {
	for _, in := range inputs {
		if in.Reader != nil {
			return 0
		}
		for f := range files(in.Name) {
			if info, err := os.Stat(f.Name); err == nil {
				total += info.Size()
			}
		}
	}
	return total
}
