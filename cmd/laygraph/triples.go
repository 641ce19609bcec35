package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/laygraph/laygraph/ingest"
	"github.com/laygraph/laygraph/triples"
)

type triplesOptions struct {
	filterFlags
	splitFlags
	ingest           ingest.Options
	format, headings string
}

func triplesCommand(e *env) *cli.Command {
	var opts triplesOptions
	return &cli.Command{
		Name: "triples", Usage: "write (abstract, headings, lay summary) training rows", ArgsUsage: "[PATH...]",
		Description: "Writes a row for each article in the store, or in PATHs, that has an abstract and a lay summary.\n" +
			"PATHs may hold MeSH and PubMed files too, and are not stored. With splits, -o FOLDER/ gets a file\n" +
			"for each split; otherwise each row names its split.\n\n" + examples(
			"laygraph triples testdata/sample",
			"laygraph triples --headings pubmed --split 90/5/5 --format parquet -o data/",
			"laygraph triples desc2026.gz elife-article-xml/ --split-date 2024-06-30 -o triples.csv"),
		Flags: slices.Concat([]cli.Flag{
			e.outputFlag(),
			&cli.StringFlag{Name: "format", Usage: "`FORMAT`: jsonl, parquet, csv or biolaysumm", DefaultText: "by -o's extension, else jsonl", Destination: &opts.format},
			&cli.StringFlag{Name: "headings", Value: triples.Auto, Destination: &opts.headings,
				Usage: "`SOURCE`: auto is PubMed's where it has them, else suggested; pubmed skips the others; suggested"},
			&cli.BoolFlag{Name: "json", Hidden: true}, // JSON Lines is the default
			doiPrefixFlag(&opts.ingest),
		}, opts.filterFlags.flags(), opts.splitFlags.flags()),
		Action: func(c *cli.Context) error { return opts.run(e, c.Args().Slice()) },
	}
}

func (o *triplesOptions) check(e *env, paths []string) error {
	if extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(e.output), ".gz")); o.format == "" {
		o.format = cmp.Or(map[string]string{".csv": triples.CSV, ".parquet": triples.Parquet}[extension], triples.JSONLines)
	}
	if err := oneOf("format", &o.format, triples.JSONLines, triples.Parquet, triples.CSV, triples.BioLaySumm); err != nil {
		return err
	}
	switch {
	case o.format == triples.Parquet && e.output == "" && isTerminal(e.stdout):
		return usagef("Parquet is binary; name a file with -o")
	case o.ingest.DOIPrefix != "" && len(paths) == 0:
		return usagef("--doi-prefix applies to PATHs")
	}
	o.ingest.SkipBodies = o.format != triples.BioLaySumm
	return cmp.Or(o.filterFlags.check(), oneOf("headings", &o.headings, triples.Auto, triples.PubMed, triples.Suggested))
}

func (o *triplesOptions) run(e *env, paths []string) error {
	if err := o.check(e, paths); err != nil {
		return err
	}
	splitter, err := o.splitter(e)
	if err != nil {
		return err
	}
	c, err := e.corpus(paths, o.ingest)
	if err != nil {
		return err
	}
	filter, err := o.filter(e, c.vocabulary)
	if err != nil {
		return err
	}
	sink, err := o.newSink(e, splitter.Splits())
	if err != nil {
		return err
	}
	builder := triples.NewBuilder(c.vocabulary, triples.Options{Headings: o.headings, Filter: filter})
	if err := o.write(e, c, builder, splitter, sink); err != nil {
		return cmp.Or(sink.err(), err)
	}
	e.reportTriples(builder.Report, splitter, sink.counts)
	return c.faults
}

func (o *triplesOptions) write(e *env, c corpus, builder *triples.Builder, splitter *triples.Splitter, sink *tripleSink) error {
	bar, done := e.progress(false), int64(0)
	defer bar.end()
	if e.output == "" && isTerminal(e.stdout) {
		bar.end()
	}
	for t, err := range builder.Build(e.ctx, c.articles) {
		if err == nil && o.format == triples.BioLaySumm {
			t.Article.Sections, err = c.store.Sections(e.ctx, t.Article)
		}
		if err != nil {
			return err
		}
		if err := splitter.Assign(t); err != nil {
			return err
		}
		if err := sink.write(t); err != nil {
			return err
		}
		done++
		bar.set("Triples", done, 0)
	}
	return sink.commit()
}

func (e *env) reportTriples(r triples.Report, splitter *triples.Splitter, counts map[string]int) {
	wrote := "Wrote " + count(r.FromPubMed+r.Suggested, "triple")
	if sources := tally([]int{r.FromPubMed, r.Suggested}, "with PubMed's headings", "with suggested headings"); sources != "" {
		wrote += ": " + sources
	}
	e.note("%s", wrote)
	if splits := splitter.Splits(); len(splits) > 0 {
		for i, split := range splits {
			splits[i] = fmt.Sprintf("%s %d", split, counts[split])
		}
		e.note("Splits: %s", strings.Join(splits, ", "))
	}
	if skipped := r.NoAbstract + r.NoSummary + r.NotIndexed; skipped > 0 {
		e.note("Skipped %s: %s", count(skipped, "article"), tally([]int{r.NoAbstract, r.NoSummary, r.NotIndexed},
			"without an abstract", "without a lay summary", "without PubMed's headings"))
	}
	if r.NotIndexed > 0 {
		e.note("To get PubMed's headings for stored articles, run:\n  %s", e.commandLines("fetch pubmed"))
	}
	if r.UnknownHeadings > 0 {
		e.note("Kept %s from PubMed that this year of MeSH lacks, unfiltered", count(r.UnknownHeadings, "heading"))
	}
	if missing := splitter.Missing(); len(missing) > 0 {
		e.warn("found no triple for %s: %s", count(len(missing), "listed ID"), strings.Join(missing, " "))
	}
}
