package mesh_test

import (
	"context"
	"fmt"
	"log"

	"github.com/laygraph/laygraph/graph"
	"github.com/laygraph/laygraph/mesh"
)

// This is the worked example of Ming, Guo and Kilicoglu (2025).
func ExampleFilter_Explain() {
	vocabulary := sampleVocabulary() // mesh.Open(store)
	var set []*mesh.Heading
	for _, name := range []string{
		"Animals", "Behavior, Animal", "Cerebellum", "Conditioning, Eyelid", "Cues", "Extinction, Psychological",
		"Feedback", "Learning", "Male", "Movement", "Purkinje Cells", "Rabbits", "Time Factors",
	} {
		h, err := vocabulary.Lookup(context.Background(), name)
		if err != nil {
			log.Fatal(err)
		}
		set = append(set, h)
	}
	for _, verdict := range (mesh.Filter{}).Explain(set) {
		if verdict.Reason == mesh.Displaced {
			fmt.Println(verdict.Name, "gives way to", verdict.By.Name)
		}
	}
	// Output:
	// Animals gives way to Rabbits
	// Cerebellum gives way to Purkinje Cells
	// Learning gives way to Conditioning, Eyelid
}

func ExampleVocabulary_Ancestors() {
	ctx, vocabulary := context.Background(), sampleVocabulary()
	diabetes, err := vocabulary.Lookup(ctx, "type 2 diabetes")
	if err != nil {
		log.Fatal(err)
	}
	ancestors, err := vocabulary.Ancestors(ctx, diabetes)
	if err != nil {
		log.Fatal(err)
	}
	for _, h := range ancestors {
		fmt.Println(h.ID, h.Name)
	}
	// Output:
	// D003920 Diabetes Mellitus
	// D004700 Endocrine System Diseases
	// D044882 Glucose Metabolism Disorders
	// D008659 Metabolic Diseases
	// D009750 Nutritional and Metabolic Diseases
}

func ExampleTagger_Tag() {
	ctx := context.Background()
	tagger, err := mesh.NewTagger(ctx, sampleVocabulary())
	if err != nil {
		log.Fatal(err)
	}
	suggestions, err := tagger.Tag(ctx, &graph.Article{Abstract: "IL-6 makes cardiomyocytes divide.", Organisms: []string{"Zebrafish"}})
	fmt.Println(mesh.PubMedQuery(mesh.Headings(suggestions)), err)
	// Output: "Zebrafish"[MeSH Terms] AND "Interleukin-6"[MeSH Terms] AND "Myocytes, Cardiac"[MeSH Terms] <nil>
}
