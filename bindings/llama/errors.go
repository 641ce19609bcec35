package llama

import "errors"

var (
	// ErrNotFound means that no llama.cpp library is where [Find] looked.
	ErrNotFound = errors.New("llama.cpp library not found")
	// ErrUnknownBuild means that the library lacks a function, or lays out its
	// parameters in a way that this package does not recognise.
	ErrUnknownBuild = errors.New("unsupported llama.cpp build")
	// ErrNoDevice means that the library sees no device of the kind asked for.
	ErrNoDevice = errors.New("no such device")
	// ErrMemory means that a model or a context does not fit on its device.
	ErrMemory = errors.New("too little memory")
	// ErrTooLong means that a text, a sequence or a batch exceeds its limit.
	ErrTooLong = errors.New("too long")
	// ErrClosed means that a model or a context was used after Close.
	ErrClosed = errors.New("model or context is closed")
)
