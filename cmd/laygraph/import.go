package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"
	"github.com/urfave/cli/v2"

	"github.com/laygraph/laygraph/graph"
	"github.com/laygraph/laygraph/ingest"
)

func importCommand(e *env) *cli.Command {
	var opts ingest.Options
	return &cli.Command{
		Name: "import", Usage: "read MeSH, PubMed, JATS and BioLaySumm files into the store", ArgsUsage: "PATH...",
		Description: "A PATH is a file, a folder, a gzip, xz, zip or tar file, or - for standard input.\n" +
			"Each format is told by its content. Give PubMed's update files in their order.\n\n" + examples(
			"laygraph import desc2026.gz elife-article-xml/",
			"laygraph import --doi-prefix 10.7554/ baseline/ updatefiles/"),
		Flags: []cli.Flag{doiPrefixFlag(&opts), forceFlag(&opts)},
		Action: func(c *cli.Context) error {
			if !c.Args().Present() {
				return usagef("name the files to import, or - for standard input")
			}
			store, err := e.store()
			if err != nil {
				return err
			}
			report, err := e.ingest(store, e.inputs(c.Args().Slice()), opts)
			if err != nil {
				return err
			}
			return e.reportImport(report)
		},
	}
}

func doiPrefixFlag(opts *ingest.Options) cli.Flag {
	return &cli.StringFlag{Name: "doi-prefix", Usage: "take only articles whose DOI starts with `PREFIX`", Destination: &opts.DOIPrefix}
}

func forceFlag(opts *ingest.Options) cli.Flag {
	return boolFlag("force", "let an excerpt or a tree file replace a full MeSH release", &opts.Force)
}

func (e *env) inputs(paths []string) []ingest.Input {
	inputs := ingest.Paths(paths...)
	if i := slices.Index(paths, "-"); i >= 0 {
		inputs[i].Reader, inputs[i].Name, _ = e.open("-")
	}
	return inputs
}

// ingest imports under a progress bar.
func (e *env) ingest(store *graph.Store, inputs []ingest.Input, opts ingest.Options) (*ingest.Report, error) {
	defer tuneGC(100)
	tuneGC(50) // the heap is mostly sorting space, which costs the collector nothing to pass over
	bar := e.progress(true)
	defer bar.end()
	if bar.bars != nil {
		done, total := int64(0), ingest.Size(inputs)
		opts.Progress = func(n int) {
			done += int64(n)
			bar.set("Reading", done, total)
		}
	}
	return ingest.Import(e.ctx, store, inputs, opts)
}

func (e *env) reportImport(r *ingest.Report) error {
	for _, v := range r.Vocabularies {
		switch {
		case !v.Changed:
			e.note("%s: %s is stored already", v.After.Name, describe(v.After))
		case v.Before.Records > 0:
			e.note("%s: %s replaced %s", v.After.Name, describe(v.After), describe(v.Before))
		default:
			e.note("%s: %s", v.After.Name, describe(v.After))
		}
	}
	for _, c := range r.Articles {
		counts := tally([]int64{c.Added, c.Replaced, c.Deleted, c.Unchanged}, "added", "replaced", "deleted", "unchanged")
		e.note("%s: %s", c.Source, cmp.Or(counts, "no change"))
	}
	if len(r.Vocabularies)+len(r.Articles) == 0 && r.FaultCount == 0 && r.Files > len(r.Passed) {
		e.note("No records to import in %s", count(r.Files, "file"))
	}
	return e.reportFaults(r)
}

func describe(s graph.Source) string {
	name := s.File
	if s.Release != "" {
		name = "MeSH " + s.Release + " from " + name
	}
	return fmt.Sprintf("%s (%s)", name, count(s.Records, "record"))
}

// reportFaults names what an import left out, and returns an error if any of it was broken.
func (e *env) reportFaults(r *ingest.Report) error {
	if r.Skipped > 0 {
		e.note("Skipped %s of other kinds", count(r.Skipped, "file"))
	}
	for _, passed := range r.Passed {
		e.note("Skipped %v; --force allows that", passed)
	}
	for _, fault := range r.Faults {
		if errors.Is(fault, ingest.ErrExcerpt) {
			fault = fmt.Errorf("%w; --force allows that", fault)
		}
		e.warn("%v", fault)
	}
	switch {
	case r.FaultCount > 0:
		return fmt.Errorf("%s left out", english.Plural(r.FaultCount, "file or record was", "files or records were"))
	case r.Files == 0:
		return errors.New("found no MeSH, PubMed, JATS or BioLaySumm files")
	}
	return nil
}
