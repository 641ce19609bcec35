package text

import (
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func TestSpace(t *testing.T) {
	for in, want := range map[string]string{
		"  a \n\t b ": "a b", "10\u2009mM\u00a0salt": "10 mM salt", "f\u2061(x)": "f(x)", "co\u00adfactor": "cofactor", "\u00a0": "", "Ca²⁺": "Ca²⁺",
	} {
		if got := Space(in); got != want {
			t.Errorf("Space(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestList(t *testing.T) {
	want := []string{"Behavior, Animal", "Crohn's"}
	for _, in := range []string{
		"Behavior, Animal; Crohn's", " Behavior, Animal;;Crohn's; ", `['Behavior, Animal', "Crohn's"]`, "['Behavior, Animal'\n \"Crohn's\"]",
	} {
		if got := List(in); !slices.Equal(got, want) {
			t.Errorf("List(%q) = %q", in, got)
		}
	}
}

func TestLinesReadsEveryEndingInAnyPieces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOf(rapid.StringMatching(`[a-c ]{1,5}`)).Draw(t, "lines")
		ending := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "ending")
		var got []string
		for line, err := range Lines(Decode(iotest.OneByteReader(strings.NewReader("\ufeff" + strings.Join(want, ending))))) {
			if got = append(got, line.Text); err != nil || line.Number != len(got) {
				t.Fatal(line, err)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
