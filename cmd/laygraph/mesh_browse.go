package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/laygraph/laygraph/mesh"
)

func searchCommand(e *env) *cli.Command {
	var limit int
	return &cli.Command{
		Name: "search", Usage: "find headings by words of their names and entry terms", ArgsUsage: "WORD...",
		Description: "Prints ID, name and, where it differs, the entry term that matched. The best match is first.\n\n" +
			examples("laygraph mesh search heart attack"),
		Flags: e.printFlags(&cli.IntFlag{Name: "limit", Usage: "print at most `N` headings; 0 for all", Value: 20, Destination: &limit}),
		Action: func(c *cli.Context) error {
			if !c.Args().Present() {
				return usagef("give the words to search for")
			}
			return e.print(func(out *output) error { return e.search(strings.Join(c.Args().Slice(), " "), limit, out) })
		},
	}
}

func (e *env) search(query string, limit int, out *output) error {
	v, err := e.vocabulary()
	if err != nil {
		return err
	}
	hits, err := v.Search(e.ctx, query, limit)
	if err != nil {
		return err
	}
	if len(hits) == 0 {
		h, err := v.Lookup(e.ctx, query)
		if err != nil {
			return fmt.Errorf("no heading matches %.200q%s", query, e.nearMatches(v, query))
		}
		hits = []mesh.Hit{{Heading: h, Term: h.Name}}
	}
	for _, hit := range hits {
		fields := []string{string(hit.ID), hit.Name}
		if hit.Term != hit.Name {
			fields = append(fields, hit.Term)
		}
		out.row(e.json, hit, fields...)
	}
	return nil
}

func walkCommand(e *env, name, where string, walk func(*mesh.Vocabulary, context.Context, *mesh.Heading) ([]*mesh.Heading, error)) *cli.Command {
	return &cli.Command{
		Name: name, Usage: "list the descriptors " + where + " a heading", ArgsUsage: "TERM",
		Description: "Prints ID and name, nearest first.\n\n" + examples("laygraph mesh "+name+" diabetes mellitus"),
		Flags:       e.printFlags(),
		Action: e.onHeading(func(v *mesh.Vocabulary, h *mesh.Heading, out *output) error {
			found, err := walk(v, e.ctx, h)
			for _, h := range found {
				out.row(e.json, h, string(h.ID), h.Name)
			}
			return err
		}),
	}
}

func treeCommand(e *env) *cli.Command {
	var depth int
	return &cli.Command{
		Name: "tree", Usage: "draw a heading's places in the hierarchy", ArgsUsage: "TERM",
		Description: examples("laygraph mesh tree eyebrows", "laygraph mesh tree --depth 3 neoplasms"),
		Flags:       e.printFlags(&cli.IntFlag{Name: "depth", Usage: "draw `N` levels beneath the heading", Value: 1, Destination: &depth}),
		Action: e.onHeading(func(v *mesh.Vocabulary, h *mesh.Heading, out *output) error {
			roots, err := v.Tree(e.ctx, h, depth)
			if err == nil && len(roots) == 0 {
				e.note("%s has no tree number", h.Name)
			}
			for i, root := range roots {
				if e.json {
					out.row(true, root)
					continue
				}
				if category := mesh.Category(root.Place); category != "" && (i == 0 || roots[i-1].Place[0] != root.Place[0]) {
					out.printf("%s [%c]\n", category, root.Place[0])
				}
				drawNode(out, root, h, "", i == len(roots)-1 || roots[i+1].Place[0] != root.Place[0])
			}
			return err
		}),
	}
}

func drawNode(out *output, n *mesh.Node, chosen *mesh.Heading, indent string, last bool) {
	branch, beneath := "├── ", "│   "
	if last {
		branch, beneath = "└── ", "    "
	}
	label := "[" + string(n.Place) + "]"
	if n.Heading != nil {
		label = n.Name + " " + label
	}
	if n.Hidden > 0 {
		label += fmt.Sprintf(" +%d", n.Hidden)
	}
	if n.Heading != nil && n.ID == chosen.ID {
		label += " ◀"
	}
	out.printf("%s%s%s\n", indent, branch, label)
	for i, child := range n.Children {
		drawNode(out, child, chosen, indent+beneath, i == len(n.Children)-1)
	}
}
