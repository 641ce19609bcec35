package triples

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/laygraph/laygraph/internal/rows"
	"github.com/laygraph/laygraph/internal/text"
)

// Given is the MeSHSource of headings that came with a row which does not say where they are from.
const Given = "given"

// Fields name the text and its summary in a file of rows. An empty one is the first usual name that a row has.
type Fields struct {
	Source, Target string
	OrUsual        bool // a row without a named field may have a usual one
}

var (
	sourceFields = []string{"abstract", "source", "input", "inputs", "text", "findings", "question"}
	targetFields = []string{"summary", "reference", "target", "output", "impression"}
)

// Read yields the rows of a JSON Lines, CSV or TSV file: triples as this package
// writes them, summaries, or any pairs of input and target. A row with no id or
// idx goes by its number, from 1. Errors carry the line, and end the stream.
func Read(r io.Reader, fields Fields) iter.Seq2[*Triple, error] {
	sources, targets := sourceFields, targetFields
	if fields.Source != "" {
		sources = []string{fields.Source}
	}
	if fields.Target != "" {
		targets = []string{fields.Target}
	}
	if fields.OrUsual {
		sources, targets = slices.Concat(sources, sourceFields), slices.Concat(targets, targetFields)
	}
	return func(yield func(*Triple, error) bool) {
		file, err := rows.Open(r, sources...)
		if err != nil {
			yield(nil, err)
			return
		}
		n := 0
		for row, err := range file.Rows {
			var t *Triple
			if n++; err == nil {
				t, err = readRow(row, n, sources, targets, fields.Target != "")
			}
			if !yield(t, err) || err != nil {
				return
			}
		}
	}
}

// IsTable reports whether a file that starts with head has a header of usual names for a text and another field.
func IsTable(head []byte) bool {
	file, err := rows.Open(bytes.NewReader(head), sourceFields...)
	return err == nil && slices.ContainsFunc(append([]string{"id", "idx", "doi", "pmid", "title"}, targetFields...), file.HasColumn)
}

func readRow(row rows.Row, number int, sources, targets []string, needsTarget bool) (*Triple, error) {
	get := func(names ...string) string {
		s, _ := rows.First(row, names...)
		return s
	}
	t := &Triple{
		ID: cmp.Or(get("id"), get("idx"), get("doi"), fmt.Sprint(number)), DOI: strings.ToLower(get("doi")), PMID: get("pmid"), Title: get("title"),
		FirstAuthor: get("first_author"), Date: get("date"), License: get("license"), Lay: get("lay"), Split: strings.ToLower(get("split")),
	}
	if get("truncated") == "true" { // half a sentence is no example
		t.Lay = ""
	}
	var ok bool
	if t.Abstract, ok = rows.First(row, sources...); !ok {
		return nil, text.Errorf(row.Line(), "the row has no field %s", strings.Join(sources, " or "))
	}
	if t.Summary, ok = rows.First(row, targets...); !ok && needsTarget {
		return nil, text.Errorf(row.Line(), "the row has no field %s", targets[0])
	}
	if t.MeSH, _ = row.List("mesh"); len(t.MeSH) > 0 {
		t.MeSHSource = cmp.Or(get("mesh_source"), Given)
	}
	if t.MeSHIDs, _ = row.List("mesh_ids"); len(t.MeSHIDs) != len(t.MeSH) {
		t.MeSHIDs = make([]string, len(t.MeSH))
	}
	return t, nil
}
