package main

import (
	"cmp"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/laygraph/laygraph/graph"
	"github.com/laygraph/laygraph/ingest"
	"github.com/laygraph/laygraph/internal/parallel"
	"github.com/laygraph/laygraph/mesh"
)

type tagOptions struct {
	text   string
	filter bool
}

func tagCommand(e *env) *cli.Command {
	var opts tagOptions
	return &cli.Command{
		Name: "tag", Usage: "suggest headings for articles", ArgsUsage: "[PATH...]",
		Description: "Prints the ID and headings of each article in PATHs, or in the store. Headings come from the\n" +
			"terms in the title, abstract and keywords, and from eLife's organism keywords.\n\n" + examples(
			"laygraph mesh tag --json elife-00003-v1.xml",
			"laygraph mesh tag --text 'Metformin lowers blood glucose in mice.'"),
		Flags: e.printFlags(
			&cli.StringFlag{Name: "text", Usage: "tag `TEXT` instead of articles", Destination: &opts.text},
			boolFlag("filter", "keep only the most specific headings", &opts.filter)),
		Action: func(c *cli.Context) error {
			if opts.text != "" && c.Args().Present() {
				return usagef("give PATHs or --text, not both")
			}
			if c.IsSet("text") && strings.TrimSpace(opts.text) == "" {
				return usagef("--text is empty")
			}
			corpus, err := opts.corpus(e, c.Args().Slice())
			if err != nil {
				return err
			}
			return cmp.Or(e.print(func(out *output) error { return opts.run(e, corpus, out) }), corpus.faults)
		},
	}
}

func (o tagOptions) corpus(e *env, paths []string) (corpus, error) {
	if o.text == "" {
		c, err := e.corpus(e.inputs(paths), ingest.Options{SkipBodies: true})
		if err == nil {
			err = c.check(e, true)
		}
		return c, err
	}
	v, err := e.vocabulary()
	one := func(yield func(*graph.Article, error) bool) { yield(&graph.Article{ID: "text", Abstract: o.text}, nil) }
	return corpus{vocabulary: v, articles: one}, err
}

type tagRow struct {
	ID       string   `json:"id"`
	PMID     string   `json:"pmid"`
	MeSH     []string `json:"mesh"`
	MeSHIDs  []string `json:"mesh_ids"`
	Evidence []string `json:"evidence"`
}

func (o tagOptions) run(e *env, c corpus, out *output) error {
	tagger, err := mesh.NewTagger(e.ctx, c.vocabulary)
	if err != nil {
		return err
	}
	for row, err := range parallel.MapBatched(c.articles, func(a *graph.Article) (tagRow, error) {
		suggestions, err := tagger.Tag(e.ctx, a)
		return o.row(a, suggestions), err
	}) {
		if err != nil {
			return err
		}
		out.row(e.json, row, row.ID, strings.Join(row.MeSH, "; "))
	}
	return nil
}

func (o tagOptions) row(a *graph.Article, suggestions []mesh.Suggestion) tagRow {
	row := tagRow{ID: a.ID, PMID: a.PMID, MeSH: []string{}, MeSHIDs: []string{}, Evidence: []string{}}
	filter := mesh.Filter{Rule: mesh.None}
	if o.filter {
		filter.Rule = mesh.Prefix
	}
	for i, v := range filter.Explain(mesh.Headings(suggestions)) {
		if v.Reason == mesh.Kept {
			row.MeSH, row.MeSHIDs = append(row.MeSH, v.Name), append(row.MeSHIDs, string(v.ID))
			row.Evidence = append(row.Evidence, suggestions[i].Evidence)
		}
	}
	return row
}
