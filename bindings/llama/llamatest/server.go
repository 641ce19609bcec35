package llamatest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/laygraph/laygraph/bindings/llama"
)

// Server is the llama-server of the build under test: the source of expected
// values.
type Server struct {
	t   testing.TB
	url string
}

// StartServer serves a model on the loopback interface until the test ends.
// The arguments go to llama-server.
func StartServer(t testing.TB, model string, args ...string) *Server {
	t.Helper()
	port := freePort(t)
	args = append([]string{
		"--model", model, "--host", "127.0.0.1", "--port", port, "--no-warmup",
		"--ctx-size", "512", "--parallel", "1", "--threads", strconv.Itoa(min(4, runtime.GOMAXPROCS(0))),
	}, args...)
	cmd := exec.CommandContext(t.Context(), serverPath(t), args...)
	cmd.Env = append(os.Environ(), "LLAMA_ARG_JINJA=0") // Older builds lack --no-jinja.
	var log bytes.Buffer
	cmd.Stdout, cmd.Stderr = &log, &log
	check(t, cmd.Start())
	exited := make(chan struct{})
	go func() { _ = cmd.Wait(); close(exited) }() // The end of the test kills it.
	t.Cleanup(func() { <-exited })

	s := &Server{t: t, url: "http://127.0.0.1:" + port}
	for !s.healthy() {
		select {
		case <-exited:
			t.Fatalf("llama-server stopped:\n%s", &log)
		case <-time.After(50 * time.Millisecond):
		}
	}
	return s
}

func serverPath(t testing.TB) string {
	t.Helper()
	folder := filepath.Dir(Library(t).Path())
	if path, err := exec.LookPath(filepath.Join(folder, "llama-server")); err == nil {
		return path
	}
	path := filepath.Join(folder, "..", "bin", "llama-server")
	if _, err := os.Stat(path); err != nil && os.Getenv("LAYGRAPH_REQUIRE_LLAMA") != "1" {
		t.Skipf("the build has no llama-server: %v", err)
	}
	return path
}

func freePort(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, listener.Close())
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func (s *Server) healthy() bool {
	response, err := http.Get(s.url + "/health")
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

// Post sends a JSON request and decodes the answer into reply.
func (s *Server) Post(path string, request map[string]any, reply any) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	response, err := http.Post(s.url+path, "application/json", bytes.NewReader(body))
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if body, err = io.ReadAll(response.Body); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s: %s", path, response.Status, body)
	}
	return json.Unmarshal(body, reply)
}

// Prompt returns the tokens that the server gives a conversation.
func (s *Server) Prompt(messages []llama.Message) []llama.Token {
	s.t.Helper()
	var reply struct {
		Prompt string
		Tokens []llama.Token
	}
	check(s.t, s.Post("/apply-template", map[string]any{"messages": messages}, &reply))
	check(s.t, s.Post("/tokenize", map[string]any{"content": reply.Prompt, "add_special": true}, &reply))
	return reply.Tokens
}

// Greedy returns the server's greedy continuation of prompt.
func (s *Server) Greedy(prompt []llama.Token, maxTokens int) string {
	s.t.Helper()
	var reply struct{ Content string }
	request := map[string]any{"prompt": prompt, "n_predict": maxTokens, "temperature": 0, "cache_prompt": false}
	check(s.t, s.Post("/completion", request, &reply))
	return reply.Content
}
