package llama

import "golang.org/x/sys/windows"

// sharedLibrary resolves symbols in a library and in the ggml libraries that
// it depends on.
type sharedLibrary windows.Handle

func loadShared(path string) (sharedLibrary, error) {
	handle, err := windows.LoadLibraryEx(path, 0, windows.LOAD_WITH_ALTERED_SEARCH_PATH)
	return sharedLibrary(handle), err
}

// symbol returns the address of name, or 0.
func (s sharedLibrary) symbol(name string) uintptr {
	for _, module := range []windows.Handle{windows.Handle(s), loadedModule("ggml.dll"), loadedModule("ggml-base.dll")} {
		if address, err := windows.GetProcAddress(module, name); err == nil {
			return address
		}
	}
	return 0
}

// loadedModule returns 0 for a module that is not loaded.
func loadedModule(name string) (module windows.Handle) {
	_ = windows.GetModuleHandleEx(windows.GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, windows.StringToUTF16Ptr(name), &module)
	return module
}
