package main

import (
	"cmp"
	"fmt"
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

// outputPaths returns the file of each split, or under "" the one output for all rows.
func (o *triplesOptions) outputPaths(output string, splits []string) (map[string]string, error) {
	info, err := os.Stat(output)
	isNewFolder := err != nil && len(splits) > 0 && filepath.Ext(output) == "" && output != "" && output != "-"
	if isFolder := err == nil && info.IsDir() || strings.HasSuffix(output, "/"); !isFolder && !isNewFolder {
		return map[string]string{"": output}, nil
	}
	extension := ".jsonl"
	if o.format == triples.CSV || o.format == triples.Parquet {
		extension = "." + o.format
	}
	paths := map[string]string{}
	if len(splits) == 0 {
		paths[""] = filepath.Join(output, "triples"+extension)
	}
	for _, split := range splits {
		paths[split] = filepath.Join(output, split+extension)
	}
	for _, split := range []string{triples.Validation, triples.Test, triples.Recent} {
		stale := filepath.Join(output, split+extension)
		if _, err := os.Stat(stale); err == nil && len(splits) > 0 && paths[split] == "" && o.only == "" {
			return nil, fmt.Errorf("%s is from another way of splitting, and would share articles with this one; delete it first", stale)
		}
	}
	return paths, os.MkdirAll(output, 0o777)
}

func (o *triplesOptions) newSink(e *env, splits []string, newWriter func(io.Writer) (triples.Writer, error)) (*tripleSink, error) {
	paths, err := o.outputPaths(e.output, splits)
	if err != nil {
		return nil, err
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
