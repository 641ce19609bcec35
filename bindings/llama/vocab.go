package llama

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Token is an index into a model's vocabulary.
type Token int32

const (
	// maxText bounds the time and memory of one call, which cannot be
	// interrupted. It is about two million tokens.
	maxText = 8 << 20
	// maxRun bounds a run of letters, digits, spaces or punctuation. Several
	// tokenizers match such a run with std::regex, which recurses once a
	// character until the stack overflows.
	maxRun = 4096
)

// vocabulary is what is read once from a llama_vocab.
type vocabulary struct {
	handle   uintptr
	size     int
	start    []Token // the token that opens a sequence, if the model wants one
	ends     []Token
	specials specials
}

func readVocabulary(c *api, handle uintptr) (vocabulary, error) {
	if c.VocabType(handle) == 0 {
		return vocabulary{}, errors.New("the model has no tokenizer")
	}
	v := vocabulary{handle: handle, size: int(c.VocabSize(handle)), specials: specials{}}
	if bos := c.VocabBOS(handle); bos >= 0 && c.VocabAddsBOS(handle) {
		v.start = []Token{bos}
	}
	for t := range Token(v.size) {
		if c.TokenEnds(handle, t) {
			v.ends = append(v.ends, t)
		}
		if attr := c.TokenAttr(handle, t); attr&(attrControl|attrUnknown) != 0 {
			v.specials.add(special{text: c.TokenText(handle, t), token: t, attr: attr})
		}
	}
	return v, nil
}

func (v *vocabulary) check(tokens ...Token) error {
	for _, t := range tokens {
		if t < 0 || int(t) >= v.size {
			return fmt.Errorf("token %d is outside the vocabulary of %d", t, v.size)
		}
	}
	return nil
}

// EndTokens returns the tokens with which the model ends a reply.
func (m *Model) EndTokens() []Token { return slices.Clone(m.vocab.ends) }

// Tokenize returns the tokens of plain text. It adds no special token and
// treats the spelling of one as ordinary characters. Text that is not UTF-8 is
// an error, as is text over 8 MiB or with an unbroken run of over 4,096
// letters, digits, spaces or punctuation marks.
func (m *Model) Tokenize(text string) ([]Token, error) {
	if err := checkText(text); err != nil {
		return nil, err
	}
	return m.tokenize(text, false, false)
}

// tokenize takes text that has passed checkText.
func (m *Model) tokenize(text string, addSpecial, parseSpecial bool) ([]Token, error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if m.handle == 0 {
		return nil, ErrClosed
	}
	return fill(len(text)/2+8, func(out []Token) int32 {
		return m.lib.c.Tokenize(m.vocab.handle, text, int32(len(text)), out, int32(len(out)), addSpecial, parseSpecial)
	}), nil
}

// Piece returns the bytes that t stands for, which may be part of a character.
// They are empty for a special token.
func (m *Model) Piece(t Token) ([]byte, error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if m.handle == 0 {
		return nil, ErrClosed
	}
	if err := m.vocab.check(t); err != nil {
		return nil, err
	}
	return fill(32, func(out []byte) int32 {
		return m.lib.c.TokenPiece(m.vocab.handle, t, out, int32(len(out)), 0, false)
	}), nil
}

// fill calls a function that returns the length it wrote, or minus the length
// it needs.
func fill[T any](guess int, write func(out []T) int32) []T {
	out := make([]T, guess)
	n := write(out)
	if n < 0 {
		out = make([]T, -n)
		n = write(out)
	}
	return out[:n]
}

func checkText(text string) error {
	if len(text) > maxText {
		return fmt.Errorf("%w: the text has %d bytes, and the limit is %d", ErrTooLong, len(text), maxText)
	}
	class, run := 0, 0
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], string(utf8.RuneError)) {
			return fmt.Errorf("invalid UTF-8 at byte %d", at)
		}
		if c := classOf(r); c != class {
			class, run = c, 0
		}
		if run++; run > maxRun {
			return fmt.Errorf("%w: the text has an unbroken run of over %d characters at byte %d", ErrTooLong, maxRun, at)
		}
	}
	return nil
}

func classOf(r rune) int {
	switch {
	case unicode.IsLetter(r), unicode.IsMark(r):
		return 1
	case unicode.IsNumber(r):
		return 2
	case unicode.IsSpace(r):
		return 3
	}
	return 0
}
