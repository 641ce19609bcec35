package summarize

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/laygraph/laygraph/bindings/llama"
	"github.com/laygraph/laygraph/bindings/llama/llamatest"
)

func TestTrieAllowsTheTokenizersOwnSpelling(t *testing.T) {
	model := llamatest.Model(t)
	list := orPanic(NewTrie(t.Context(), model, testHeadings)).newList(0)
	var got []string
	for _, token := range append(orPanic(model.Tokenize(strings.Join(testHeadings, "; "))), model.EndTokens()[0]) {
		if !slices.Contains(list.allowed(), token) {
			t.Fatalf("%q is not allowed after %q", orPanic(model.Piece(token)), got)
		}
		if name, complete := list.advance(token); complete {
			got = append(got, name)
		}
	}
	if !slices.Equal(got, testHeadings) {
		t.Errorf("got %q", got)
	}
}

// SentencePiece puts a space before whatever it is given.
func TestTrieIgnoresAnAddedSpace(t *testing.T) {
	spacing := func(text string) ([]llama.Token, error) { return byteTokens(" " + text) }
	trie := orPanic(buildTrie(t.Context(), spacing, byteEnds, []string{"Mice"}))
	if want := orPanic(byteTokens(" Mice")); trie.separator != ';' || trie.first.tokens[0] != 'M' || !slices.Equal(trie.laterPaths[0], want) {
		t.Errorf("separator %q, first %q, later %q", trie.separator, trie.first.tokens, trie.laterPaths)
	}
}

func TestTrieRefusesBadNames(t *testing.T) {
	for cause, names := range map[string][]string{"no names": nil, `" " is blank`: {"Mice", " "}, `"Mice; Rats"`: {"Mice; Rats"}} {
		if _, err := buildTrie(t.Context(), byteTokens, byteEnds, names); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", names, err, cause)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := buildTrie(ctx, byteTokens, byteEnds, testHeadings); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}
