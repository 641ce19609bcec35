package llama

import (
	"slices"
	"testing"
)

func TestChoose(t *testing.T) {
	cpu := Device{Name: "CPU", Backend: "CPU", kind: deviceCPU}
	cuda0 := Device{Name: "CUDA0", Backend: "CUDA", kind: deviceGPU}
	cuda1 := Device{Name: "CUDA1", Backend: "CUDA", kind: deviceGPU}
	integrated := Device{Name: "Vulkan0", Backend: "Vulkan", kind: deviceIntegratedGPU}
	vulkan := Device{Name: "Vulkan1", Backend: "Vulkan", kind: deviceGPU}
	all := []Device{integrated, vulkan, cuda0, cuda1, cpu}
	for _, c := range []struct {
		have []Device
		ask  string
		want []Device
	}{
		{all, "", []Device{cuda0, cuda1}},
		{all, "cuda1", []Device{cuda1}},
		{all, "cpu", []Device{cpu}},
		{[]Device{integrated, vulkan, cpu}, "auto", []Device{vulkan}},
		{[]Device{cpu, integrated}, "auto", []Device{integrated}},
		{[]Device{cpu}, "", []Device{cpu}},
		{[]Device{vulkan, cpu}, "cuda", nil},
	} {
		if got := choose(c.have, c.ask); !slices.Equal(got, c.want) {
			t.Errorf("%q of %v: got %v, want %v", c.ask, c.have, got, c.want)
		}
	}
}
