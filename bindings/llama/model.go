package llama

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"sync"
)

// ModelOptions says where and how a model runs.
type ModelOptions struct {
	// Device is "cpu", a backend such as "cuda", or one device such as
	// "cuda:1". Empty or "auto" takes CUDA, else another GPU, else the CPU.
	// Every layer is offloaded, and spread over the backend's devices.
	Device string
	// LoRA is the path of a GGUF adapter to apply, if any.
	LoRA string
	// ChatTemplate replaces the model's own template with one of llama.cpp's
	// built-in formats, such as "chatml" or "llama3".
	ChatTemplate string
}

// Model is a GGUF model. It is safe for concurrent use.
type Model struct {
	lib         *Library
	path        string
	devices     []Device
	deviceList  []uintptr // llama.cpp keeps a pointer to it
	template    string
	contextSize int
	tokenBytes  int64
	vocab       vocabulary

	mu       sync.RWMutex // held for reading during every call that needs the handles
	handle   uintptr
	adapter  uintptr
	decoders map[*decoder]bool
}

// LoadModel loads the GGUF file at path. If ctx ends first it returns at once,
// and the memory is released when llama.cpp has finished reading.
func (l *Library) LoadModel(ctx context.Context, path string, opts ModelOptions) (*Model, error) {
	devices, err := l.devicesFor(opts.Device)
	if err != nil {
		return nil, err
	}
	m := &Model{lib: l, path: path, devices: devices, decoders: map[*decoder]bool{}}
	loaded := make(chan error, 1)
	go func() { loaded <- m.load(opts) }()
	select {
	case err := <-loaded:
		if err = cmp.Or(context.Cause(ctx), err); err != nil {
			m.Close()
			return nil, err
		}
		return m, nil
	case <-ctx.Done():
		go func() { <-loaded; m.Close() }()
		return nil, context.Cause(ctx)
	}
}

func (m *Model) load(opts ModelOptions) error {
	if err := m.loadWeights(); err != nil {
		return fmt.Errorf("load model %s: %w", m.path, err)
	}
	m.template = cmp.Or(opts.ChatTemplate, m.lib.c.ModelTemplate(m.handle, nil))
	m.contextSize = int(m.lib.c.ModelContextSize(m.handle))
	m.tokenBytes = m.estimateTokenBytes()
	if opts.LoRA == "" {
		return nil
	}
	if err := m.loadAdapter(opts.LoRA); err != nil {
		return fmt.Errorf("load LoRA adapter %s for %s: %w", opts.LoRA, m.path, err)
	}
	return nil
}

func (m *Model) loadWeights() error {
	size, err := ggufSize(m.path)
	if err != nil {
		return err
	}
	if err := m.checkMemory("the weights need", size); err != nil {
		return err
	}
	for _, d := range m.devices {
		if d.GPU() {
			m.deviceList = append(m.deviceList, d.handle)
		}
	}
	m.deviceList = append(m.deviceList, 0)
	err = m.lib.log.explain(func() bool {
		m.handle = m.lib.c.ModelLoad(m.path, m.lib.layout.modelParams(m.deviceList))
		return m.handle != 0
	})
	if errors.Is(err, ErrMemory) {
		return err
	} else if err != nil {
		return fmt.Errorf("the file is cut off, damaged or not a model for this build: %w", err)
	}
	m.vocab, err = readVocabulary(m.lib.c, m.lib.c.ModelVocab(m.handle))
	return err
}

func (m *Model) loadAdapter(path string) error {
	if _, err := ggufSize(path); err != nil {
		return err
	}
	return m.lib.log.explain(func() bool {
		m.adapter = m.lib.c.AdapterLoad(m.handle, path)
		return m.adapter != 0
	})
}

// ggufSize returns the size of a file that starts like a GGUF file.
func ggufSize(path string) (int64, error) {
	f, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = f.Close() }()
	magic, err := io.ReadAll(io.LimitReader(f, 4))
	if err != nil {
		return 0, err
	}
	if string(magic) != "GGUF" {
		return 0, fmt.Errorf("not a GGUF file: it starts with %q", magic)
	}
	return f.Seek(0, io.SeekEnd)
}

// Close releases the model and its contexts and encoders, after waiting for
// calls in progress. Closing twice is harmless.
func (m *Model) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for d := range m.decoders {
		d.free()
	}
	if m.adapter != 0 && m.lib.c.AdapterFree != nil {
		m.lib.c.AdapterFree(m.adapter)
	}
	if m.handle != 0 {
		m.lib.c.ModelFree(m.handle)
	}
	m.handle, m.adapter = 0, 0
}

// Devices returns the devices that hold the model: the CPU, or one or more GPUs.
func (m *Model) Devices() []Device { return slices.Clone(m.devices) }

// ContextSize returns the longest sequence that the model was trained on.
func (m *Model) ContextSize() int { return m.contextSize }

// CacheCapacity estimates how many tokens of KV cache fit on the model's
// devices while leaving spare bytes free.
func (m *Model) CacheCapacity(spare int64) int {
	return int(max(0, m.lib.freeMemory(m.devices)-spare) / m.tokenBytes)
}

// estimateTokenBytes sizes a 16-bit key and value for each layer and KV head.
// Models with recurrent or compressed layers need less.
func (m *Model) estimateTokenBytes() int64 {
	architecture := m.metadata("general.architecture")
	number := func(key string) int64 {
		n, _ := strconv.ParseInt(m.metadata(architecture+"."+key), 10, 64) // 0 if absent
		return n
	}
	heads := max(1, number("attention.head_count"))
	headWidth := cmp.Or(number("attention.key_length"), number("embedding_length")/heads)
	return max(1, 4*number("block_count")*cmp.Or(number("attention.head_count_kv"), heads)*headWidth)
}

// metadata returns a short scalar from the GGUF header, or "".
func (m *Model) metadata(key string) string {
	buf := make([]byte, 256)
	n := int(m.lib.c.ModelMeta(m.handle, key, buf, uint64(len(buf))))
	return string(buf[:max(0, min(n, len(buf)-1))])
}

func (m *Model) checkMemory(what string, bytes int64) error {
	if free := m.lib.freeMemory(m.devices); bytes > free {
		return fmt.Errorf("%w: %s about %d MiB, and %d MiB are free on %v", ErrMemory, what, bytes>>20, free>>20, m.devices)
	}
	return nil
}
