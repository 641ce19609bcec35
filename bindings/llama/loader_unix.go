//go:build unix

package llama

import "github.com/ebitengine/purego"

// sharedLibrary resolves symbols in a library and in those it depends on.
type sharedLibrary uintptr

func loadShared(path string) (sharedLibrary, error) {
	handle, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	return sharedLibrary(handle), err
}

// symbol returns the address of name, or 0.
func (s sharedLibrary) symbol(name string) uintptr {
	address, _ := purego.Dlsym(uintptr(s), name)
	return address
}
