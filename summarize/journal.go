package summarize

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/gofrs/flock"

	"github.com/laygraph/laygraph/internal/jsonrows"
	"github.com/laygraph/laygraph/internal/text"
)

// A Journal is a JSON Lines file that takes rows as they finish, so that a
// killed run loses only those in progress. One process at a time can have it open.
type Journal struct {
	file *os.File
	lock *flock.Flock
}

// OpenJournal opens or creates a journal, and returns the rows in it. It drops a last row that a kill cut short.
func OpenJournal(path string) (*Journal, []*Row, error) {
	lock := flock.New(path, flock.SetPermissions(0o666))
	if ok, err := lock.TryLock(); !ok {
		return nil, nil, cmp.Or(err, fmt.Errorf("%s is being written by another run", path))
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND, 0)
	if err != nil {
		return nil, nil, errors.Join(err, lock.Close())
	}
	j := &Journal{file, lock}
	rows, err := j.recover()
	if err != nil {
		return nil, nil, errors.Join(text.InFile(path, err), j.Close())
	}
	return j, rows, nil
}

func (j *Journal) recover() ([]*Row, error) {
	data, err := io.ReadAll(j.file)
	if err != nil {
		return nil, err
	}
	data = data[:bytes.LastIndexByte(data, '\n')+1]
	rows, err := ReadRows(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return rows, j.file.Truncate(int64(len(data)))
}

// Add appends a row, in one write.
func (j *Journal) Add(row *Row) error { return json.NewEncoder(j.file).Encode(row) }

// Close releases the journal, and removes it if it holds nothing.
func (j *Journal) Close() error {
	if info, err := j.file.Stat(); err == nil && info.Size() == 0 {
		_ = os.Remove(j.file.Name())
	}
	return errors.Join(j.file.Close(), j.lock.Close())
}

// Clear empties the journal, once its rows are safe elsewhere.
func (j *Journal) Clear() error { return j.file.Truncate(0) }

// ReadRows reads summaries from JSON Lines. An error carries its line.
func ReadRows(r io.Reader) (rows []*Row, err error) {
	for line, err := range jsonrows.Objects(r) {
		if err != nil {
			return nil, err
		}
		row := &Row{}
		if err := json.Unmarshal([]byte(line.Text), row); err != nil {
			return nil, &text.Error{Line: line.Number, Err: err}
		}
		rows = append(rows, row)
	}
	return rows, nil
}
