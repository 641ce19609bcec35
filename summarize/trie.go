package summarize

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/laygraph/laygraph/bindings/llama"
)

// Trie holds a list of names as one model's tokens, to constrain a [Turn].
// Each name has the one spelling that the tokenizer gives it. A Trie never
// changes, so any number of jobs can share it.
type Trie struct {
	model     *llama.Model
	names     []string
	separator llama.Token
	ends      []llama.Token

	// A name is tokenized differently at the start of the reply and after "; ".
	first, later *trieNode
	laterPaths   [][]llama.Token // by name
}

type trieNode struct {
	tokens   []llama.Token // ascending
	children []*trieNode   // by index in tokens
	name     int           // the name that ends here, or noName
	beneath  int           // how many names end here or below
}

const noName = -1

// NewTrie tokenizes names for model, on all cores. Repeated names count once.
// A name that is blank, or holds the separator "; ", is an error.
func NewTrie(ctx context.Context, model *llama.Model, names []string) (*Trie, error) {
	t, err := buildTrie(ctx, model.Tokenize, model.EndTokens(), names)
	if err != nil {
		return nil, fmt.Errorf("build the trie of names: %w", err)
	}
	t.model = model
	return t, nil
}

type tokenizeFunc func(text string) ([]llama.Token, error)

func buildTrie(ctx context.Context, tokenize tokenizeFunc, ends []llama.Token, names []string) (*Trie, error) {
	if len(names) == 0 {
		return nil, errors.New("there are no names")
	}
	if i := slices.IndexFunc(names, func(n string) bool { return strings.TrimSpace(n) == "" || strings.Contains(n, "; ") }); i >= 0 {
		return nil, fmt.Errorf(`name %q is blank or holds "; "`, names[i])
	}
	separator, err := tokenizeAfter(ctx, tokenize, "a", "", []string{";"})
	if err != nil {
		return nil, err
	}
	if len(separator[0]) != 1 || len(ends) == 0 {
		return nil, errors.New(`the model has no token for ";", or none that ends a reply`)
	}
	t := &Trie{names: slices.Compact(slices.Sorted(slices.Values(names))), separator: separator[0][0], ends: ends}
	firstPaths, err := tokenizeAfter(ctx, tokenize, "\n", "", t.names)
	if err != nil {
		return nil, err
	}
	if t.laterPaths, err = tokenizeAfter(ctx, tokenize, ";", " ", t.names); err != nil {
		return nil, err
	}
	t.first, t.later = trieOf(firstPaths), trieOf(t.laterPaths)
	return t, nil
}

// tokenizeAfter tokenizes lead+text, for each text, as it reads after before.
// On its own, some tokenizers would put a space in front of it.
func tokenizeAfter(ctx context.Context, tokenize tokenizeFunc, before, lead string, texts []string) ([][]llama.Token, error) {
	skip, err := tokenize(before)
	if err != nil {
		return nil, err
	}
	paths, errs := make([][]llama.Token, len(texts)), make([]error, len(texts))
	onAllCores(len(texts), func(i int) {
		if ctx.Err() != nil {
			return
		}
		tokens, err := tokenize(before + lead + texts[i])
		if err == nil && len(tokens) > len(skip) && slices.Equal(tokens[:len(skip)], skip) {
			paths[i] = tokens[len(skip):]
		} else if paths[i], err = tokenize(lead + texts[i]); err != nil {
			errs[i] = fmt.Errorf("name %.60q: %w", texts[i], err)
		}
	})
	return paths, cmp.Or(context.Cause(ctx), cmp.Or(errs...))
}

// trieOf keeps the first of two names that have the same tokens.
func trieOf(paths [][]llama.Token) *trieNode {
	root := &trieNode{name: noName}
	for name, path := range paths {
		node := root
		for _, token := range path {
			i, found := slices.BinarySearch(node.tokens, token)
			if !found {
				node.tokens = slices.Insert(node.tokens, i, token)
				node.children = slices.Insert(node.children, i, &trieNode{name: noName})
			}
			node = node.children[i]
		}
		if node.name == noName {
			node.name = name
			root.walk(path, func(n *trieNode) { n.beneath++ })
		}
	}
	return root
}

func (n *trieNode) child(token llama.Token) *trieNode {
	if i, found := slices.BinarySearch(n.tokens, token); found {
		return n.children[i]
	}
	return nil
}

// walk visits n and the nodes along path, and returns the last.
func (n *trieNode) walk(path []llama.Token, visit func(*trieNode)) *trieNode {
	visit(n)
	for _, token := range path {
		n = n.child(token)
		visit(n)
	}
	return n
}
