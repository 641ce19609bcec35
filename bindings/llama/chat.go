package llama

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Message is one message of a conversation.
type Message struct {
	Role    string `json:"role"` // "system", "user" or "assistant"
	Content string `json:"content"`
}

// cMessage is llama_chat_message.
type cMessage struct{ role, content *byte }

// Prompt formats messages with the model's chat template, opens the
// assistant's reply, and returns the tokens.
//
// Special tokens come from the template alone: content that spells one stays
// plain text. Other content gets the tokens that llama.cpp's own programs give
// it. Content must suit [Model.Tokenize] and hold no NUL.
func (m *Model) Prompt(messages []Message) ([]Token, error) {
	text, err := m.render(messages)
	if err != nil {
		return nil, err
	}
	var tokens []Token
	if strings.Contains(text, escape) {
		tokens, err = m.tokenizeEscaped(text)
	} else {
		tokens, err = m.tokenize(text, false, true)
	}
	if err != nil {
		return nil, err
	}
	if start := m.vocab.start; len(tokens) == 0 || !slices.Contains(start, tokens[0]) {
		tokens = slices.Concat(start, tokens)
	}
	return tokens, nil
}

// render applies the template to the messages with their content escaped.
func (m *Model) render(messages []Message) (string, error) {
	if err := checkMessages(messages); err != nil {
		return "", err
	}
	if m.template == "" {
		return "", fmt.Errorf("%s has no chat template: use an instruction-tuned model, or name a template", m.path)
	}
	chat := make([]cMessage, len(messages))
	for i, message := range messages {
		chat[i] = cMessage{cString(message.Role), cString(m.vocab.specials.escaped(message.Content))}
	}
	size := m.lib.c.ApplyTemplate(m.template, chat, uint64(len(chat)), true, nil, 0)
	if size < 0 {
		return "", fmt.Errorf("llama.cpp does not know the chat template %.40q of %s: name a built-in one, such as chatml", m.template, m.path)
	}
	buf := make([]byte, size)
	m.lib.c.ApplyTemplate(m.template, chat, uint64(len(chat)), true, buf, size)
	return string(buf), nil
}

func checkMessages(messages []Message) error {
	if len(messages) == 0 {
		return errors.New("the conversation is empty")
	}
	total := 0
	for i, message := range messages {
		if !slices.Contains([]string{"system", "user", "assistant"}, message.Role) {
			return fmt.Errorf("message %d: unknown role %q", i+1, message.Role)
		}
		if err := checkText(message.Content); err != nil {
			return fmt.Errorf("message %d: %w", i+1, err)
		}
		if at := strings.IndexByte(message.Content, 0); at >= 0 {
			return fmt.Errorf("message %d: NUL at byte %d", i+1, at)
		}
		if total += len(message.Content); total > maxText {
			return fmt.Errorf("%w: the conversation has over %d bytes", ErrTooLong, maxText)
		}
	}
	return nil
}

// tokenizeEscaped splits at special tokens as llama.cpp would, except at the
// escaped ones.
func (m *Model) tokenizeEscaped(text string) ([]Token, error) {
	var tokens []Token
	for text != "" {
		before, found, after := m.vocab.specials.cut(text)
		plain, err := m.tokenize(strings.ReplaceAll(before, escape, ""), false, false)
		if err != nil {
			return nil, err
		}
		tokens, text = append(append(tokens, plain...), found...), after
	}
	return tokens, nil
}
