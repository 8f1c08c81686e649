package pipeline

import (
	"fmt"
	"net/url"
	"os"
	"sync"

	"github.com/mattn/go-runewidth"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/capture/crawl"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// Progress shows a spinner on a terminal, and notes anywhere.
type Progress struct {
	out *os.File
	bar *progressbar.ProgressBar // nil without a terminal

	mu              sync.Mutex
	requests, pages int
	done            map[crawl.Step]int
}

// NewProgress starts to show progress on out.
func NewProgress(out *os.File) *Progress {
	p := &Progress{out: out, done: map[crawl.Step]int{}}
	if term.IsTerminal(int(out.Fd())) {
		p.bar = progressbar.NewOptions(-1, progressbar.OptionSetWriter(out), progressbar.OptionSpinnerType(14), progressbar.OptionClearOnFinish())
	}
	return p
}

// Say names what is going on.
func (p *Progress) Say(text string) {
	if p.bar != nil {
		p.bar.Describe(runewidth.Truncate(command.Printable(text), 66, "..."))
	}
}

// Sent counts a request.
func (p *Progress) Sent(line ledger.Line) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.requests++; line.Page {
		p.pages++
	}
	p.Say(fmt.Sprintf("page %d, request %d: %s", p.pages, p.requests, blueprint.MaskURL(line.URL)))
}

// Page prints a line for a page that was fetched or rendered, where there is no spinner to show that the run goes on.
func (p *Progress) Page(step crawl.Step, u *url.URL) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.done[step]++; p.bar == nil {
		p.Note(fmt.Sprintf("%s page %d: %s", step, p.done[step], blueprint.MaskURL(u.String())))
	}
}

// Note prints a line that stays.
func (p *Progress) Note(text string) {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
	_, _ = fmt.Fprintln(p.out, command.Printable(text))
}

// Done takes the spinner away.
func (p *Progress) Done() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
