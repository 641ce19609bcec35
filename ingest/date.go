package ingest

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// isoDate returns as much of year-month-day as is known. The month is a number or an English name.
func isoDate(year, month, day string) string {
	if y, err := strconv.Atoi(year); err != nil || y < 1000 || y > 9999 {
		return ""
	}
	m, _ := strconv.Atoi(month)
	if named, err := time.Parse("Jan", month[:min(3, len(month))]); err == nil {
		m = int(named.Month())
	}
	switch d, _ := strconv.Atoi(day); {
	case m < 1 || m > 12:
		return year
	case d < 1 || d > 31:
		return fmt.Sprintf("%s-%02d", year, m)
	default:
		return fmt.Sprintf("%s-%02d-%02d", year, m, d)
	}
}

// freeDate reads MEDLINE's dates, such as "2017 Apr 19", "1998 Dec-1999 Jan" and "Spring 2001", from the first year on.
func freeDate(s string) string {
	words := append(strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "", "")
	for i, word := range words[:len(words)-2] {
		if date := isoDate(word, words[i+1], words[i+2]); date != "" {
			return date
		}
	}
	return ""
}
