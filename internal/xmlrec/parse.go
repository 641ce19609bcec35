package xmlrec

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/beevik/etree"
	"github.com/orisano/gosax"
)

// Parse calls record for each record of c, and fault for each record that is
// malformed or that record rejects; it then goes on with the next. An element
// is valid only during the call, though its strings may be kept, and it does
// not know its parent. Parse takes c's buffer back, and may run concurrently.
func (p *Pool) Parse(c Chunk, record func(*etree.Element) error, fault func(error)) {
	ps, ok := p.parsers.Get().(*parser)
	if !ok {
		ps = &parser{}
	}
	defer p.parsers.Put(ps)
	if buffer := c.data; cap(buffer) == chunkSize {
		defer p.buffers.Put(&buffer)
	}
	for inRoot := !c.first; ; inRoot = true {
		ps.chunk, ps.tokens, ps.start, ps.end = c, newTokenizer(c.data), 0, 0
		failedAt, err := ps.records(inRoot, record, fault)
		if err == nil {
			return
		}
		fault(c.errorAt(ps.start, err))
		next := c.schema.nextRecord(c.data, failedAt+1)
		if next < 0 {
			return
		}
		c.advance(next)
	}
}

// nextRecord returns the offset of the first start tag of a record from at on, or -1.
func (s *Schema) nextRecord(data []byte, at int) int {
	for ; at < len(data); at++ {
		if data[at] == '<' && s.records.child(startName(data[at:min(at+64, len(data))])) != nil {
			return at
		}
	}
	return -1
}

type parser struct {
	chunk      Chunk
	tokens     *gosax.Reader
	start, end int      // the current token's bounds in the chunk
	open       [][]byte // names of the open elements that are being skipped
	tree       arena
}

var errCutOff = errors.New("the file is cut off")

// next returns the next token. The end of the chunk is an error inside a token.
func (p *parser) next() (gosax.Event, error) {
	e, err := p.tokens.Event()
	p.start = p.end
	p.end += len(e.Bytes)
	if err == nil {
		return e, nil
	}
	if !errors.Is(err, io.EOF) {
		return e, errors.New(`malformed markup after "<!"`)
	}
	if p.chunk.last {
		return e, fmt.Errorf("%w inside a tag", errCutOff)
	}
	return e, errors.New("a tag is never closed")
}

// records reads the chunk to its end, or to a fault in the markup that began at failedAt.
func (p *parser) records(inRoot bool, record func(*etree.Element) error, fault func(error)) (failedAt int, err error) {
	schema := p.chunk.schema
	rejected := p.chunk // stays at the last rejected record, so that lines are counted once
	for {
		e, err := p.next()
		at := p.start
		if err != nil {
			return at, err
		}
		switch e.Type() {
		case gosax.EventEOF:
			if p.chunk.last && inRoot && schema.root != "" {
				return at, p.unclosed([]byte(schema.root))
			}
			return at, nil
		case gosax.EventText:
			if stray := bytes.TrimLeft(e.Bytes, " \t\r\n\ufeff"); len(stray) > 0 {
				p.start = p.end - len(stray)
				return at, errors.New("text stands outside any record")
			}
		case gosax.EventEnd:
			if !inRoot || !closes(e.Bytes, []byte(schema.root)) {
				return at, fmt.Errorf("%.60s closes nothing", e.Bytes)
			}
			inRoot = false
		case gosax.EventStart:
			if name := startName(e.Bytes); schema.root != "" && string(name) == schema.root {
				inRoot = !isEmptyTag(e.Bytes)
				continue
			}
			p.tree.reset()
			element, err := p.child(e.Bytes, schema.records, 0)
			if err != nil {
				return at, err
			}
			if element == nil {
				continue
			}
			if err := record(element); err != nil {
				rejected.advance(len(rejected.data) - (len(p.chunk.data) - at))
				fault(rejected.errorAt(0, err))
			}
		}
	}
}

// child reads the element that tag starts. It returns nil if parent does not select it.
func (p *parser) child(tag []byte, parent *selection, depth int) (*etree.Element, error) {
	name, selected := startName(tag), parent
	if len(parent.children) > 0 {
		if selected = parent.child(name); selected == nil || len(name) == 0 {
			return nil, p.skip(tag)
		}
	}
	if depth == MaxDepth {
		return nil, errTooDeep
	}
	element, err := p.tree.element(tag)
	if err != nil || isEmptyTag(tag) {
		return element, err
	}
	return element, p.content(element, name, selected, depth)
}

var (
	errTooDeep = fmt.Errorf("elements nest more than %d deep", MaxDepth)
	errNoName  = errors.New(`"<" starts no tag; in text it is written "&lt;"`)
)

func (p *parser) content(element *etree.Element, name []byte, selected *selection, depth int) error {
	mark := p.tree.mark()
	for {
		e, err := p.next()
		if err != nil {
			return err
		}
		switch e.Type() {
		case gosax.EventStart:
			var child *etree.Element
			if child, err = p.child(e.Bytes, selected, depth+1); child != nil && err == nil {
				err = p.tree.push(child)
			}
		case gosax.EventText, gosax.EventCData:
			if len(selected.children) == 0 {
				err = p.tree.pushText(e)
			}
		case gosax.EventEnd:
			if !closes(e.Bytes, name) {
				return mismatch(e.Bytes, name)
			}
			element.Child = p.tree.childrenSince(mark)
			return nil
		case gosax.EventEOF:
			return p.unclosed(name)
		}
		if err != nil {
			return err
		}
	}
}

// skip passes over the element that tag starts, checking that its tags balance.
// Most bytes of a file go through here.
func (p *parser) skip(tag []byte) error {
	open := p.open[:0]
	for {
		if tag != nil {
			name := startName(tag)
			if len(name) == 0 {
				return errNoName
			}
			if !isEmptyTag(tag) {
				open = append(open, name)
			}
			if tag = nil; len(open) > MaxDepth {
				return errTooDeep
			}
		}
		if len(open) == 0 {
			p.open = open
			return nil
		}
		e, err := p.next()
		if err != nil {
			return err
		}
		switch innermost := open[len(open)-1]; e.Type() {
		case gosax.EventStart:
			tag = e.Bytes
		case gosax.EventEnd:
			if !closes(e.Bytes, innermost) {
				return mismatch(e.Bytes, innermost)
			}
			open = open[:len(open)-1]
		case gosax.EventEOF:
			return p.unclosed(innermost)
		}
	}
}

func (p *parser) unclosed(name []byte) error {
	if p.chunk.last {
		return fmt.Errorf("%w inside <%.60s>", errCutOff, name)
	}
	return fmt.Errorf("<%.60s> is never closed", name)
}

func mismatch(tag, name []byte) error {
	return fmt.Errorf("found %.60s where </%.60s> belongs", tag, name)
}
