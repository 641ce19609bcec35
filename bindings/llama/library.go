package llama

import (
	"fmt"
	"io"
	"path/filepath"
	"sync"

	"github.com/ebitengine/purego"
)

// Library is a loaded build of llama.cpp. It is safe for concurrent use.
type Library struct {
	path          string
	c             *api
	layout        *layout
	log           *logSink
	abortCallback uintptr
}

// process holds the one build that a process can load. Every build calls its
// dependencies libggml, so a second one would be linked to the first one's. Not
// even a refused build is unloaded: ggml aborts when it is loaded again.
var process struct {
	sync.Mutex
	path    string
	library *Library
	refusal error
}

// Open loads the library at path, as [Find] returns it, and the compute
// backends beside it. llama.cpp's log goes to log, which may be nil.
//
// Opening the same file again returns the same Library and redirects its log.
// Once a file has loaded, even as an unknown build, opening another is an error.
func Open(path string, log io.Writer) (*Library, error) {
	path, err := filepath.Abs(path)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotFound, err)
	}
	process.Lock()
	defer process.Unlock()
	if process.path == "" {
		shared, err := loadShared(path)
		if err != nil {
			return nil, fmt.Errorf("load llama.cpp library %s: %w", path, err)
		}
		process.path = path
		process.library, process.refusal = newLibrary(path, shared, log)
	}
	if process.path != path {
		return nil, fmt.Errorf("cannot load %s: this process has already loaded %s", path, process.path)
	}
	if process.refusal == nil {
		process.library.log.redirect(log)
	}
	return process.library, process.refusal
}

// Path returns the file that the library was loaded from.
func (l *Library) Path() string { return l.path }

func newLibrary(path string, shared sharedLibrary, log io.Writer) (l *Library, err error) {
	l = &Library{path: path}
	if l.c, err = bind(shared.symbol); err == nil {
		l.layout, err = readLayout(shared.symbol)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %w (builds from b6999 to v0.9.0 are known to work)", path, ErrUnknownBuild, err)
	}
	l.start(log)
	return l, nil
}

func (l *Library) start(log io.Writer) {
	l.log = &logSink{out: log, watched: map[*[]string]bool{}}
	l.abortCallback = purego.NewCallback((*interrupt).requested)
	l.c.LogSet(purego.NewCallback(l.log.receive), 0)
	if l.c.DeviceCount() == 0 {
		l.c.LoadBackends(cString(filepath.Dir(l.path)))
	}
	if l.c.DeviceCount() == 0 {
		l.c.LoadBackends(nil) // Distributions compile in a folder of their own.
	}
	l.c.BackendInit()
}
