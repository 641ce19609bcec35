package summarize

import (
	"errors"
	"fmt"

	"github.com/laygraph/laygraph/bindings/llama"
)

// Job is a conversation for an [Engine] to continue. Its callbacks run on the
// goroutine that ranges over [Engine.Run], and hold up every job while they do.
type Job struct {
	Messages []llama.Message // the opening, which ends with a user message
	Turns    []Turn          // the replies to generate, at least one
	Sampling Sampling        // the zero value is greedy

	// Stream, if set, receives each reply as it grows, in pieces of whole
	// characters that add up to the reply's Text. Turns count from 0.
	Stream func(turn int, text string)
	// Tag is handed back in the Result, and is otherwise ignored.
	Tag any
}

// Turn describes one generated reply.
type Turn struct {
	MaxTokens int // must be positive

	// Lead, if set, is put in the model's mouth as the start of the reply. It
	// counts as prompt, and is not in the Reply. A lead such as "Headings:"
	// keeps a model that would begin with "The" from naming Thebaine.
	Lead string

	// Names, if set, makes the reply a list of one or more of its names,
	// separated by "; " and without repeats. MaxNames, if positive, limits
	// how many.
	Names    *Trie
	MaxNames int

	// Ask leads from the previous reply to this turn, so every turn but the
	// first needs it. It returns the previous reply as the conversation should
	// keep it, and the user message that follows. An error fails the job.
	Ask func(previous Reply) (kept, question string, err error)
}

// Reply is what the model wrote in one turn.
type Reply struct {
	Text  string   // untrimmed, and always UTF-8
	Names []string // in a constrained turn, the complete names, which Text joins
	// Pressure says, for each name, how hard the trie pushed the model once it had
	// begun it: the most by which a token's logit lay below the model's own choice.
	Pressure  []float32
	Truncated bool // the turn reached MaxTokens before the model ended it

	PromptTokens int // of the conversation before this reply
	CachedTokens int // how many of those were not decoded again
	Tokens       int // generated
}

// Result is the outcome of a [Job].
type Result struct {
	Tag     any
	Replies []Reply // one for each turn that finished, as the model wrote it
	// Err says why this job failed; other jobs go on. It wraps
	// [llama.ErrTooLong] when the conversation does not fit.
	Err error
}

func (j *Job) check() error {
	if len(j.Messages) == 0 || j.Messages[len(j.Messages)-1].Role != "user" {
		return errors.New("the conversation must end with a user message")
	}
	if len(j.Turns) == 0 {
		return errors.New("the job has no turn to generate")
	}
	for i, turn := range j.Turns {
		if turn.MaxTokens < 1 {
			return fmt.Errorf("turn %d: the token limit is %d, and must be positive", i+1, turn.MaxTokens)
		}
		if (turn.Ask == nil) != (i == 0) {
			return fmt.Errorf("turn %d: every turn but the first needs Ask", i+1)
		}
	}
	return j.Sampling.check()
}

// replyBudget returns the most tokens that the turns can generate.
func replyBudget(turns []Turn) int {
	const huge = 1 << 30 // Beyond any context, and safe to add up.
	budget := 0
	for _, turn := range turns {
		budget = min(budget+min(turn.MaxTokens, huge), huge)
	}
	return budget
}
