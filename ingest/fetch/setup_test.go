package fetch

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestModelResumesAndChecksTheHubsDigest(t *testing.T) {
	content, m := bytes.Repeat([]byte("GGUF"), 1000), Model{Repository: "owner/repo", File: "m.gguf"}
	var asked string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Authorization") != "Bearer token":
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/api/models/owner/repo/tree/main":
			_, _ = fmt.Fprintf(w, `[{"type":"file","oid":"0","path":"README.md"},{"type":"file","oid":"0","lfs":{"oid":"%x"},"path":"m.gguf"}]`, sha256.Sum256(content))
		case r.URL.Path == "/owner/repo/resolve/main/m.gguf":
			asked = r.Header.Get("Range")
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
		}
	}))
	defer server.Close()
	dir, c, opts := t.TempDir(), &Client{Backoff: time.Millisecond}, HubOptions{BaseURL: server.URL, Token: "token"}
	resume := func(from []byte) error {
		_ = os.MkdirAll(filepath.Dir(m.Path(dir)), 0o777)
		return errors.Join(os.WriteFile(m.Path(dir)+".partial", from, 0o666), c.Model(t.Context(), m, dir, opts))
	}

	err := resume([]byte("damaged"))
	if left, _ := filepath.Glob(m.Path(dir) + "*"); !strings.Contains(fmt.Sprint(err), "its publisher gives") || left != nil {
		t.Errorf("got %v, and files %v", err, left)
	}
	err = resume(content[:100])
	if got, _ := os.ReadFile(m.Path(dir)); err != nil || !bytes.Equal(got, content) || asked != "bytes=100-" {
		t.Errorf("got %v after asking for %q", err, asked)
	}
	m.File = "other.gguf"
	if err := c.Model(t.Context(), m, dir, opts); !errors.Is(err, ErrNotFound) || !strings.HasSuffix(err.Error(), "are: m.gguf") {
		t.Errorf("got %v", err)
	}
	if _, ok := ParseModel("owner/repo/../../../x"); ok {
		t.Error("a name can leave the folder")
	}
}

// The names are those of llama.cpp's release workflow at v0.9.0.
func TestChooseAssets(t *testing.T) {
	for platform, want := range map[string]string{
		"linux amd64 cpu": "[{llama-b1-bin-ubuntu-x64.tar.gz  }]", "darwin arm64 cpu": "[{llama-b1-bin-macos-arm64.tar.gz  }]",
		"linux amd64 cuda":  "[{cudart-llama-b1-bin-ubuntu-cuda-12.8-x64.tar.gz  } {llama-b1-bin-ubuntu-cuda-12.8-x64.tar.gz  }]",
		"darwin arm64 cuda": "[]", "windows amd64 cpu": "[]",
	} {
		var assets []asset
		for _, name := range []string{"ubuntu-cuda-13.4-x64", "ubuntu-cuda-12.8-x64", "ubuntu-vulkan-x64", "ubuntu-x64", "ubuntu-arm64", "macos-arm64"} {
			if assets = append(assets, asset{Name: "llama-b1-bin-" + name + ".tar.gz"}); strings.Contains(name, "cuda") {
				assets = append(assets, asset{Name: "cudart-llama-b1-bin-" + name + ".tar.gz"})
			}
		}
		p := strings.Fields(platform)
		if got, err := chooseAssets(assets, p[0], p[1], p[2]); fmt.Sprint(got) != want || (err == nil) != (len(got) > 0) {
			t.Errorf("%s gave %v and %v", platform, got, err)
		}
	}
}

func TestLlamaUnpacksInsideItsFolderOnly(t *testing.T) {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	members := tar.NewWriter(zipped)
	_ = members.WriteHeader(&tar.Header{Name: "llama-b1/libllama.so", Typeflag: tar.TypeSymlink, Linkname: "../../libllama.so.0"})
	_ = members.WriteHeader(&tar.Header{Name: "../../libllama.so.0", Size: 3, Mode: 0o755})
	_, _ = members.Write([]byte("ELF"))
	_, _ = members.Close(), zipped.Close()
	digest := fmt.Sprintf("sha256:%x", sha256.Sum256(archive.Bytes()))
	name := "llama-b1-bin-" + map[string]string{"linux": "ubuntu", "darwin": "macos"}[runtime.GOOS] + "-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1) + ".tar.gz"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/archive" {
			_, _ = w.Write(archive.Bytes())
			return
		}
		given := map[string]string{"/releases/tags/" + LlamaBuild: digest, "/releases/tags/wrong": "sha256:00"}[r.URL.Path]
		_, _ = fmt.Fprintf(w, `{"assets":[{"name":%q,"digest":%q,"browser_download_url":"http://%s/archive"}]}`, name, given, r.Host)
	}))
	defer server.Close()
	dir := filepath.Join(t.TempDir(), "llama")
	for _, build := range []string{"", "wrong", "undigested"} { // a failure keeps what was there
		_, err := (&Client{}).Llama(t.Context(), dir, LlamaOptions{BaseURL: server.URL, Build: build})
		if got, _ := os.ReadFile(filepath.Join(dir, "libllama.so")); string(got) != "ELF" || (err == nil) != (build == "") {
			t.Errorf("build %q gave %q and %v", build, got, err)
		}
	}
}
