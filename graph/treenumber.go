package graph

import (
	"strings"

	"github.com/cayleygraph/quad"
)

// A TreeNumber is a place in the MeSH hierarchy, such as C19.246.300.
type TreeNumber string

// IRI returns the tree number's node.
func (t TreeNumber) IRI() quad.IRI { return quad.IRI(nsMeSH + t) }

// Parent returns the tree number one level up, or "" at the top of a tree.
func (t TreeNumber) Parent() TreeNumber { return t[:max(0, strings.LastIndexByte(string(t), '.'))] }

// Depth is 1 at the top of a tree, and one more for each level beneath.
func (t TreeNumber) Depth() int { return strings.Count(string(t), ".") + 1 }

// Above reports whether u lies beneath t, by whole segments.
func (t TreeNumber) Above(u TreeNumber) bool {
	return len(u) > len(t) && u[len(t)] == '.' && u[:len(t)] == t
}

// ParseTreeNumber accepts a letter in either case, two digits, and further
// dot-separated numbers. It restores the leading zeros that old NLM pages drop.
func ParseTreeNumber(s string) (TreeNumber, bool) {
	if len(s) < 3 || s[0]|0x20 < 'a' || s[0]|0x20 > 'z' {
		return "", false
	}
	var buffer [64]byte
	t := append(buffer[:0], s[0]&^0x20)
	for segment := range strings.SplitSeq(s[1:], ".") {
		if segment == "" || strings.ContainsFunc(segment, func(r rune) bool { return r < '0' || r > '9' }) ||
			len(t) == 1 && len(segment) != 2 || len(t) > maxTreeNumber {
			return "", false
		}
		if len(t) > 1 {
			t = append(t, ".00"[:max(1, 4-len(segment))]...)
		}
		t = append(t, segment...)
	}
	return TreeNumber(t), true
}

// maxTreeNumber is five times the length of MeSH's deepest.
const maxTreeNumber = 256
