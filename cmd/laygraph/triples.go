package main

import (
	"cmp"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/laygraph/laygraph/triples"
)

type triplesOptions struct {
	inputFlags
	recipeFlags
	format string
}

func triplesCommand(e *env) *cli.Command {
	var opts triplesOptions
	return &cli.Command{
		Name: "triples", Usage: "write (abstract, headings, lay summary) training rows", ArgsUsage: "[PATH...]",
		Description: "Writes a row for each article in the store, or in PATHs, that has an abstract and a lay summary.\n" +
			"PATHs may hold MeSH, PubMed files and rows of text and summary too, and are not stored. With splits,\n" +
			"-o FOLDER/ gets a file for each split; otherwise each row names its split.\n\n" + examples(
			"laygraph triples testdata/sample",
			"laygraph triples --headings pubmed --split 90/5/5 --format parquet -o data/",
			"laygraph triples desc2026.gz elife-article-xml/ --split-date 2024-06-30 -o triples.csv",
			"laygraph triples --format messages --recipe two-turn -o train.jsonl"),
		Flags: slices.Concat([]cli.Flag{
			e.outputFlag(),
			&cli.StringFlag{Name: "format", DefaultText: "by -o's extension, else jsonl", Destination: &opts.format,
				Usage: "write `FORMAT`: jsonl, parquet, csv, biolaysumm, or a recipe's messages or completion"},
			&cli.BoolFlag{Name: "json", Hidden: true}, // JSON Lines is the default
		}, opts.inputFlags.flags(), opts.recipeFlags.flags()),
		Action: func(c *cli.Context) error { return opts.run(e, c.Args().Slice()) },
	}
}

func (o *triplesOptions) isTraining() bool {
	return o.format == formatMessages || o.format == formatCompletion
}

func (o *triplesOptions) check(e *env, paths []string) error {
	if o.format == "" {
		o.format = cmp.Or(map[string]string{".csv": triples.CSV, ".parquet": triples.Parquet}[extensionOf(e.output)], triples.JSONLines)
	}
	if err := oneOf("format", &o.format, triples.JSONLines, triples.Parquet, triples.CSV, triples.BioLaySumm, formatMessages, formatCompletion); err != nil {
		return err
	}
	switch {
	case o.format == triples.Parquet && e.output == "" && isTerminal(e.stdout):
		return usagef("Parquet is binary; name a file with -o")
	case !o.isTraining() && o.recipeFlags != recipeFlags{llamaFlags: o.llamaFlags}:
		return usagef("a recipe's flags need --format messages or --format completion")
	}
	o.ingest.SkipBodies = o.format != triples.BioLaySumm
	return o.inputFlags.check(paths)
}

func (o *triplesOptions) run(e *env, paths []string) error {
	if err := o.check(e, paths); err != nil {
		return err
	}
	if o.isTraining() {
		return o.runTraining(e, paths)
	}
	in, err := o.open(e, paths, inputNeeds{headings: required})
	if err != nil {
		return err
	}
	counts, err := o.write(e, in, func(w io.Writer) (triples.Writer, error) { return triples.NewWriter(w, o.format) })
	if err != nil {
		return err
	}
	r := in.builder.Report
	wrote := "Wrote " + count(r.FromPubMed+r.Suggested+r.Other, "triple")
	if sources := tally([]int{r.FromPubMed, r.Suggested}, "with PubMed's headings", "with suggested headings"); sources != "" && o.only == "" {
		wrote += ": " + sources
	} else if o.only != "" {
		wrote = "Wrote " + count(counts[o.only], "triple")
	}
	e.note("%s", wrote)
	in.report(e, counts)
	return in.faults
}

// write returns the number of rows in each split.
func (o *triplesOptions) write(e *env, in *tripleInput, newWriter func(io.Writer) (triples.Writer, error)) (map[string]int, error) {
	sink, err := o.newSink(e, in.splits(), newWriter)
	if err != nil {
		return nil, err
	}
	bar, done := e.progress(false), int64(0)
	defer bar.end()
	if e.output == "" && isTerminal(e.stdout) {
		bar.end()
	}
	for t, err := range in.triples {
		if err == nil && o.format == triples.BioLaySumm {
			t.Article.Sections, err = in.store.Sections(e.ctx, t.Article)
		}
		if err == nil {
			err = sink.write(t)
		}
		if err != nil {
			return nil, cmp.Or(sink.err(), err)
		}
		done++
		bar.set("Triples", done, 0)
	}
	return sink.counts, sink.commit()
}
