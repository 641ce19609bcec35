package llama

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// The values of ggml_backend_dev_type.
const (
	deviceCPU = iota
	deviceGPU
	deviceIntegratedGPU
)

// Device is a processor that llama.cpp can compute on.
type Device struct {
	Name        string // such as "CPU" or "CUDA0"
	Description string // such as "NVIDIA H100 80GB HBM3"
	Backend     string // such as "CPU", "CUDA" or "Vulkan"

	kind   int32
	handle uintptr
}

// GPU reports whether d is a graphics processor, dedicated or integrated.
func (d Device) GPU() bool { return d.kind == deviceGPU || d.kind == deviceIntegratedGPU }

// String returns the name and the description, for showing to a user.
func (d Device) String() string { return fmt.Sprintf("%s (%s)", d.Name, d.Description) }

// Devices lists the CPU and the GPUs that this build can use on this machine.
func (l *Library) Devices() []Device {
	var devices []Device
	for i := range l.c.DeviceCount() {
		handle := l.c.DeviceGet(i)
		d := Device{
			Name:        l.c.DeviceName(handle),
			Description: strings.TrimSpace(l.c.DeviceDescription(handle)),
			Backend:     l.c.BackendName(l.c.DeviceBackend(handle)),
			kind:        l.c.DeviceType(handle),
			handle:      handle,
		}
		if d.kind == deviceCPU || d.GPU() {
			devices = append(devices, d)
		}
	}
	return devices
}

// devicesFor resolves [ModelOptions.Device].
func (l *Library) devicesFor(want string) ([]Device, error) {
	all := l.Devices()
	want = strings.ToLower(strings.ReplaceAll(want, ":", ""))
	if chosen := choose(all, want); len(chosen) > 0 {
		return chosen, nil
	}
	return nil, fmt.Errorf("%w %q: %s offers %v%s", ErrNoDevice, want, l.path, all, l.diagnose(want))
}

func choose(all []Device, want string) []Device {
	where := func(keep func(Device) bool) []Device {
		return slices.DeleteFunc(slices.Clone(all), func(d Device) bool { return !keep(d) })
	}
	if want != "" && want != "auto" {
		return where(func(d Device) bool { return strings.EqualFold(d.Backend, want) || strings.EqualFold(d.Name, want) })
	}
	if cuda := choose(all, "cuda"); len(cuda) > 0 {
		return cuda
	}
	// Two backends may offer the same card, so only one backend is taken.
	for _, kind := range []int32{deviceGPU, deviceIntegratedGPU, deviceCPU} {
		if ofKind := where(func(d Device) bool { return d.kind == kind }); len(ofKind) > 0 {
			return where(func(d Device) bool { return d.kind == kind && d.Backend == ofKind[0].Backend })
		}
	}
	return nil
}

// diagnose says why CUDA is missing. llama.cpp skips in silence a backend that
// fails to load, so the loader is asked again.
func (l *Library) diagnose(want string) string {
	if !strings.HasPrefix(want, "cuda") {
		return ""
	}
	backend := libraryIn(filepath.Dir(l.path), "ggml-cuda")
	if backend == "" {
		return "; it has no CUDA backend beside it"
	}
	if _, err := loadShared(backend); err != nil {
		return fmt.Sprintf("; its CUDA backend does not load: %v", err)
	}
	return "; check nvidia-smi and CUDA_VISIBLE_DEVICES"
}
