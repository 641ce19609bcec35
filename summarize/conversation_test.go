package summarize

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/laygraph/laygraph/bindings/llama"
	"github.com/laygraph/laygraph/bindings/llama/llamatest"
)

var testHeadings = []string{
	"Animals", "Mice", "Mice, Knockout", "Mice, Inbred C57BL", "Sleep", "Sleep, REM", "Liver", "Insulin",
	"Insulin-Secreting Cells", "1-Methyl-4-phenylpyridinium", "Poly(A)-Binding Proteins", "Sjögren's Syndrome",
}

func TestSecondTurnKeepsTheCache(t *testing.T) {
	model := llamatest.Model(t)
	trie := orPanic(NewTrie(t.Context(), model, testHeadings))
	const question = "Now explain the first topic."
	rewrite := func(previous Reply) string { return previous.Names[0] + "; Cells" }
	var jobs []Job
	for _, text := range []string{"Mice dream while they sleep.", "The liver responds to insulin.", "Dry eyes are a symptom."} {
		job := questionJob("List the topics of this text. "+text, 60)
		job.Turns[0].Names, job.Turns[0].MaxNames = trie, 3
		job.Turns = append(job.Turns, Turn{MaxTokens: 10, Ask: func(r Reply) (string, string, error) { return rewrite(r), question, nil }})
		jobs = append(jobs, job)
	}
	onBothCaches(t, func(t *testing.T, pooled bool) {
		for i, result := range runJobs(t, newTestEngine(t, model, 3, pooled), jobs...) {
			second, first := lastReply(t, result), result.Replies[0]
			wantNameList(t, first.Names, testHeadings, 3)
			if first.Text != strings.Join(first.Names, "; ") || first.Truncated || second.CachedTokens <= first.PromptTokens {
				t.Errorf("first turn %+v, second %+v", first, second)
			}
			whole := questionJob(question, 10)
			whole.Messages = slices.Concat(jobs[i].Messages, []llama.Message{{Role: "assistant", Content: rewrite(first)}}, whole.Messages)
			fresh := lastReply(t, runJobs(t, newTestEngine(t, model, 1, true), whole)[0])
			wantSameGreedy(t, model, whole.Messages, second.Text, fresh.Text)
		}
	})
}

func TestLeadOpensTheReply(t *testing.T) {
	model := llamatest.Model(t)
	job := questionJob("Name an organ.", 8)
	job.Turns[0].Lead, job.Turns[0].Names = "Organ:", orPanic(NewTrie(t.Context(), model, []string{"Liver"}))
	e := newTestEngine(t, model, 1, true)
	c := e.newConversation(job)
	c.accept(c.list.allowed()[0])
	want := slices.Concat(orPanic(model.Prompt(job.Messages)), orPanic(model.Tokenize("Organ: Liver")))
	reply := lastReply(t, c.result)
	if !slices.Equal(c.tokens, want) || reply.Text != "Liver" || orPanic(e.Room(job)) != 256-reply.PromptTokens-8 {
		t.Errorf("got %+v with tokens %v, want %v", reply, c.tokens, want)
	}
}

func TestForcedTokensNeedNoStep(t *testing.T) {
	model := llamatest.Model(t)
	const name = "1-Methyl-4-phenylpyridinium"
	job := questionJob("Name a toxin.", 50)
	job.Turns[0].Names = orPanic(NewTrie(t.Context(), model, []string{name}))
	c := newTestEngine(t, model, 1, true).newConversation(job)
	c.accept(c.list.allowed()[0])
	if !c.done || lastReply(t, c.result).Text != name {
		t.Errorf("after one token: %+v", c.result)
	}
}

func TestTokenLimitDropsAnUnfinishedName(t *testing.T) {
	model := llamatest.Model(t)
	job := questionJob("Name a toxin.", 3)
	job.Turns[0].Names = orPanic(NewTrie(t.Context(), model, []string{"1-Methyl-4-phenylpyridinium"}))
	if reply := lastReply(t, runJobs(t, newTestEngine(t, model, 1, true), job)[0]); !reply.Truncated || reply.Text != "" || reply.Tokens != 3 {
		t.Errorf("got %+v", reply)
	}
}

func TestStreamYieldsWholeCharacters(t *testing.T) {
	model := llamatest.Model(t)
	const text = "DNA 🧬 in 細胞"
	var pieces []string
	job := questionJob("Say something.", 50)
	job.Stream = func(_ int, piece string) { pieces = append(pieces, piece) }
	c := newTestEngine(t, model, 1, true).newConversation(job)
	tokens := orPanic(model.Tokenize(text))
	for _, token := range append(tokens, model.EndTokens()[0]) {
		c.accept(token)
	}
	if strings.Join(pieces, "") != text || len(pieces) >= len(tokens) || slices.ContainsFunc(pieces, func(p string) bool { return !utf8.ValidString(p) }) {
		t.Errorf("%d tokens were streamed as %q", len(tokens), pieces)
	}
	if reply := lastReply(t, c.result); reply.Text != text || reply.Truncated || reply.Tokens != len(tokens) {
		t.Errorf("got %+v", reply)
	}
}

func TestWholeCharactersHoweverSplit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := []byte(rapid.String().Draw(t, "text"))
		all = slices.Insert(all, rapid.IntRange(0, len(all)).Draw(t, "at"), rapid.SliceOfN(rapid.Byte(), 0, 3).Draw(t, "noise")...)
		all = append(all, "...."...)
		var got, whole string
		var rest []byte
		for piece := range slices.Chunk(all, rapid.IntRange(1, 5).Draw(t, "size")) {
			whole, rest = wholeCharacters(append(rest, piece...))
			got += whole
		}
		if want := strings.ReplaceAll(string([]rune(string(all))), "\x00", "\uFFFD"); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
