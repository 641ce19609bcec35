package summarize

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/laygraph/laygraph/bindings/llama"
	"github.com/laygraph/laygraph/bindings/llama/llamatest"
	"github.com/laygraph/laygraph/graph"
	"github.com/laygraph/laygraph/ingest"
	"github.com/laygraph/laygraph/mesh"
	"github.com/laygraph/laygraph/summarize/recipe"
	"github.com/laygraph/laygraph/triples"
)

func valueOf[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// rowsOf summarizes texts in a context of 400 tokens.
func rowsOf(t *testing.T, opts Options, texts ...*triples.Triple) map[string]*Row {
	engine := valueOf(NewEngine(llamatest.Model(t), EngineOptions{ContextSize: 400, Parallel: 2}))
	defer engine.Close()
	rows := map[string]*Row{}
	for row, err := range valueOf(New(t.Context(), engine, opts)).Run(t.Context(), slices.Values(texts)) {
		rows[valueOf(row, err).ID] = row
	}
	return rows
}

func TestALongPromptLosesExamplesBeforeText(t *testing.T) {
	r := valueOf(recipe.Parse("short", `Summarize: {{.Source}}{{define "shots"}}2{{end}}{{define "max-tokens"}}3{{end}}`))
	words := func(word string, n int) string { return strings.Repeat(word+" ", n) }
	pool := []*triples.Triple{{ID: "far", Abstract: words("leaf", 100), Summary: "x"}, {ID: "near", Abstract: words("cell wall", 25), Summary: "y"}}
	rows := rowsOf(t, Options{Recipe: r, Examples: valueOf(recipe.NewExamples(t.Context(), pool, nil))},
		&triples.Triple{ID: "long", Abstract: words("cell", 250)}, &triples.Triple{ID: "longer", Abstract: words("cell", 1000)},
		&triples.Triple{ID: "huge", Abstract: words("cell", maxSource)}, &triples.Triple{ID: "blank", Abstract: " "}, &triples.Triple{ID: "bytes", Abstract: "\xff"})

	if row := rows["long"]; row.Cut != (Cut{Examples: 1}) || !slices.Equal(row.Examples, []string{"near"}) {
		t.Errorf("got %+v", row)
	}
	if row := rows["longer"]; row.Cut.Examples != 2 || row.Cut.Characters < 3000 || row.PromptTokens < 395 || len(row.Source) != 5000 {
		t.Errorf("got %+v with %d tokens", row.Cut, row.PromptTokens)
	}
	if !errors.Is(rows["huge"].Err, llama.ErrTooLong) || rows["blank"].Err == nil || rows["bytes"].Err == nil {
		t.Errorf("got %v, %v and %v", rows["huge"].Err, rows["blank"].Err, rows["bytes"].Err)
	}
}

func sampleVocabulary(t *testing.T) *mesh.Vocabulary {
	store := graph.NewMemory()
	valueOf(ingest.Import(t.Context(), store, ingest.Paths("../testdata/sample"), ingest.Options{}))
	return valueOf(mesh.Open(store))
}

func TestTwoTurnsFitAndNameRealHeadings(t *testing.T) {
	v := sampleVocabulary(t)
	r := valueOf(recipe.Parse("short", `{{.Source}} Keywords?{{define "headings-lead"}}Keywords:{{end}}{{define "follow-up"}}Sum up.{{end}}{{define "max-tokens"}}4{{end}}`))
	row := rowsOf(t, Options{Recipe: r, Vocabulary: v}, &triples.Triple{ID: "a", Abstract: strings.Repeat("Metformin acts on the liver. ", 100)})["a"]
	if row.Err != nil || len(row.MeSH) == 0 || row.Cut.Characters == 0 || row.Prediction == "" {
		t.Fatalf("got %+v", row)
	}
	for _, name := range row.MeSH {
		if h, err := v.Lookup(t.Context(), name); err != nil || h.Name != name {
			t.Errorf("%q is not a heading", name)
		}
	}
}

func TestHeadingsThatTheModelDidNotMeanAreDropped(t *testing.T) {
	v := sampleVocabulary(t)
	n, names := &namer{vocabulary: v, tagger: valueOf(mesh.NewTagger(t.Context(), v))}, []string{"Animals", "Mice", "Lead", "Liver"}
	for want, pressure := range map[string][]float32{"model Mice Lead Liver": {0, 1, 2, 0}, "model Mice": {0, 0, 5, 0}, "suggested Zebrafish": {3, 0, 0, 0}} {
		kept, source, err := n.headings(t.Context(), Reply{Names: names, Pressure: pressure}, &triples.Triple{Abstract: "In zebrafish."})
		if got := source + " " + strings.Join(kept, " "); got != want || err != nil {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	}
}
