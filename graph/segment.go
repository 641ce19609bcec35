package graph

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/cayleygraph/quad"
	"github.com/cespare/xxhash/v2"

	"github.com/laygraph/laygraph/internal/table"
)

// A segment is an immutable table (see internal/table) of records, followed by
// two indexes that are made from them:
//
//	0xfd direction hash(node)                       = uvarint(quads) field(first key) last key
//	0xfe hash(object)[:5] hash(predicate)[:2] key   = nothing
//
// The first gives the span of the records that use a predicate or label, the
// second the records that hold an object. hash is 64-bit xxHash, big-endian; a
// string object is hashed in lower case, so that names can be found in any case.
// Every hit is confirmed against its record.
type segment struct {
	File string `json:"file"`
	Size int64  `json:"size"`
}

const (
	spanIndex   = "\xfd"
	objectIndex = "\xfe"
	objectWidth = 1 + 5
	indexWidth  = objectWidth + 2

	maxFolded = 512 // longer strings are not names, and are hashed as they are
)

// appendObjectPrefix appends the start of the index keys of object, under predicate unless it is empty.
func appendObjectPrefix(b []byte, object, predicate node) []byte {
	start := len(b)
	b = binary.BigEndian.AppendUint64(append(b, objectIndex...), foldedHash(object))[:start+objectWidth]
	if predicate != "" {
		b = binary.BigEndian.AppendUint64(b, xxhash.Sum64String(string(predicate)))[:start+indexWidth]
	}
	return b
}

func foldedHash(n node) uint64 {
	if n[0] != tagString || len(n) > maxFolded {
		return xxhash.Sum64String(string(n))
	}
	var buffer [maxFolded]byte
	folded := buffer[:0]
	for _, r := range n {
		switch {
		case r >= utf8.RuneSelf:
			folded = utf8.AppendRune(folded, unicode.ToLower(r))
		case r >= 'A' && r <= 'Z':
			folded = append(folded, byte(r)+'a'-'A')
		default:
			folded = append(folded, byte(r))
		}
	}
	return xxhash.Sum64(folded)
}

// A span bounds the records of one segment that use a predicate or a label.
type span struct {
	quads       uint64
	first, last string
}

func spanKey(d quad.Direction, n node) string {
	return string(binary.BigEndian.AppendUint64([]byte{spanIndex[0], byte(d)}, xxhash.Sum64String(string(n))))
}

func (s span) encode() []byte {
	return append(table.AppendField(binary.AppendUvarint(nil, s.quads), s.first), s.last...)
}

func parseSpan(value string) (s span) {
	s.quads, value = table.CutUvarint(value)
	s.first, s.last = table.CutField(value)
	return s
}

func (s span) join(t span) span {
	if s.quads == 0 {
		return t
	}
	return span{s.quads + t.quads, min(s.first, t.first), max(s.last, t.last)}
}

// A summary describes the records that went into a segment.
type summary struct {
	records, entities, quads, size int64
	digest                         string
}

// writeSegment copies records to w and appends their indexes, which it sorts in index.
func writeSegment(ctx context.Context, w *table.Writer, records table.Cursor, index *table.Sorter) (summary, error) {
	var sum summary
	digest := xxhash.New()
	indexer := indexer{sorter: index, predicates: map[node]*span{}, labels: map[node]*span{}}
	for records.Next() {
		key, value := records.Entry()
		r := parseRecord(value)
		if err := cmp.Or(ctx.Err(), w.Add(key, value), indexer.add(key, r)); err != nil {
			return sum, err
		}
		_, _ = digest.WriteString(key)
		_, _ = digest.WriteString(value)
		sum.records++
		sum.entities += r.entities()
		sum.quads += int64(r.count)
		sum.size += int64(len(key) + len(value))
	}
	sum.digest = fmt.Sprintf("%016x", digest.Sum64())
	if err := cmp.Or(records.Err(), indexer.addSpans()); err != nil {
		return sum, err
	}
	entries := table.Distinct(index.Sorted(), table.Last)
	for entries.Next() {
		if err := cmp.Or(ctx.Err(), w.Add(entries.Entry())); err != nil {
			return sum, err
		}
	}
	return sum, entries.Err()
}

type indexer struct {
	sorter             *table.Sorter
	predicates, labels map[node]*span
	entry              []byte
}

func (x *indexer) add(key string, r record) error {
	l := parseKey(key)
	if l.label != "" && r.count > 0 {
		extend(x.labels, l.label, key, r.count)
	}
	for r.next(&l) {
		extend(x.predicates, l.predicate, key, 1)
		x.entry = append(appendObjectPrefix(x.entry[:0], l.object, l.predicate), key...)
		if err := x.sorter.Add(x.entry, nil); err != nil {
			return err
		}
	}
	return nil
}

func extend(spans map[node]*span, n node, key string, quads uint64) {
	s := spans[n]
	if s == nil {
		s = &span{first: key}
		spans[n] = s
	}
	s.quads, s.last = s.quads+quads, key
}

func (x *indexer) addSpans() error {
	for d, spans := range map[quad.Direction]map[node]*span{quad.Predicate: x.predicates, quad.Label: x.labels} {
		for n, s := range spans {
			if err := x.sorter.Add([]byte(spanKey(d, n)), s.encode()); err != nil {
				return err
			}
		}
	}
	return nil
}
