package ingest_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/laygraph/laygraph/graph"
	"github.com/laygraph/laygraph/ingest"
	"github.com/laygraph/laygraph/internal/realdata"
)

func TestRealArticlesAreClean(t *testing.T) {
	dirt := regexp.MustCompile(`(?i)DOI: ?http|^elife digest|^author summary|</?(i|b|p|sup|sub|italic|bold|xref)>|&#?\w+;|trial registration:|editorial note:|  `)
	for file, want := range map[string][2]int{
		"elife/articles-2012-2016.tar.xz": {1655, 1276}, "jats/plos.tar.xz": {122, 28}, "elife/variety.tar.xz": {101, 48},
		"summaries/biolaysumm-2025-plos-10.jsonl": {10, 10},
	} {
		articles, _, faults := read(ingest.Paths(realdata.Path(t, file))...)
		summaries := 0
		for _, a := range articles {
			if a.LaySummary != "" && a.Abstract != "" {
				summaries++
			}
			for _, text := range []string{a.Title, a.Abstract, a.LaySummary} {
				if found := dirt.FindString(text); found != "" {
					t.Errorf("%s holds %q", a.DOI, found)
				}
			}
			if slices.ContainsFunc(a.Sections, func(s graph.Section) bool {
				return strings.Contains(s.Text, "Thank you for sending your work entitled")
			}) {
				t.Errorf("%s holds its decision letter", a.DOI)
			}
		}
		if got := [2]int{len(articles), summaries}; got != want || faults != "" {
			t.Errorf("%s gave %v articles and summaries, want %v; %s", file, got, want, faults)
		}
	}
}

func TestRealMeSHFilesOfEveryYear(t *testing.T) {
	_, concepts, faults := read(ingest.Paths(realdata.Path(t, "mesh/xml"))...)
	var broken []string
	for line := range strings.Lines(faults) {
		if !strings.Contains(line, ingest.ErrFormat.Error()) {
			broken = append(broken, line)
		}
	}
	if len(broken) != 1 || !strings.Contains(broken[0], "desc2015-TRUNCATED.xml:1001:1: the file is cut off") {
		t.Errorf("got faults %q", broken)
	}
	for _, c := range concepts {
		if c.Senses[0].Terms[0].Text != c.Name {
			t.Errorf("%s is named %q, but its preferred term is %q", c.ID, c.Name, c.Senses[0].Terms[0].Text)
		}
	}
}
