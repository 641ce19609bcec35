package summarize_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/laygraph/laygraph/bindings/llama"
	"github.com/laygraph/laygraph/summarize"
	"github.com/laygraph/laygraph/summarize/recipe"
	"github.com/laygraph/laygraph/triples"
)

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

// This needs llama.cpp and a model.
func Example() {
	ctx := context.Background()
	library := must(llama.Open(must(llama.Find(os.Getenv("LAYGRAPH_LLAMA_LIB"))), nil))
	model := must(library.LoadModel(ctx, os.Getenv("LAYGRAPH_MODEL"), llama.ModelOptions{}))
	defer model.Close()
	engine := must(summarize.NewEngine(model, summarize.EngineOptions{MaxJobs: 1}))
	defer engine.Close()

	summarizer := must(summarize.New(ctx, engine, summarize.Options{Recipe: must(recipe.Builtin("mesh"))}))
	texts := []*triples.Triple{{ID: "1", Abstract: "Macrophages drive cardiac regeneration in zebrafish.", MeSH: []string{"Heart", "Regeneration"}}}
	for row, err := range summarizer.Run(ctx, slices.Values(texts)) {
		fmt.Println(must(row, err).Prediction, row.Err)
	}
}

func ExampleUnsupported() {
	fmt.Printf("%q\n", summarize.Unsupported("In 2015, a team in Paris treated 12 mice.", "We treated twelve mice."))
	// Output: ["2015" "Paris"]
}
