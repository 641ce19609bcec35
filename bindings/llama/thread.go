package llama

import "runtime"

// thread runs functions on one operating-system thread. OpenMP starts a team
// of workers for every thread that calls it, so a goroutine that moved between
// threads would leave several teams competing for the cores.
type thread chan func()

// startThread returns a thread that lives until its channel is closed.
func startThread() thread {
	t := make(thread)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		for f := range t {
			f()
		}
	}()
	return t
}

func (t thread) do(f func()) {
	done := make(chan struct{})
	t <- func() { f(); close(done) }
	<-done
}
