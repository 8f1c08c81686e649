package plugin_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// offline reruns the test in a network namespace that holds only loopback. It
// returns true there, and false in the first process once that has passed.
func offline(t *testing.T) bool {
	const mark = "ESB_TEST_OFFLINE"
	if os.Getenv(mark) != "" {
		return true
	}
	t.Parallel()
	inside := []string{"-rn", "sh", "-c", `ip link set lo up && exec "$@"`, "sh"}
	if out, err := exec.Command("unshare", append(inside, "true")...).CombinedOutput(); err != nil {
		t.Skipf("the client runs only in a network namespace, and there is none: %v %s", err, out)
	}
	claudeBinary(t)
	cmd := exec.Command("unshare", append(inside, os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")...)
	cmd.Env = append(os.Environ(), mark+"=1")
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()) {
		t.Fatalf("%v\n%s", err, out)
	}
	return false
}

func claudeBinary(t *testing.T) string {
	found, _ := filepath.Glob(filepath.Join(harness.NodeModules(t), "@anthropic-ai", "claude-code-linux-*", "claude"))
	if len(found) == 0 {
		harness.Missing(t, "Claude Code")
	}
	return found[0]
}

// client is the real Claude Code, with a home of its own and nothing of our environment but PATH.
type client struct {
	t     *testing.T
	dir   string
	env   []string
	model *model
	// wrapper is a command that starts the client.
	wrapper []string
}

func newClient(t *testing.T, project string) *client {
	home, m := t.TempDir(), &model{script: func(conversation) *use { return nil }}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	return &client{t, project, []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "CLAUDE_CONFIG_DIR=" + filepath.Join(home, "config"), "SHELL=/bin/bash",
		"ANTHROPIC_API_KEY=dummy", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "ANTHROPIC_BASE_URL=" + server.URL,
	}, m, nil}
}

func (c *client) run(args ...string) string {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), 5*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "env", slices.Concat([]string{"-i"}, c.env, c.wrapper, []string{claudeBinary(c.t)}, args)...)
	cmd.Dir = c.dir
	r := finish(c.t, cmd, nil)
	if r.Code != 0 {
		c.t.Fatalf("claude %q: %+v", args, r)
	}
	return r.Stdout
}

// play answers the client's requests from a script until the session ends.
func (c *client) play(prompt string, s script, args ...string) {
	c.t.Helper()
	c.model.Lock()
	c.model.script = s
	c.model.Unlock()
	c.run(append([]string{"-p", prompt, "--allowedTools", "Bash,Write,Skill,Agent", "--output-format", "stream-json", "--verbose"}, args...)...)
}

// use is a tool call by the model, and result is what came of one.
type (
	use struct {
		tool  string
		input map[string]any
	}
	result struct {
		text   string
		failed bool
	}
)

func runs(command string) use {
	return use{"Bash", map[string]any{"command": command, "timeout": 600_000}}
}

// conversation is what one context has sent to the model so far.
type conversation struct {
	// text is the system prompt and all messages but for tool calls and their results.
	text    string
	tools   []string
	results []result
}

// script returns the model's next tool call, or nil to end its turn.
type script func(conversation) *use

// inOrder makes each call in turn, and leaves their results in got.
func inOrder(got *[]result, calls ...use) script {
	return func(c conversation) *use {
		if *got = c.results; len(c.results) < len(calls) {
			return &calls[len(c.results)]
		}
		return nil
	}
}

// content is a message's: a string, or a list of blocks.
type content []struct {
	Type, Text string
	Content    content
	IsError    bool `json:"is_error"`
}

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = fmt.Appendf(nil, `[{"text": %s}]`, data)
	}
	type blocks content
	return json.Unmarshal(data, (*blocks)(c))
}

func (c content) String() (text string) {
	for _, block := range c {
		text += block.Text + "\n"
	}
	return text
}

// model stands in for the Messages API.
type model struct {
	sync.Mutex
	script script
	calls  atomic.Int64
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct {
		System   content
		Tools    []struct{ Name string }
		Messages []struct{ Content content }
	}
	if r.URL.Path != "/v1/messages" || json.NewDecoder(r.Body).Decode(&request) != nil {
		http.NotFound(w, r)
		return
	}
	c := conversation{text: request.System.String()}
	for _, tool := range request.Tools {
		c.tools = append(c.tools, tool.Name)
	}
	for _, message := range request.Messages {
		c.text += message.Content.String()
		for _, block := range message.Content {
			if block.Type == "tool_result" {
				c.results = append(c.results, result{block.Content.String(), block.IsError})
			}
		}
	}
	var next *use
	if len(c.tools) > 0 { // the client's own side questions offer none
		m.Lock()
		defer m.Unlock()
		next = m.script(c)
	}
	w.Header().Set("Content-Type", "text/event-stream")
	stream(w, m.calls.Add(1), next)
}

func stream(w io.Writer, id int64, next *use) {
	block, delta, stop := `{"type": "text", "text": ""}`, `{"type": "text_delta", "text": "Done."}`, "end_turn"
	if next != nil {
		input, _ := json.Marshal(next.input)
		partial, _ := json.Marshal(string(input))
		block = fmt.Sprintf(`{"type": "tool_use", "id": "toolu_%d", "name": %q, "input": {}}`, id, next.tool)
		delta, stop = fmt.Sprintf(`{"type": "input_json_delta", "partial_json": %s}`, partial), "tool_use"
	}
	for _, event := range [][2]string{
		{"message_start", fmt.Sprintf(`, "message": {"id": "msg_%d", "type": "message", "role": "assistant", "model": "mock", "content": [], "usage": {"input_tokens": 1, "output_tokens": 1}}`, id)},
		{"content_block_start", `, "index": 0, "content_block": ` + block},
		{"content_block_delta", `, "index": 0, "delta": ` + delta},
		{"content_block_stop", `, "index": 0`},
		{"message_delta", `, "delta": {"stop_reason": "` + stop + `"}, "usage": {"output_tokens": 1}`},
		{"message_stop", ""},
	} {
		fmt.Fprintf(w, "event: %s\ndata: {\"type\": %[1]q%s}\n\n", event[0], event[1])
	}
}
