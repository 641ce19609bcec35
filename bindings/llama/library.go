package llama

import (
	"errors"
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

// process holds the one build that a process can load: every build calls its
// dependencies libggml, so a second one would be linked to the first one's.
var process struct {
	sync.Mutex
	library *Library
}

// Open loads the library at path, as [Find] returns it, and the compute
// backends beside it. llama.cpp's log goes to log, which may be nil.
//
// Opening the same file again returns the same Library and redirects its log.
// Opening another file is an error.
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
	if process.library == nil {
		if process.library, err = load(path); err != nil {
			return nil, err
		}
		process.library.start(log)
	}
	if process.library.path != path {
		return nil, fmt.Errorf("cannot load %s: this process already uses %s", path, process.library.path)
	}
	process.library.log.redirect(log)
	return process.library, nil
}

// Path returns the file that the library was loaded from.
func (l *Library) Path() string { return l.path }

func load(path string) (*Library, error) {
	shared, err := loadShared(path)
	if err != nil {
		return nil, fmt.Errorf("load llama.cpp library %s: %w", path, err)
	}
	l := &Library{path: path}
	if l.c, err = bind(shared.symbol); err == nil {
		l.layout, err = readLayout(shared.symbol)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w: %w (builds from b6999 to v0.9.0 are known to work)", path, ErrUnknownBuild, err)
		return nil, errors.Join(err, shared.unload())
	}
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
