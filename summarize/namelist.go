package summarize

import (
	"math"
	"slices"

	"github.com/laygraph/laygraph/bindings/llama"
)

// nameList follows one reply through a [Trie]. Every token that it allows
// leads to a name not yet listed, so a reply never reaches a dead end.
type nameList struct {
	trie    *Trie
	node    *trieNode
	left    int                // how many more names may start after this one
	spent   map[*trieNode]int  // how many of the names beneath a node are listed
	listed  map[*trieNode]bool // the nodes at which those names end
	choices []llama.Token      // nil until allowed has been called at this node
}

func (t *Trie) newList(limit int) *nameList {
	if limit < 1 {
		limit = math.MaxInt
	}
	return &nameList{
		trie:   t,
		node:   t.first,
		left:   min(limit, t.later.beneath) - 1,
		spent:  map[*trieNode]int{},
		listed: map[*trieNode]bool{},
	}
}

// afterSpace makes a new list open with a space, as it does after other text.
func (l *nameList) afterSpace() { l.node = l.trie.later }

// allowed returns the tokens that may come next, at least one.
func (l *nameList) allowed() []llama.Token {
	if l.choices != nil {
		return l.choices
	}
	l.choices = make([]llama.Token, 0, len(l.node.tokens))
	for i, child := range l.node.children {
		if l.open(child) {
			l.choices = append(l.choices, l.node.tokens[i])
		}
	}
	if l.node.name != noName && !l.listed[l.node] {
		if l.left > 0 && !l.open(l.node.child(l.trie.separator)) {
			l.choices = append(l.choices, l.trie.separator)
		}
		l.choices = append(l.choices, l.trie.ends...)
	}
	return l.choices
}

// open reports whether a name not yet listed lies at or beneath node.
func (l *nameList) open(node *trieNode) bool { return node != nil && l.spent[node] < node.beneath }

// continues reports whether token goes on with a name that has been begun.
func (l *nameList) continues(token llama.Token) bool {
	return l.node != l.trie.first && l.node != l.trie.later && l.open(l.node.child(token))
}

// forced returns the only way to go on, or noToken if the model has a choice.
func (l *nameList) forced() llama.Token {
	if allowed := l.allowed(); len(allowed) == 1 || slices.Equal(allowed, l.trie.ends) {
		return allowed[0]
	}
	return noToken
}

// advance takes an allowed token. A separator or an end token completes a name.
func (l *nameList) advance(token llama.Token) (name string, complete bool) {
	l.choices = nil
	if child := l.node.child(token); l.open(child) {
		l.node = child
		return "", false
	}
	index := l.node.name
	end := l.trie.later.walk(l.trie.laterPaths[index], func(n *trieNode) { l.spent[n]++ })
	l.listed[end] = true
	l.node = l.trie.later
	l.left--
	return l.trie.names[index], true
}
