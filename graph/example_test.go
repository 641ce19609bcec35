package graph_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cayleygraph/cayley/query/path"

	"github.com/laygraph/laygraph/graph"
	"github.com/laygraph/laygraph/ingest"
)

func sampleStore() *graph.Store {
	store := graph.NewMemory() // or graph.Open(folder)
	if _, err := ingest.Import(context.Background(), store, ingest.Paths("../testdata/sample"), ingest.Options{}); err != nil {
		log.Fatal(err)
	}
	return store
}

func ExampleReader_Articles() {
	for a, err := range sampleStore().Articles(context.Background()) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(a.ID, a.Sources, len(a.Headings))
	}
	// Output:
	// 10.5555/sample.1 [jats pubmed] 13
	// 10.5555/sample.2 [jats] 0
	// 10.5555/sample.3 [jats] 0
	// 10.5555/sample.4 [jats] 0
}

// Ancestors are reached through tree numbers, and never from parent to parent.
func ExampleStore_Handle() {
	handle := sampleStore().Handle()
	names, err := path.StartPath(handle, graph.ID("D008687").IRI()).
		Out(graph.PredTreeNumber).
		FollowRecursive(graph.PredParentTreeNumber, -1, nil).
		In(graph.PredTreeNumber).
		Out(graph.PredLabel).
		Iterate(context.Background()).AllValues(handle)
	fmt.Println(names, err)
	// Output: ["Biguanides" "Guanidines" "Amidines" "Organic Chemicals"] <nil>
}
