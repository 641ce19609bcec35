package llama

import (
	"slices"
	"strings"
)

// Bits of llama_token_attr.
const (
	attrUnknown    = 1 << 0
	attrControl    = 1 << 3
	attrStripLeft  = 1 << 7
	attrStripRight = 1 << 8
)

// escape stands before text that only looks like a special token. The byte
// never occurs in UTF-8, so content cannot forge it.
const escape = "\xff"

const asciiSpace = " \t\n\v\f\r"

// special is a token that llama.cpp produces only when asked to parse them.
type special struct {
	text  string
	token Token
	attr  int32
}

// specials lists special tokens by their first byte, longest first.
type specials map[byte][]special

func (s specials) add(sp special) {
	if sp.text == "" {
		return
	}
	list := s[sp.text[0]]
	at, _ := slices.BinarySearchFunc(list, sp, func(a, b special) int { return len(b.text) - len(a.text) })
	s[sp.text[0]] = slices.Insert(list, at, sp)
}

// escaped marks every place in content where a special token starts, even one
// that only the text after content could complete.
func (s specials) escaped(content string) string {
	var b strings.Builder
	end := len(strings.TrimRight(content, asciiSpace)) // Some templates trim.
	for i := range len(content) {
		if slices.ContainsFunc(s[content[i]], func(sp special) bool {
			return strings.HasPrefix(content[i:], sp.text) || i < end && strings.HasPrefix(sp.text, content[i:end])
		}) {
			b.WriteString(escape)
		}
		b.WriteByte(content[i])
	}
	return b.String()
}

// cut splits text around its first special token that is not escaped, and
// drops the spaces that the token swallows.
func (s specials) cut(text string) (before string, found []Token, after string) {
	for i := range len(text) {
		list := s[text[i]]
		match := slices.IndexFunc(list, func(sp special) bool { return strings.HasPrefix(text[i:], sp.text) })
		if match < 0 || strings.HasSuffix(text[:i], escape) {
			continue
		}
		sp := list[match]
		before, after = text[:i], text[i+len(sp.text):]
		if sp.attr&attrStripLeft != 0 {
			before = strings.TrimRight(before, asciiSpace)
		}
		if sp.attr&attrStripRight != 0 {
			after = strings.TrimLeft(after, asciiSpace)
		}
		return before, []Token{sp.token}, after
	}
	return text, nil, ""
}
