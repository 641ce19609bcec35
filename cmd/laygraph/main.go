// Laygraph turns MeSH, PubMed and journal XML into one graph, and uses it to make
// biomedical text readable. Run laygraph --help for its commands.
package main

import (
	"context"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop()                      // a second Ctrl-C ends the process at once
		time.Sleep(2 * time.Second) // and so does time, if it is stuck on a pipe
		os.Exit(exitFailed)
	})
	signal.Ignore(syscall.SIGPIPE) // so that a closed pipe is an error, and temporary files are removed
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// interruptible lets ctx end a read that is waiting on a pipe or a terminal.
func interruptible(ctx context.Context, r io.Reader) io.Reader {
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			return r
		}
	}
	pr, pw := io.Pipe()
	context.AfterFunc(ctx, func() { pw.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(pw, r)
		pw.CloseWithError(err)
	}()
	return pr
}

// tuneGC sets the garbage collector's target, unless the user has.
func tuneGC(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
