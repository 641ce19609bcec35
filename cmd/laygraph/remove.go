package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/laygraph/laygraph/graph"
)

func removeCommand(e *env) *cli.Command {
	return &cli.Command{
		Name: "remove", Usage: "drop one source from the store", ArgsUsage: "SOURCE",
		Description: "SOURCE is a name that info lists, or mesh for all MeSH files.\n\n" +
			examples("laygraph remove pubmed", "laygraph remove mesh-supplements"),
		Action: func(c *cli.Context) error {
			if c.NArg() != 1 {
				return usagef("name one source")
			}
			return e.remove(strings.ToLower(c.Args().First()))
		},
	}
}

func (e *env) remove(name string) error {
	removed, err := graph.Remove(e.ctx, e.storeDir(), name)
	if errors.Is(err, graph.ErrNotFound) {
		return fmt.Errorf("the store has no source %q. To list its sources, run:\n  %s", name, e.commandLines("info"))
	} else if err != nil {
		return err
	}
	for _, s := range removed {
		e.note("%s: removed %s", s.Name, count(s.Records, "record"))
	}
	return nil
}
