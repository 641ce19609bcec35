package ingest

import (
	"iter"

	"github.com/beevik/etree"

	"github.com/laygraph/laygraph/internal/text"
)

// These follow a path of children, so that a cited paper's DOI or a related
// record's ID is never taken for the record's own. They accept a nil element.

// find returns the first element at path, or nil.
func find(e *etree.Element, path ...string) *etree.Element {
	if e == nil || len(path) == 0 {
		return e
	}
	for _, t := range e.Child {
		if c, ok := t.(*etree.Element); ok && c.Tag == path[0] {
			if found := find(c, path[1:]...); found != nil {
				return found
			}
		}
	}
	return nil
}

// children yields the children of e with the given tag.
func children(e *etree.Element, tag string) iter.Seq[*etree.Element] {
	return func(yield func(*etree.Element) bool) {
		if e == nil {
			return
		}
		for _, t := range e.Child {
			if c, ok := t.(*etree.Element); ok && c.Tag == tag && !yield(c) {
				return
			}
		}
	}
}

// value returns the text at path on one line, or "".
func value(e *etree.Element, path ...string) string {
	if e = find(e, path...); e == nil {
		return ""
	}
	if len(e.Child) == 1 {
		if data, ok := e.Child[0].(*etree.CharData); ok {
			return text.Space(data.Data)
		}
	}
	return text.Space(joinParagraphs(paragraphs(e)))
}

// attr returns an attribute under any namespace prefix, or "".
func attr(e *etree.Element, key string) string {
	if e != nil {
		for i := range e.Attr {
			if e.Attr[i].Key == key {
				return e.Attr[i].Value
			}
		}
	}
	return ""
}
