package backend_test

import (
	"fmt"
	"net"
	"net/http"
	"net/textproto"
	"strings"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// mailbox is an SMTP server on loopback that takes one mail, and then stops listening.
func mailbox(t *testing.T) (address string, mail <-chan string) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { listener.Close() })
	received := make(chan string, 1)
	go func() {
		socket, err := listener.Accept()
		if listener.Close(); err != nil {
			return
		}
		conn := textproto.NewConn(socket)
		defer conn.Close()
		for answer := "220 ready"; conn.PrintfLine("%s", answer) == nil; answer = "250 ok" {
			if line, _ := conn.ReadLine(); line == "DATA" && conn.PrintfLine("354 go on") == nil {
				text, _ := conn.ReadDotBytes()
				received <- string(text)
			}
		}
	}()
	return listener.Addr().String(), received
}

func TestAMessageIsStoredAndMailed(t *testing.T) {
	t.Parallel()
	site := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><title>Contact</title><h1>Contact</h1><form method="post"><select name="topic"><option>Quote<option>Other</select>
			<input name="person"><input type="email" name="email"><textarea name="message"></textarea><button>Send</button></form>`)
	}))
	a := scaffold(t, harness.Extract(t, site.URL, "--own-site"), "--content", "original")
	address, mail := mailbox(t)
	a.start("SMTP_URL=smtp://"+address, "NOTIFY_TO="+owner)
	visitor := a.asVisitor()

	visitor.call("POST /api/inquiries", `{"topic": "Quote", "person": " ", "message": ""}`, 422)
	visitor.call("POST /api/inquiries", `{"email": "guest@example.test", "message": "Hello\r\n.\r\nBcc: all@example.test"}`, 201)
	select {
	case text := <-mail:
		head, body, _ := strings.Cut(text, "\n\n")
		if !strings.Contains(head, "To: "+owner) || !strings.Contains(head, "Reply-To: guest@example.test") || !strings.Contains(body, "message: Hello\n.\nBcc: all@") {
			t.Errorf("the mail is\n%s", text)
		}
	case <-time.After(time.Minute):
		t.Fatal("no mail came")
	}

	visitor.call("POST /api/inquiries", `{"message": "The mail server is away"}`, 201)
	if messages := a.call("GET /api/inquiries", "", 200); !strings.HasSuffix(messages, `"total":2}`) {
		t.Errorf("the messages are %s", messages)
	}
	a.npm("test")
}
