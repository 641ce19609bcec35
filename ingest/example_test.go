package ingest_test

import (
	"context"
	"fmt"
	"log"

	"github.com/laygraph/laygraph/graph"
	"github.com/laygraph/laygraph/ingest"
)

func ExampleImport() {
	store := graph.NewMemory() // or graph.Open(folder)
	report, err := ingest.Import(context.Background(), store, ingest.Paths("../testdata/sample"), ingest.Options{})
	if err != nil {
		log.Fatal(err) // nothing was stored
	}
	for _, source := range store.Sources() {
		fmt.Println(source.Name, source.Records)
	}
	fmt.Println("broken files:", report.Err())
	// Output:
	// jats 4
	// mesh-descriptors 66
	// pubmed 1
	// broken files: <nil>
}

func ExampleRecords() {
	for record, err := range ingest.Records(context.Background(), ingest.Paths("../testdata/sample/sample-4-v1.xml"), ingest.Options{}) {
		if err != nil {
			log.Print(err) // and go on with the next
		} else if record.Article != nil {
			fmt.Println(record.Article.Abstract)
		}
	}
	// Output: Plates with more than 10³ colonies are hard to count.
}
