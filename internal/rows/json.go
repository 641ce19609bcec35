package rows

import (
	"io"
	"iter"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/laygraph/laygraph/internal/jsonrows"
	"github.com/laygraph/laygraph/internal/text"
)

func jsonRows(r io.Reader) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for line, err := range jsonrows.Objects(r) {
			if !yield(jsonRow{line}, err) {
				return
			}
		}
	}
}

type jsonRow struct{ line text.Line }

func (r jsonRow) Line() int { return r.line.Number }

// field prefers the very name to one in another case.
func (r jsonRow) field(name string) (found gjson.Result) {
	gjson.Parse(r.line.Text).ForEach(func(key, value gjson.Result) bool {
		if key.Str == name || !found.Exists() && strings.EqualFold(key.Str, name) {
			found = value
		}
		return key.Str != name
	})
	return found
}

func (r jsonRow) Text(field string) (string, bool) {
	v := r.field(field)
	if v.IsArray() {
		return strings.Join(jsonrows.List(v), " "), true
	}
	return v.String(), v.Exists()
}

func (r jsonRow) List(field string) ([]string, bool) {
	v := r.field(field)
	return jsonrows.List(v), v.Exists()
}

// With keeps every other byte of a row that stands on one line.
func (r jsonRow) With(field string, value any) string {
	row, old := r.line.Text, r.field(field)
	if items, ok := value.([]string); ok && old.Type == gjson.String {
		value = strings.Join(items, "; ")
	}
	if old.Exists() {
		row = row[:old.Index] + encode(value) + row[old.Index+len(old.Raw):]
	} else if row = strings.TrimSpace(row[:len(row)-1]); row == "{" {
		row += encode(field) + ":" + encode(value) + "}"
	} else {
		row += "," + encode(field) + ":" + encode(value) + "}"
	}
	if strings.ContainsAny(row, "\r\n") {
		row = gjson.Get(row, "@ugly").Raw
	}
	return row + "\n"
}

func encode(value any) string { return strings.TrimSuffix(jsonrows.Line(value), "\n") }
