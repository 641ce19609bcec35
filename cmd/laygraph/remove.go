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
	store, err := e.store()
	if err != nil {
		return err
	}
	var removed []graph.Source
	if err = graph.ErrNotFound; len(store.Sources()) > 0 {
		_, err = store.Update(e.ctx, func(tx *graph.Tx) (err error) {
			removed, err = tx.Remove(name)
			return err
		})
	}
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
