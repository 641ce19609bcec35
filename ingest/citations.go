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
		for { // out to the last pair of brackets that holds nothing else
			before, after := bytes.TrimRight(line[at:start], " \n"), bytes.TrimLeft(line[end:], " \n")
			if len(before) == 0 || len(after) == 0 || !brackets(before[len(before)-1], after[0]) {
				break
			}
			start, end = at+len(before)-1, len(line)-len(after)+1
		}
		before := bytes.TrimRight(line[at:start], " \t\r\n\u00a0")
		if end-start >= 2 && brackets(line[start], line[end-1]) && !leadsToCitation(before) {
			kept, at = append(kept, before...), end
		}
	}
	return append(kept, line[at:]...)
}

func brackets(left, right byte) bool {
	return left == '(' && right == ')' || left == '[' && right == ']'
}

// leadsToCitation reports whether text needs the citation that follows it, as "described in [3]" does.
func leadsToCitation(text []byte) bool {
	switch string(bytes.ToLower(text[bytes.LastIndexAny(text, " \n([")+1:])) {
	case "in", "by", "from", "of", "to", "see", "also", "e.g.", "e.g.,", "cf.", "ref.", "refs.":
		return true
	}
	return bytes.HasSuffix(text, []byte("(")) || bytes.HasSuffix(text, []byte("["))
}
