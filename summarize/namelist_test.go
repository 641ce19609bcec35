package summarize

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/laygraph/laygraph/bindings/llama"
)

// byteTokens is a tokenizer with one token a byte, and byteEnds ends its replies.
func byteTokens(text string) (tokens []llama.Token, _ error) {
	for _, b := range []byte(text) {
		tokens = append(tokens, llama.Token(b))
	}
	return tokens, nil
}

var byteEnds = []llama.Token{256, 257}

func wantNameList(t rapid.TB, got, names []string, limit int) {
	t.Helper()
	unknown := slices.ContainsFunc(got, func(name string) bool { return !slices.Contains(names, name) })
	repeated := len(slices.Compact(slices.Sorted(slices.Values(got)))) < len(got)
	if len(got) == 0 || len(got) > limit || unknown || repeated {
		t.Errorf("%q is not a list of 1 to %d different names out of %q", got, limit, names)
	}
}

func TestEveryWalkSpellsAValidList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfN(rapid.StringMatching(`[ab][ab;]{0,3}`), 1, 12).Draw(t, "names")
		limit := rapid.IntRange(0, 6).Draw(t, "limit")
		list := orPanic(buildTrie(context.Background(), byteTokens, byteEnds, names)).newList(limit)
		var got []string
		var spelled []byte
		for {
			token := list.forced()
			if token == noToken {
				token = rapid.SampledFrom(list.allowed()).Draw(t, "token")
			}
			if name, complete := list.advance(token); complete {
				got = append(got, name)
			}
			if slices.Contains(byteEnds, token) {
				break
			}
			spelled = append(spelled, byte(token))
		}
		wantNameList(t, got, names, cmp.Or(limit, len(names)))
		if string(spelled) != strings.Join(got, "; ") {
			t.Fatalf("the tokens spell %q, and the names are %q", spelled, got)
		}
	})
}

func TestEveryValidListCanBeSpelled(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfNDistinct(rapid.StringMatching(`[ab][ab ]{0,3}`), 1, 12, rapid.ID).Draw(t, "names")
		wanted := rapid.Permutation(names).Draw(t, "order")[:rapid.IntRange(1, len(names)).Draw(t, "count")]
		list := orPanic(buildTrie(context.Background(), byteTokens, byteEnds, names)).newList(len(wanted))
		for i, token := range append(orPanic(byteTokens(strings.Join(wanted, "; "))), byteEnds[1]) {
			if !slices.Contains(list.allowed(), token) {
				t.Fatalf("token %d of %q is not allowed", i, wanted)
			}
			list.advance(token)
		}
	})
}
