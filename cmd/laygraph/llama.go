package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/laygraph/laygraph/bindings/llama"
	"github.com/laygraph/laygraph/ingest/fetch"
)

func llamaDir() string  { return filepath.Join(dataDir(), "llama") }
func modelsDir() string { return filepath.Join(dataDir(), "models") }

type llamaFlags struct {
	library, device string
	verbose         bool
}

func (f *llamaFlags) flags() []cli.Flag {
	return []cli.Flag{
		&cli.PathFlag{Name: "llama-lib", Usage: "llama.cpp's library, or its `FOLDER`", EnvVars: []string{"LAYGRAPH_LLAMA_LIB"}, Destination: &f.library},
		&cli.StringFlag{Name: "device", Usage: "compute on `DEVICE`: cpu, cuda, cuda:1...", DefaultText: "a GPU if there is one", Destination: &f.device},
		boolFlag("verbose", "print llama.cpp's log", &f.verbose),
	}
}

// loadModel reports the device that the model is on, under --quiet too: a fall back to the CPU is easy to miss.
func (f *llamaFlags) loadModel(e *env, path string, opts llama.ModelOptions) (*llama.Model, error) {
	found, err := llama.Find(f.library, llamaDir())
	if err != nil {
		return nil, fmt.Errorf("%w\nName it with --llama-lib, or run:\n  laygraph fetch llama", err)
	}
	var log io.Writer
	if f.verbose {
		log = e.stderr
	}
	library, err := llama.Open(found, log)
	if err != nil {
		return nil, err
	}
	opts.Device = f.device
	model, err := library.LoadModel(e.ctx, path, opts)
	if err != nil {
		return nil, err
	}
	e.onClose(model.Close)
	devices := make([]string, len(model.Devices()))
	for i, d := range model.Devices() {
		devices[i] = d.String()
	}
	_, _ = fmt.Fprintf(e.stderr, "%s runs on %s\n", filepath.Base(path), strings.Join(devices, " and "))
	return model, nil
}

// findModel returns the file that name means: itself, a fetched model, or with no name the first fetched of the named ones.
func findModel(name string) (string, error) {
	candidates := fetch.Models()
	if _, err := os.Stat(name); err == nil {
		return name, nil
	} else if m, ok := fetch.ParseModel(name); ok {
		candidates = []fetch.Model{m}
	} else if name != "" {
		return "", fmt.Errorf("the model: %w", err)
	}
	for _, m := range candidates {
		if _, err := os.Stat(m.Path(modelsDir())); !errors.Is(err, fs.ErrNotExist) {
			return m.Path(modelsDir()), err
		}
	}
	return "", fmt.Errorf("found no model %s\nName a GGUF file with --model, or run:\n  %s",
		cmp.Or(name, "in "+modelsDir()), strings.TrimSpace("laygraph fetch model "+name))
}

func fetchLlamaCommand(e *env) *cli.Command {
	var opts fetch.LlamaOptions
	return &cli.Command{
		Name: "llama", Usage: "get llama.cpp's library from its own releases", ArgsUsage: " ",
		Description: "Checks the download against GitHub's digest, and keeps it in your data folder, where summarize\n" +
			"looks first. An interrupted download goes on when run again.\n\n" +
			examples("laygraph fetch llama", "laygraph fetch llama --backend vulkan"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "backend", Usage: "get the build for `BACKEND`: cpu, cuda or vulkan", DefaultText: "cuda if nvidia-smi is found", Destination: &opts.Backend},
			&cli.StringFlag{Name: "build", Usage: "get the release `TAG`", Value: fetch.LlamaBuild, Destination: &opts.Build},
			baseURLFlag("LAYGRAPH_LLAMA_URL", fetch.LlamaBaseURL, &opts.BaseURL),
		},
		Before: noArguments,
		Action: func(*cli.Context) error {
			if _, err := exec.LookPath("nvidia-smi"); err == nil && runtime.GOOS == "linux" {
				opts.Backend = cmp.Or(opts.Backend, "cuda")
			}
			opts.Backend = cmp.Or(opts.Backend, "cpu")
			if err := oneOf("backend", &opts.Backend, "cpu", "cuda", "vulkan"); err != nil {
				return err
			}
			if opts.BaseURL == fetch.LlamaBaseURL { // the token is for GitHub alone
				opts.Token = os.Getenv("GITHUB_TOKEN")
			}
			bar := e.progress(true)
			names, err := (&fetch.Client{Progress: bar.set}).Llama(e.ctx, llamaDir(), opts)
			if bar.end(); err == nil {
				e.note("Unpacked %s into %s", strings.Join(names, " and "), llamaDir())
			}
			return err
		},
	}
}

func fetchModelCommand(e *env) *cli.Command {
	var opts fetch.HubOptions
	names := ""
	for _, m := range fetch.Models() {
		names += fmt.Sprintf("  %-14s%s\n", m.Name, m.Note)
	}
	return &cli.Command{
		Name: "model", Usage: "get a language model from Hugging Face", ArgsUsage: "[NAME]",
		Description: "Checks the download against the hub's digest, keeps it in your data folder, and prints its path.\n" +
			"An interrupted download goes on when run again. HF_TOKEN opens gated models. NAME, which --model\n" +
			"takes too, is OWNER/REPOSITORY/FILE.gguf or one of these, the first by default:\n" + names + "\n" +
			examples("laygraph fetch model", "laygraph fetch model llama-3.2-3b"),
		Flags: []cli.Flag{baseURLFlag("HF_ENDPOINT", fetch.HubBaseURL, &opts.BaseURL)},
		Action: func(c *cli.Context) error {
			m, ok := fetch.ParseModel(cmp.Or(c.Args().First(), fetch.Models()[0].Name))
			if !ok || c.NArg() > 1 {
				return usagef("name one model, as OWNER/REPOSITORY/FILE.gguf or one of:\n%s", strings.TrimRight(names, "\n"))
			}
			opts.Token = strings.TrimSpace(os.Getenv("HF_TOKEN"))
			bar := e.progress(true)
			err := (&fetch.Client{Progress: bar.set}).Model(e.ctx, m, modelsDir(), opts)
			if bar.end(); err == nil {
				_, err = fmt.Fprintln(e.stdout, m.Path(modelsDir()))
			}
			return err
		},
	}
}
