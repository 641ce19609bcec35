package llama

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Property tests draw the same cases every time, unless -rapid.seed is given.
func init() { _ = flag.Set("rapid.seed", "1") }

func someSpecials() specials {
	s := specials{}
	s.add(special{text: "<s>", token: 1})
	s.add(special{text: "<s>>", token: 2})
	s.add(special{text: "s<s", token: 3})
	s.add(special{text: "[end]", token: 4, attr: attrStripLeft | attrStripRight})
	return s
}

func TestCut(t *testing.T) {
	for _, c := range []struct {
		text, before string
		token        Token
		after        string
	}{
		{"a <s> b", "a ", 1, " b"},
		{"<s>>>", "", 2, ">"},
		{"a \n[end] b", "a", 4, "b"},
		{escape + "<s> <s>", escape + "<s> ", 1, ""},
	} {
		before, found, after := someSpecials().cut(c.text)
		if before != c.before || len(found) != 1 || found[0] != c.token || after != c.after {
			t.Errorf("cut(%q) = %q, %v, %q", c.text, before, found, after)
		}
	}
}

func TestEscapedContentStartsNoSpecialToken(t *testing.T) {
	s := someSpecials()
	fragments := rapid.SliceOf(rapid.SampledFrom([]string{"<", "s", ">", "<s>", "[end", "]", " ", "é"}))
	rapid.Check(t, func(t *rapid.T) {
		content, following := strings.Join(fragments.Draw(t, "content"), ""), strings.Join(fragments.Draw(t, "following"), "")
		escaped := s.escaped(content)
		if strings.ReplaceAll(escaped, escape, "") != content {
			t.Fatalf("%q does not hold the content", escaped)
		}
		trimmed := strings.TrimRight(escaped, " ")
		if before, _, _ := s.cut(trimmed + following); len(before) < len(trimmed) {
			t.Fatalf("a token starts after %q", before)
		}
	})
}
