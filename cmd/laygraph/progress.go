package main

import (
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

// A progress draws bars on a terminal, one job at a time, and does nothing elsewhere.
type progress struct {
	bars    *mpb.Progress
	inBytes bool
	job     string
	bar     *mpb.Bar
}

func (e *env) progress(inBytes bool) *progress {
	if e.quiet || !isTerminal(e.stderr) {
		return &progress{}
	}
	return &progress{bars: mpb.New(mpb.WithOutput(e.stderr), mpb.WithWidth(40)), inBytes: inBytes}
}

// set shows how far a job has come. total is 0 if unknown.
func (p *progress) set(job string, done, total int64) {
	if p.bars == nil {
		return
	}
	if job != p.job {
		p.endJob()
		p.job, p.bar = job, p.newBar(job, total)
	}
	p.bar.SetCurrent(done)
}

func (p *progress) newBar(job string, total int64) *mpb.Bar {
	var unit any = 0
	format := "%d"
	if p.inBytes {
		unit, format = decor.SizeB1000(0), "% .1f"
	}
	name := mpb.PrependDecorators(decor.Name(job + " "))
	if total == 0 {
		return p.bars.AddSpinner(0, name, mpb.BarWidth(1), mpb.AppendDecorators(decor.Current(unit, format)))
	}
	return p.bars.AddBar(total, name, mpb.BarRemoveOnComplete(), mpb.AppendDecorators(
		decor.Counters(unit, format+" / "+format), decor.Name("  "), decor.AverageETA(decor.ET_STYLE_GO)))
}

func (p *progress) endJob() {
	if p.bar != nil {
		p.bar.Abort(true)
	}
}

// end clears the bar. Call it before printing anything else.
func (p *progress) end() {
	if p.bars != nil {
		p.endJob()
		p.bars.Wait()
		p.bars = nil
	}
}
