package summarize

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAJournalCutAnywhereKeepsItsWholeRows(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.partial")
	add := func(ids ...string) (before int) {
		j, rows, err := OpenJournal(path)
		if err != nil {
			t.Fatal(err)
		}
		if _, _, err := OpenJournal(path); err == nil {
			t.Fatal("two runs opened one journal")
		}
		for _, id := range ids {
			err = errors.Join(err, j.Add(&Row{ID: id, Prediction: "é\n"}))
		}
		if err = errors.Join(err, j.Close()); err != nil {
			t.Fatal(err)
		}
		return len(rows)
	}
	add("a", "b")
	whole, _ := os.ReadFile(path)
	for size := range len(whole) + 1 {
		if err := os.WriteFile(path, whole[:size], 0o666); err != nil {
			t.Fatal(err)
		}
		if want := size / (len(whole) / 2); add("c") != want || add() != want+1 {
			t.Fatalf("a cut at %d lost rows", size)
		}
	}
}
