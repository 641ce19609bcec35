package jsonrows

import (
	"encoding/json"
	"io"
	"strings"
)

// NewEncoder returns an encoder that leaves <, > and & as they are, since people read the rows.
func NewEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// Line returns v as one line of JSON. v must be a value that JSON can hold.
func Line(v any) string {
	var b strings.Builder
	_ = NewEncoder(&b).Encode(v)
	return b.String()
}
