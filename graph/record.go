package graph

import (
	"encoding/binary"
	"slices"

	"github.com/cayleygraph/quad"
	"github.com/cespare/xxhash/v2"

	"github.com/laygraph/laygraph/internal/table"
)

// A record is the quads that one source gives one subject, in the order written.
// It is the unit that is stored, replaced and deleted:
//
//	key   = subject[0] field(subject[1:]) label
//	value = uvarint(rank) uvarint(count) (field(predicate) field(object))*
//
// Keys therefore sort by namespace, then length, which puts numbers in order.
// A record replaces one of the same or a lower rank. One without quads is a deletion.
type record struct {
	rank, count uint64
	pairs       string
}

func parseRecord(value string) (r record) {
	r.rank, value = table.CutUvarint(value)
	r.count, r.pairs = table.CutUvarint(value)
	return r
}

// entities is 1 for an article or a concept, whose first quad is its type, and 0 for their parts.
func (r record) entities() int64 {
	if first, _ := table.CutField(r.pairs); node(first) == wellKnownNodes[PredType] {
		return 1
	}
	return 0
}

// next moves the record's first pair into l.
func (r *record) next(l *link) bool {
	if r.pairs == "" {
		return false
	}
	predicate, rest := table.CutField(r.pairs)
	object, rest := table.CutField(rest)
	l.predicate, l.object, r.pairs = node(predicate), node(object), rest
	return true
}

func higherRank(earlier, later string) string {
	if parseRecord(earlier).rank > parseRecord(later).rank {
		return earlier
	}
	return later
}

func appendKey(b []byte, subject, label node) []byte {
	return append(table.AppendField(append(b, subject[0]), string(subject[1:])), label...)
}

func recordKey(subject, label node) string {
	var b [64]byte
	return string(appendKey(b[:0], subject, label))
}

func parseKey(key string) link {
	subject, label := table.CutField(key[1:])
	return link{subject: node(key[:1] + subject), label: node(label)}
}

// A recordWriter packs records and hands them to a sorter. It keeps the first error.
type recordWriter struct {
	sorter            *table.Sorter
	key, pairs, value []byte
	seen              pairSet
	err               error
}

// text adds a string, unless it is empty.
func (w *recordWriter) text(predicate quad.IRI, s string) {
	if s != "" {
		w.add(iriNode(predicate), tagString, s)
	}
}

func (w *recordWriter) iri(predicate, object quad.IRI) { w.pair(iriNode(predicate), iriNode(object)) }

func (w *recordWriter) pair(predicate, object node) { w.add(predicate, object[0], string(object[1:])) }

func (w *recordWriter) add(predicate node, tag byte, object string) {
	start := len(w.pairs)
	w.pairs = binary.AppendUvarint(table.AppendField(w.pairs, string(predicate)), uint64(1+len(object)))
	w.pairs = append(append(w.pairs, tag), object...)
	if !w.seen.add(xxhash.Sum64(w.pairs[start:])) {
		w.pairs = w.pairs[:start]
	}
}

// end writes what was added since the last call as one record.
func (w *recordWriter) end(subject, label node, rank uint64) {
	w.key = appendKey(w.key[:0], subject, label)
	w.value = binary.AppendUvarint(binary.AppendUvarint(w.value[:0], rank), uint64(len(w.seen.few)+len(w.seen.many)))
	w.value = append(w.value, w.pairs...)
	w.pairs, w.seen = w.pairs[:0], pairSet{few: w.seen.few[:0]}
	if w.err == nil {
		w.err = w.sorter.Add(w.key, w.value)
	}
}

// A pairSet keeps a record free of repeated quads. Nearly all records are too small for a map to pay.
type pairSet struct {
	few  []uint64
	many map[uint64]bool
}

func (s *pairSet) add(hash uint64) (isNew bool) {
	switch {
	case slices.Contains(s.few, hash) || s.many[hash]:
		return false
	case len(s.few) < 64:
		s.few = append(s.few, hash)
	case s.many == nil:
		s.many = map[uint64]bool{hash: true}
	default:
		s.many[hash] = true
	}
	return true
}
