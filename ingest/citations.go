package ingest

import (
	"bytes"

	"github.com/beevik/etree"
)

// onlyCitations reports whether a superscript is a list of reference numbers.
func onlyCitations(e *etree.Element) bool {
	cites := false
	for _, t := range e.Child {
		switch t := t.(type) {
		case *etree.Element:
			if cites = t.Tag == "xref"; !cites {
				return false
			}
		case *etree.CharData:
			if !separates([]byte(t.Data)) {
				return false
			}
		}
	}
	return cites
}

// separates reports whether b could stand between two citations.
func separates(b []byte) bool {
	b = bytes.Trim(b, " \t\r\n\u00a0,;-–—")
	return len(b) == 0 || string(b) == "and"
}

// dropCitations removes each run of citations that fills a pair of brackets, in place.
func dropCitations(line []byte, citations [][2]int) []byte {
	kept, at := line[:0], 0
	for i := 0; i < len(citations); i++ {
		start, end := citations[i][0], citations[i][1]
		for i+1 < len(citations) && citations[i+1][0] >= end && separates(line[end:citations[i+1][0]]) {
			i++
			end = citations[i][1]
		}
		if start < at {
			continue
		}
		if before := bytes.TrimRight(line[at:start], " \n"); len(before) > 0 {
			after := bytes.TrimLeft(line[end:], " \n")
			if len(after) > 0 && brackets(before[len(before)-1], after[0]) {
				start, end = at+len(before)-1, len(line)-len(after)+1
			}
		}
		if end-start >= 2 && brackets(line[start], line[end-1]) {
			kept, at = append(kept, bytes.TrimRight(line[at:start], " \t\r\n\u00a0")...), end
		}
	}
	return append(kept, line[at:]...)
}

func brackets(left, right byte) bool {
	return left == '(' && right == ')' || left == '[' && right == ']'
}
