// Package wordfreq tells how common a word is in general English.
// The list, en.txt, carries its own credit and licence.
package wordfreq

import (
	_ "embed"
	"strings"
)

//go:embed en.txt
var english string

// Commonest returns the set of the n commonest words, in lower case. The list holds 30,000.
func Commonest(n int) map[string]bool {
	words := make(map[string]bool, n)
	for line := range strings.Lines(english) {
		if len(words) < n && line[0] != '#' {
			words[strings.TrimSpace(line)] = true
		}
	}
	return words
}
