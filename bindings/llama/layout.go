package llama

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"
)

// llama.cpp passes its model and context parameters by value, adds fields in
// their middle every few months, and has no version that tells the layouts
// apart. So each struct is held as opaque bytes, filled with the library's own
// defaults, and the few fields that get changed are recognised by those
// defaults:
//
//	llama_model_params    0: devices NULL, 8: overrides NULL,
//	                     16: n_gpu_layers 999 or -1, 20: split_mode 1
//	llama_context_params  0: n_ctx 512, n_batch 2048, n_ubatch 512, n_seq_max 1
//	                      at one multiple of 8: embeddings 0, offload_kqv 1,
//	                      no_perf 1, op_offload 1, swa_full 1, kv_unified 0

// paramsSize is the largest struct that purego passes on amd64.
const paramsSize = 208

// params is either struct. A callee ignores the bytes past its own size.
type params struct{ words [paramsSize / 8]uint64 }

func (p *params) bytes() []byte { return (*[paramsSize]byte)(unsafe.Pointer(p))[:] }

const (
	gpuLayersAt = 16
	unifiedFlag = 5 // kv_unified's distance from embeddings
)

// layout holds a build's default parameters and where its context flags start.
type layout struct {
	model, context params
	flagsAt        int
}

func readLayout(symbol func(name string) uintptr) (*layout, error) {
	model, context := symbol("llama_model_default_params"), symbol("llama_context_default_params")
	if model == 0 || context == 0 {
		return nil, errors.New("it lacks llama_model_default_params or llama_context_default_params")
	}
	return recognise(defaults(model), defaults(context))
}

// defaults calls a function that returns a struct of unknown size, and returns
// the bytes that it wrote.
func defaults(function uintptr) []byte {
	type oversized struct{ bytes [4096]byte }
	if runtime.GOARCH != "amd64" {
		// The result's address travels in a register that SyscallN does not
		// set, so trailing zeros cannot be told from bytes left alone.
		var call func() oversized
		purego.RegisterFunc(&call, function)
		result := call()
		return result.bytes[:max(paramsSize, lengthWithout(result.bytes[:], 0))]
	}
	const canary = 0xA5
	result := bytes.Repeat([]byte{canary}, len(oversized{}.bytes))
	purego.SyscallN(function, uintptr(unsafe.Pointer(&result[0])))
	return result[:lengthWithout(result, canary)]
}

// lengthWithout returns the length of b less its trailing run of filler.
func lengthWithout(b []byte, filler byte) int {
	for len(b) > 0 && b[len(b)-1] == filler {
		b = b[:len(b)-1]
	}
	return len(b)
}

func recognise(model, context []byte) (*layout, error) {
	if size := max(len(model), len(context)); size > paramsSize {
		return nil, fmt.Errorf("its parameters take %d bytes, and at most %d can be passed", size, paramsSize)
	}
	if !bytes.HasPrefix(model, int32s(0, 0, 0, 0, 999, 1)) && !bytes.HasPrefix(model, int32s(0, 0, 0, 0, -1, 1)) {
		return nil, errors.New("its llama_model_params has an unknown layout")
	}
	var flags []int
	for at := 0; at < len(context); at += 8 {
		if bytes.HasPrefix(context[at:], []byte{0, 1, 1, 1, 1, 0}) {
			flags = append(flags, at)
		}
	}
	if !bytes.HasPrefix(context, int32s(512, 2048, 512, 1)) || len(flags) != 1 {
		return nil, errors.New("its llama_context_params has an unknown layout")
	}
	l := &layout{flagsAt: flags[0]}
	copy(l.model.bytes(), model)
	copy(l.context.bytes(), context)
	return l, nil
}

func int32s(values ...int) []byte {
	var b []byte
	for _, v := range values {
		b = binary.NativeEndian.AppendUint32(b, uint32(v))
	}
	return b
}

// modelParams offloads every layer to the devices, a list that ends in 0 and
// that the caller keeps alive on the heap.
func (l *layout) modelParams(devices []uintptr) params {
	p := l.model
	p.words[0] = uint64(uintptr(unsafe.Pointer(&devices[0])))
	if devices[0] == 0 {
		copy(p.bytes()[gpuLayersAt:], int32s(0))
	}
	return p
}

// contextParams makes the logical and the physical batch the same size, which
// leaves one limit to check for causal and non-causal models alike.
func (l *layout) contextParams(s shape) params {
	p := l.context
	b := p.bytes()
	copy(b, int32s(s.cells, s.batch, s.batch, s.sequences))
	if s.embeddings {
		b[l.flagsAt] = 1
	}
	if s.unified {
		b[l.flagsAt+unifiedFlag] = 1
	}
	return p
}
