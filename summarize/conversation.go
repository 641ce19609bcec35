package summarize

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/laygraph/laygraph/bindings/llama"
)

// conversation is a job in progress. It decides what its tokens are, and
// leaves decoding them to the scheduler.
type conversation struct {
	engine   *Engine
	job      Job
	messages []llama.Message
	tokens   []llama.Token // this turn's prompt, then the reply so far
	sampler  *tokenSampler
	result   Result
	done     bool

	// The turn in progress.
	turn     Turn
	reply    Reply
	list     *nameList // nil unless the turn is constrained
	pressure float32   // on the name being written
	text     strings.Builder
	partial  []byte // the start of a character that the next token completes
}

// newConversation returns a conversation that is already done if the job is
// at fault.
func (e *Engine) newConversation(job Job) *conversation {
	c := &conversation{engine: e, job: job, messages: slices.Clone(job.Messages), result: Result{Tag: job.Tag}}
	err := job.check()
	if err == nil {
		err = c.startTurn()
	}
	c.fail(err)
	c.sampler = newTokenSampler(job.Sampling, c.tokens)
	return c
}

// fail ends the job unless err is nil.
func (c *conversation) fail(err error) {
	if err != nil {
		c.result.Err, c.done = err, true
	}
}

func (c *conversation) startTurn() (err error) {
	if strings.TrimSpace(c.messages[len(c.messages)-1].Content) == "" {
		return errors.New("the user message is empty")
	}
	turns := c.job.Turns[len(c.result.Replies):]
	if c.tokens, err = c.engine.prompt(c.messages, turns[0].Lead); err != nil {
		return err
	}
	if budget, size := replyBudget(turns), c.engine.ContextSize(); len(c.tokens)+budget > size {
		return fmt.Errorf("%w: the prompt has %d tokens and replies may take %d, but the context holds %d",
			llama.ErrTooLong, len(c.tokens), budget, size)
	}
	c.turn, c.reply, c.list = turns[0], Reply{PromptTokens: len(c.tokens)}, nil
	c.text.Reset()
	if names := c.turn.Names; names != nil {
		if names.model != c.engine.model {
			return errors.New("the trie was not built for this model")
		}
		c.list = names.newList(c.turn.MaxNames)
		if c.turn.Lead != "" {
			c.list.afterSpace()
		}
	}
	return nil
}

// choose picks the next token. Calls for different conversations may overlap.
func (c *conversation) choose(logits []float32) llama.Token {
	if c.list == nil {
		return c.sampler.pick(logits)
	}
	token := c.sampler.pickAmong(logits, c.list.allowed())
	if token != noToken && c.list.continues(token) {
		c.pressure = max(c.pressure, slices.Max(logits)-logits[token])
	}
	return token
}

// accept adds a chosen token to the reply, and any tokens that the list then
// leaves no choice about.
func (c *conversation) accept(token llama.Token) {
	if token == noToken {
		c.fail(errors.New("the model's output is not a number: its weights or its adapter may be damaged"))
		return
	}
	for token != noToken {
		ended := slices.Contains(c.engine.ends, token)
		if !ended && c.reply.Tokens == c.turn.MaxTokens {
			c.reply.Truncated = true
		} else if err := c.write(token, ended); err != nil {
			c.fail(err)
			return
		}
		if ended || c.reply.Truncated {
			c.fail(c.endTurn())
			return
		}
		if token = noToken; c.list != nil {
			token = c.list.forced()
		}
	}
}

func (c *conversation) write(token llama.Token, ended bool) error {
	if !ended {
		c.tokens = append(c.tokens, token)
		c.reply.Tokens++
	}
	if c.list != nil {
		if name, complete := c.list.advance(token); complete {
			c.writeName(name)
		}
		return nil
	}
	if ended {
		return nil
	}
	piece, err := c.engine.model.Piece(token)
	var whole string
	whole, c.partial = wholeCharacters(append(c.partial, piece...))
	c.emit(whole)
	return err
}

func (c *conversation) writeName(name string) {
	c.reply.Names, c.reply.Pressure, c.pressure = append(c.reply.Names, name), append(c.reply.Pressure, c.pressure), 0
	if len(c.reply.Names) > 1 {
		name = "; " + name
	}
	c.emit(name)
}

func (c *conversation) emit(text string) {
	c.text.WriteString(text)
	if c.job.Stream != nil && text != "" {
		c.job.Stream(len(c.result.Replies), text)
	}
}

// wholeCharacters splits off a character that b leaves unfinished. Bytes that
// can never be a character become U+FFFD, as does NUL, which no prompt may hold.
func wholeCharacters(b []byte) (whole string, rest []byte) {
	var text []rune
	for utf8.FullRune(b) {
		r, size := utf8.DecodeRune(b)
		if r == 0 {
			r = utf8.RuneError
		}
		text, b = append(text, r), b[size:]
	}
	return string(text), b
}

// endTurn drops an unfinished character or name.
func (c *conversation) endTurn() error {
	c.reply.Text, c.partial, c.pressure = c.text.String(), nil, 0
	c.result.Replies = append(c.result.Replies, c.reply)
	next := len(c.result.Replies)
	if c.done = next == len(c.job.Turns); c.done {
		return nil
	}
	kept, question, err := c.job.Turns[next].Ask(c.reply)
	if err == nil {
		c.messages = append(c.messages, llama.Message{Role: "assistant", Content: kept}, llama.Message{Role: "user", Content: question})
		err = c.startTurn()
	}
	if err != nil {
		return fmt.Errorf("turn %d: %w", next+1, err)
	}
	return nil
}
