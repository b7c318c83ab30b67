package draft

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"vcgen/internal/safefile"
	"vcgen/report"
	"vcgen/verify"
)

// The defaults of a [Request].
const (
	DefaultAttempts = 3
	DefaultPatience = 10 * time.Minute

	maxReply = 1 << 20 // bytes
)

// Request says whom to ask, and where the draft goes.
type Request struct {
	// Command is run by sh. It reads a whole prompt and writes a reply, and need remember nothing.
	Command string
	Stderr  io.Writer // for the command's own messages; may be nil
	// Output is the draft's file, which must not exist. Empty means NAME.acsl.
	Output   string
	Attempts int
	Patience time.Duration // for one reply
	Options  verify.Options
}

// Result is a saved draft.
type Result struct {
	File, PromptFile string
	Attempts         int
	Lint             *report.Lint // it has no error
}

func (r *Result) String() string {
	return fmt.Sprintf("wrote the draft %s from reply %d, and its prompt %s", r.File, r.Attempts, r.PromptFile)
}

// Draft asks until a reply passes lint with no error, and saves that with the prompt that gave it.
func (p *Page) Draft(ctx context.Context, request Request) (*Result, error) {
	result := &Result{File: cmp.Or(request.Output, p.Name+".acsl")}
	result.PromptFile = strings.TrimSuffix(result.File, ".acsl") + ".prompt.txt"
	switch _, err := os.Lstat(result.File); {
	case err == nil:
		return nil, fmt.Errorf("%s exists; a draft replaces nothing", result.File)
	case filepath.Ext(result.File) != ".acsl":
		return nil, fmt.Errorf("%s: the name of a draft must end in .acsl", result.File)
	case request.Attempts < 1 || request.Patience <= 0:
		return nil, errors.New("the number of attempts and the time for a reply must be positive")
	}
	dir, err := os.MkdirTemp("", "vcgen-draft")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	judge := &judge{page: p, path: filepath.Join(dir, filepath.Base(result.File)), shown: result.File, opts: request.Options}
	if err := judge.prepare(ctx); err != nil {
		return nil, err
	}
	var first strings.Builder
	if err := p.WritePrompt(&first); err != nil {
		return nil, err
	}
	for prompt := first.String(); ; {
		result.Attempts++
		reply, err := request.ask(ctx, prompt)
		if err != nil {
			return nil, err
		}
		v, err := judge.judge(ctx, reply)
		switch {
		case err != nil:
			return nil, err
		case v.objection == "":
			result.Lint = v.lint
			if err := safefile.Write(result.PromptFile, []byte(prompt)); err != nil {
				return nil, verify.WriteError(err)
			}
			return result, verify.WriteError(safefile.Write(result.File, []byte(v.file)))
		case result.Attempts == request.Attempts:
			return nil, fmt.Errorf("no reply of %d was a usable contract; of the last: %s", result.Attempts, v.objection)
		}
		prompt = first.String() + "\n# Your last reply was refused\n\n" + cmp.Or(v.file, reply) +
			"\n\nThe checker said:\n\n" + v.objection + "\n\nReply again, in full, with that put right.\n"
	}
}

// limitedBuffer fails a writer that goes past maxReply.
type limitedBuffer struct {
	text     bytes.Buffer
	overflow context.CancelCauseFunc
}

func (b *limitedBuffer) Write(data []byte) (int, error) {
	if b.text.Len()+len(data) > maxReply {
		err := fmt.Errorf("its reply is longer than %d bytes", maxReply)
		b.overflow(err)
		return 0, err
	}
	return b.text.Write(data)
}

func (r Request) ask(ctx context.Context, prompt string) (string, error) {
	ctx, overflow := context.WithCancelCause(ctx)
	defer overflow(nil)
	ctx, cancel := context.WithTimeoutCause(ctx, r.Patience, fmt.Errorf("it gave no reply in %v", r.Patience))
	defer cancel()
	reply := &limitedBuffer{overflow: overflow}
	command := exec.CommandContext(ctx, "sh", "-c", r.Command)
	command.Stdin, command.Stdout, command.Stderr, command.WaitDelay = strings.NewReader(prompt), reply, r.Stderr, time.Second
	if err := command.Run(); err != nil {
		return "", fmt.Errorf("the model's command failed: %w", cmp.Or(context.Cause(ctx), err))
	}
	return reply.text.String(), nil
}

// judge lints replies in a scratch file.
type judge struct {
	page        *Page
	path, shown string
	others      []string
	opts        verify.Options
}

// verdict has an objection, or else a file that may be saved.
type verdict struct {
	file, objection string
	lint            *report.Lint
}

// prepare makes sure that the prototype can be read, before any model is paid for. Its types may need the source file.
func (j *judge) prepare(ctx context.Context) error {
	bare := "/*@ assigns \\nothing; */\n" + j.page.Prototype + ";\n"
	if _, err := j.lint(ctx, bare); err == nil {
		return nil
	}
	j.others, j.opts.Functions = []string{j.page.file}, []string{j.page.Name}
	_, err := j.lint(ctx, bare)
	return err
}

func (j *judge) lint(ctx context.Context, file string) (*report.Lint, error) {
	if err := os.WriteFile(j.path, []byte(file), 0o600); err != nil {
		return nil, verify.WriteError(err)
	}
	lint, err := verify.Lint(ctx, append([]string{j.path}, j.others...), j.opts)
	if err != nil {
		return nil, err
	}
	for i := range lint.Remarks {
		if lint.Remarks[i].File == j.path {
			lint.Remarks[i].File = j.shown
		}
	}
	return lint, nil
}

// judge objects only to what lies in the draft, so that nothing of the source reaches the model.
func (j *judge) judge(ctx context.Context, reply string) (verdict, error) {
	file, refusal := j.page.fileFrom(reply)
	if refusal != nil {
		return verdict{objection: refusal.Error()}, nil
	}
	lint, err := j.lint(ctx, file)
	if bad, ok := errors.AsType[*verify.Diagnostic](err); ok && bad.File == j.path {
		bad.File = j.shown
		return verdict{file: file, objection: bad.Error()}, nil
	}
	if err != nil {
		return verdict{}, err
	}
	var objections []string
	for _, remark := range lint.Errors() {
		objections = append(objections, remark.String())
	}
	return verdict{file, strings.Join(objections, "\n"), lint}, nil
}
