package main

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/laygraph/laygraph/ingest"
	"github.com/laygraph/laygraph/internal/rows"
	"github.com/laygraph/laygraph/internal/text"
	"github.com/laygraph/laygraph/triples"
)

type splitFlags struct {
	shares, seed, date string
	lists              cli.StringSlice
}

func (f *splitFlags) flags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "split", Usage: "split by a stable hash into `SHARES` of train/validation/test, such as 90/5/5", Destination: &f.shares},
		&cli.StringFlag{Name: "split-seed", Usage: "with --split, shuffle by `TEXT`", Destination: &f.seed},
		&cli.StringSliceFlag{Name: "split-ids", Usage: "split by `[NAME=]FILE`: a table of id and split, or a list of IDs for the split NAME or test", Destination: &f.lists},
		&cli.StringFlag{Name: "split-date", Usage: "hold out the articles published after `YYYY-MM-DD`", Destination: &f.date},
	}
}

func (f *splitFlags) isSet() bool { return f.shares != "" || f.date != "" || len(f.lists.Value()) > 0 }

func (f *splitFlags) splitter(e *env) (s *triples.Splitter, err error) {
	s = &triples.Splitter{Seed: f.seed}
	if f.shares != "" {
		if s.Shares, err = parseShares(f.shares); err != nil {
			return nil, err
		}
	}
	if f.date != "" {
		if s.After, err = time.Parse(time.DateOnly, f.date); err != nil {
			return nil, usagef("--split-date is %q; want a day such as 2024-06-30", f.date)
		}
	}
	for _, list := range f.lists.Value() {
		split, path, named := strings.Cut(list, "=")
		if _, err := os.Stat(list); !named || err == nil {
			split, path = "", list
		}
		r, name, err := e.openText(path)
		if err != nil {
			return nil, err
		}
		if err := readSplitList(r, split, s); err != nil {
			return nil, text.InFile(name, err)
		}
	}
	return s, nil
}

// parseShares reads train/validation/test or train/test.
func parseShares(s string) (shares [3]float64, err error) {
	parts := strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune("/,:% ", r) })
	if len(parts) == 2 {
		parts = []string{parts[0], "0", parts[1]}
	}
	ok := len(parts) == 3
	for i := 0; ok && i < 3; i++ {
		shares[i], err = strconv.ParseFloat(parts[i], 64)
		ok = err == nil && shares[i] >= 0 && shares[i] < 1e15
	}
	if !ok || shares == [3]float64{} {
		return shares, usagef("--split is %q; want shares such as 90/5/5 or 80/20", s)
	}
	return shares, nil
}

// readSplitList reads a table or JSON Lines with a field id, doi or pmid, or else a bare list.
func readSplitList(r io.Reader, split string, s *triples.Splitter) error {
	data, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	listed := 0
	list := func(line int, id, own string) error {
		name := splitName(cmp.Or(split, own, triples.Test))
		if !validSplit.MatchString(name) {
			return text.Errorf(line, "%q cannot name a split", name)
		}
		if err := s.List(ingest.ArticleID(id), name); err != nil {
			return &text.Error{Line: line, Err: err}
		}
		listed++
		return nil
	}
	if err = readIDTable(data, list); errors.Is(err, rows.ErrNoColumn) {
		err = readIDLines(data, list)
	}
	if err == nil && listed == 0 {
		return errors.New("the file lists no IDs")
	}
	return err
}

var validSplit = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)

func splitName(s string) string {
	s = strings.ToLower(s)
	return cmp.Or(map[string]string{"val": triples.Validation, "valid": triples.Validation, "dev": triples.Validation, "training": triples.Train}[s], s)
}

func readIDTable(data []byte, list func(line int, id, split string) error) error {
	keys := []string{"id", "doi", "pmid"}
	file, err := rows.Open(bytes.NewReader(data), keys...)
	if err != nil {
		return err
	}
	for row, err := range file.Rows {
		if err != nil {
			return err
		}
		id, _ := rows.First(row, keys...)
		split, hasSplit := rows.First(row, "split", "set", "subset", "partition")
		if id == "" || hasSplit && split == "" {
			return text.Errorf(row.Line(), "the row lacks its ID or its split")
		}
		if err := list(row.Line(), id, split); err != nil {
			return err
		}
	}
	return nil
}

// idLine is an ID, which has a digit, and perhaps the name of its split.
var idLine = regexp.MustCompile(`^[\s"]*((?i:doi: |pmid:? )?[^\s"]*?\d[^\s"]*?)(?:[\s",;|]+([A-Za-z][\w-]*))?[\s",;|]*$`)

func readIDLines(data []byte, list func(line int, id, split string) error) error {
	started := false
	for line, err := range text.Lines(text.Decode(bytes.NewReader(data))) {
		if err != nil {
			return err
		}
		m := idLine.FindStringSubmatch(text.Space(line.Text))
		switch {
		case m != nil:
			started, err = true, list(line.Number, m[1], m[2])
		case started && strings.Trim(line.Text, " \t,;") != "" && line.Text[0] != '#':
			err = text.Errorf(line.Number, "want one ID, and perhaps its split; found %.60q", line.Text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
