package jsonrows

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestObjects(t *testing.T) {
	for in, want := range map[string][]string{
		"{\"a\":\"}\\\"\"}\r\n\r\n{}":  {`1 {"a":"}\""}`, "3 {}"},
		"[\n {\"a\":\n[1]},\n {}\n]\n": {"2 {\"a\":\n[1]}", "4 {}"},
		"{\"a\":\"cut\n{}":             {"1: the JSON object breaks off", "2 {}"},
		"{\"a\":1,\n{}":                {"1: the JSON object breaks off", "2 {}"},
		"{a}\nnull\n{}":                {"1: the object is not valid JSON", "2: want a JSON object; found 'n'", "3 {}"},
		"[{},":                         {"1 {}", "1: the file is cut off"},
	} {
		var got []string
		for row, err := range Objects(strings.NewReader(in)) {
			if err != nil {
				got = append(got, err.Error())
			} else {
				got = append(got, fmt.Sprint(row.Number, " ", row.Text))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gave %q, want %q", in, got, want)
		}
	}
}

func FuzzObjects(f *testing.F) {
	f.Add(`[{"a":[1,{"b":"\\"}]},{}]`)
	f.Fuzz(func(t *testing.T, in string) {
		for row, err := range Objects(strings.NewReader(in)) {
			if err == nil && !json.Valid([]byte(row.Text)) {
				t.Errorf("%q is not JSON", row.Text)
			}
		}
	})
}
