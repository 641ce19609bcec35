package main

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/laygraph/laygraph/triples"
)

// A tripleSink is one output for all rows, under the split "", or one for each split.
type tripleSink struct {
	outputs []*output
	writers map[string]triples.Writer
	counts  map[string]int
}

func (o *triplesOptions) newSink(e *env, splits []string, newWriter func(io.Writer) (triples.Writer, error)) (*tripleSink, error) {
	paths := map[string]string{"": e.output}
	info, err := os.Stat(e.output)
	isNewFolder := err != nil && len(splits) > 0 && filepath.Ext(e.output) == "" && e.output != "" && e.output != "-"
	if err == nil && info.IsDir() || strings.HasSuffix(e.output, "/") || isNewFolder {
		if err := os.MkdirAll(e.output, 0o777); err != nil {
			return nil, err
		}
		extension := ".jsonl"
		if o.format == triples.CSV || o.format == triples.Parquet {
			extension = "." + o.format
		}
		if clear(paths); len(splits) == 0 {
			paths[""] = filepath.Join(e.output, "triples"+extension)
		}
		for _, split := range splits {
			paths[split] = filepath.Join(e.output, split+extension)
		}
	}
	sink := &tripleSink{writers: map[string]triples.Writer{}, counts: map[string]int{}}
	for split, path := range paths {
		out, err := e.create(path)
		if err == nil {
			sink.outputs = append(sink.outputs, out)
			sink.writers[split], err = newWriter(out)
		}
		if err != nil {
			return nil, err
		}
	}
	return sink, nil
}

func (s *tripleSink) write(t *triples.Triple) error {
	s.counts[t.Split]++
	return cmp.Or(s.writers[t.Split], s.writers[""]).Write(t)
}

// err returns the failure of an output, which is the cause of whatever else then failed.
func (s *tripleSink) err() (err error) {
	for _, out := range s.outputs {
		err = cmp.Or(err, out.Flush())
	}
	return err
}

// commit names no file until all are written.
func (s *tripleSink) commit() (err error) {
	for _, w := range s.writers {
		err = cmp.Or(err, w.Close())
	}
	for i := 0; i < len(s.outputs) && cmp.Or(err, s.err()) == nil; i++ {
		err = s.outputs[i].commit()
	}
	return cmp.Or(err, s.err())
}
