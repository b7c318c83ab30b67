package verify

import (
	"context"
	"errors"
	"slices"
	"time"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/report"
	"vcgen/translate/source"
	"vcgen/translate/stamp"
)

// Certify lints the contracts of a file, and stamps it unless lint finds an error.
// The other paths are read with it, for the types and definitions that it needs.
func Certify(ctx context.Context, file string, others []string, by string, notes []string, opts Options) (*report.Lint, *report.Certification, error) {
	lint, err := Lint(ctx, append([]string{file}, others...), opts)
	if err != nil || len(lint.Errors()) > 0 {
		return lint, nil, err
	}
	made, err := stamp.Certify(file, by, notes, time.Now())
	if err != nil {
		return nil, nil, err
	}
	return lint, certification(file, stamp.Certified, made), nil
}

func certification(file string, status stamp.Status, s *stamp.Stamp) *report.Certification {
	c := &report.Certification{Status: string(status), File: file}
	if s != nil {
		c.Revision, c.Date, c.By, c.Decisions = s.Revision, s.Date, s.By, s.Decisions
	}
	return c
}

// isUserFile tells the user's files from embedded ones, and from whatever a #line directive may name.
func isUserFile(file string) bool {
	info, err := source.Stat(file)
	return err == nil && info.Mode().IsRegular()
}

// hasWrittenContract tells an annotation from what a front end supplies in its stead, which has no place of its own.
func hasWrittenContract(proc *kernel.Proc) bool {
	return proc.Contract != nil && proc.Contract.Line > 0 && proc.Contract.Pos != proc.Pos
}

// stamps remembers the certification of each file, which is nil for an embedded one.
type stamps map[string]*report.Certification

func (known stamps) ofFile(file string) (*report.Certification, error) {
	if _, isRead := known[file]; !isRead {
		if known[file] = nil; isUserFile(file) {
			status, found, err := stamp.Read(file)
			if err != nil {
				return nil, err
			}
			known[file] = certification(file, status, found)
		}
	}
	return known[file], nil
}

func isCertified(c *report.Certification) bool {
	return c == nil || c.Status == string(stamp.Certified)
}

// ofContract returns nil unless the user wrote the contract. It is certified only if the files of the
// logic functions that it uses are too.
func (known stamps) ofContract(program *kernel.Program, proc *kernel.Proc) (*report.Certification, error) {
	if !hasWrittenContract(proc) {
		return nil, nil
	}
	contract := proc.Contract
	own, err := known.ofFile(contract.File)
	if own == nil || !isCertified(own) {
		return own, err
	}
	for _, file := range definingFiles(program, contract) {
		if used, err := known.ofFile(file); err != nil || !isCertified(used) {
			return used, err
		}
	}
	return own, nil
}

// definingFiles lists the files of a contract's clauses, and of the logic functions that they reach.
func definingFiles(program *kernel.Program, contract *kernel.Contract) []string {
	var files []string
	var walk func(*term.Term)
	walk = term.Walker(func(t *term.Term) bool {
		if f := program.Function(t.Name); t.Op == term.OpApply && f != nil {
			files = append(files, f.File)
			for _, part := range append([]*term.Term{f.Body}, f.Cases...) {
				if part != nil {
					walk(part)
				}
			}
		}
		return t.Has(term.OpApply)
	})
	for _, t := range contract.Terms() {
		walk(t)
	}
	return files
}

// readStamps finds how the contract of each chosen function stands. With RequireCertified it
// refuses any that is not certified, and the same of their callees.
func (s *Session) readStamps() (map[*subject]*report.Certification, error) {
	known, found := stamps{}, map[*subject]*report.Certification{}
	checked := map[*kernel.Proc]bool{}
	for _, sub := range s.chosen() {
		if sub.proc == nil {
			continue
		}
		var err error
		if found[sub], err = known.ofContract(sub.program, sub.proc); err != nil {
			return nil, err
		}
		if !s.opts.RequireCertified {
			continue
		}
		for _, proc := range reachedFrom(sub.program, sub.proc, checked) {
			switch c, err := known.ofContract(sub.program, proc); {
			case err != nil:
				return nil, err
			case !isCertified(c):
				return nil, kernel.Errorf(proc.Contract.Pos, "the contract of %s is not certified: %v", proc.Name, c)
			}
		}
	}
	if s.opts.RequireCertified && !slices.ContainsFunc(s.chosen(), func(sub *subject) bool { return found[sub] != nil }) {
		return nil, errors.New("no function to verify has a contract, so nothing is certified")
	}
	return found, nil
}

// reachedFrom returns root and what it may call, directly or not, apart from those seen before.
func reachedFrom(program *kernel.Program, root *kernel.Proc, seen map[*kernel.Proc]bool) []*kernel.Proc {
	var reached []*kernel.Proc
	add := func(proc *kernel.Proc) {
		if proc != nil && !seen[proc] {
			seen[proc], reached = true, append(reached, proc)
		}
	}
	add(root)
	for i := 0; i < len(reached); i++ {
		kernel.Walk(reached[i].Body, func(stmt kernel.Stmt) {
			if call, ok := stmt.(*kernel.Call); ok {
				add(program.Proc(call.Callee))
				for _, target := range call.Targets {
					add(program.Proc(target.Callee))
				}
			}
		})
	}
	return reached
}
