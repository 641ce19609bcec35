package summarize

import (
	"slices"
	"strings"
	"testing"
)

func TestUnsupported(t *testing.T) {
	const source = "Group. In 1,200 mice, IL6 and CO₂ rose fourfold over 2.5 days in Ireland."
	for summary, want := range map[string][]string{
		"Researchers saw IL-6 and CO2 rise 4 times in 1200 Mice, in 2.5 days. Now Group et al. ask why.": {},
		"In 2015, 25 mice at the Example Institute in Ireland lacked TP53 for 2.5 days, as in 2015.":     {"2015", "25", "Example Institute", "TP53"},
		"Sample et al. found it. Others agree: Many do.":                                                 {"Sample"},
		"## What They Found\n1. **Main Result:** Levels rose.\n2. I saw it.":                             {},
	} {
		if got := Unsupported(summary, source); !slices.Equal(got, want) {
			t.Errorf("%q gave %q, want %q", summary, got, want)
		}
	}
}

func FuzzUnsupported(f *testing.F) {
	f.Add("In 2015, Example et al. saw 1,200 IL-6 cells.")
	f.Fuzz(func(t *testing.T, text string) {
		for _, fact := range Unsupported(text, "") {
			if !strings.Contains(text, fact) {
				t.Errorf("%q is not in the summary", fact)
			}
		}
	})
}
