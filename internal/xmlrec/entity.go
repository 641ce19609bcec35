package xmlrec

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"strings"
	"unicode/utf8"
)

var errEncoding = errors.New("the text is not UTF-8, and the file declares no other encoding")

// unescape returns character data or an attribute value with its references replaced.
func unescape(raw []byte) (string, error) {
	if !utf8.Valid(raw) {
		return "", errEncoding
	}
	if bytes.IndexByte(raw, '&') < 0 {
		return string(raw), nil
	}
	var b strings.Builder
	b.Grow(len(raw))
	for {
		start := bytes.IndexByte(raw, '&')
		if start < 0 {
			b.Write(raw)
			return b.String(), nil
		}
		b.Write(raw[:start])
		raw = raw[start:]
		end := bytes.IndexByte(raw[:min(len(raw), 40)], ';') + 1
		if end == 0 || bytes.ContainsAny(raw[1:end], " &\n") {
			return "", errors.New(`"&" starts no entity; in text it is written "&amp;"`)
		}
		character, err := entity(string(raw[:end]))
		if err != nil {
			return "", err
		}
		b.WriteString(character)
		raw = raw[end:]
	}
}

func entity(reference string) (string, error) {
	// HTML also replaces a known prefix of an unknown name, which leaves the semicolon.
	if s := html.UnescapeString(reference); s == ";" || !strings.HasSuffix(s, ";") {
		return s, nil
	}
	if s, ok := isoGreek(reference[1 : len(reference)-1]); ok {
		return s, nil
	}
	return "", fmt.Errorf("unknown entity %s", reference)
}

// isoGreek knows the Greek letters of ISO 8879 that early JATS uses and HTML lacks.
func isoGreek(name string) (string, bool) {
	if name == "Thetas" || name == "thetas" {
		name = name[:1] + "hgr"
	}
	letter := 'α'
	for stem := range strings.FieldsSeq("a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh") {
		if name == stem+"gr" {
			return string(letter), true
		} else if strings.EqualFold(name, stem+"gr") {
			return strings.ToUpper(string(letter)), true
		}
		letter++
	}
	return "", false
}
