package ingest

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// isHidden covers version control's folders and the shadow files that macOS adds.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") && name != "." && name != ".." || name == "__MACOSX"
}

// files yields the file at root, or the files beneath it in name order.
// Links to files are followed, and links to folders beneath root are not.
func files(root string) iter.Seq2[*File, error] {
	return func(yield func(*File, error) bool) {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			yield(&File{Name: root}, err)
			return
		}
		_ = fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
			f := &File{Name: filepath.Join(root, name), Member: true}
			switch {
			case err == nil && isHidden(d.Name()) && d.IsDir():
				return fs.SkipDir
			case err == nil && (isHidden(d.Name()) || !isFile(f.Name, d)):
			case !yield(f, err):
				return fs.SkipAll
			}
			return nil
		})
	}
}

// isFile counts a broken link as a file, so that it is reported.
func isFile(name string, d fs.DirEntry) bool {
	if d.Type()&fs.ModeSymlink == 0 {
		return d.Type().IsRegular()
	}
	info, err := os.Stat(name)
	return err != nil || info.Mode().IsRegular()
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
