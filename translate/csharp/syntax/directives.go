package syntax

import (
	"strings"

	"vcgen/kernel"
)

// branch is an open #if.
type branch struct {
	at            kernel.Pos
	taken, inElse bool
}

// directive obeys the directive at hand, and skips what it excludes.
func (s *scanner) directive() {
	at := s.at
	name, argument := splitDirective(s.restOfLine())
	switch name {
	case "define", "undef":
		s.defined[argument] = name == "define"
	case "if":
		s.branches = append(s.branches, branch{at: at})
		s.enter(holds(argument, s.defined, at))
	case "elif", "else", "endif":
		if len(s.branches) == 0 || name != "endif" && s.branches[len(s.branches)-1].inElse {
			fail(at, "#%s has no #if", name)
		}
		if name == "endif" {
			s.branches = s.branches[:len(s.branches)-1]
			return
		}
		s.branches[len(s.branches)-1].inElse = name == "else"
		s.enter(name == "else" || holds(argument, s.defined, at))
	case "error":
		fail(at, "#error %s", argument)
	case "region", "endregion", "pragma", "nullable", "warning", "line":
	default:
		fail(at, "unknown directive #%s", name)
	}
}

func splitDirective(line string) (name, argument string) {
	line, _, _ = strings.Cut(line, "//")
	line = strings.TrimSpace(strings.TrimPrefix(line, "#"))
	return line[:wordLength(line)], strings.TrimSpace(line[wordLength(line):])
}

// enter reads on in a branch whose condition holds, unless an earlier one did.
// Otherwise it moves to the directive that ends the branch.
func (s *scanner) enter(condition bool) {
	if open := &s.branches[len(s.branches)-1]; condition && !open.taken {
		open.taken = true
		return
	}
	for depth := 0; s.offset < len(s.text); s.restOfLine() {
		s.advance(len(s.rest()) - len(strings.TrimLeft(s.rest(), " \t\n")))
		line, _, _ := strings.Cut(s.rest(), "\n")
		if !strings.HasPrefix(line, "#") {
			continue
		}
		switch name, _ := splitDirective(line); {
		case name == "if":
			depth++
		case name == "endif" && depth > 0:
			depth--
		case depth == 0 && (name == "endif" || name == "else" || name == "elif"):
			return
		}
	}
}

// condition evaluates the expression of an #if.
type condition struct {
	text    string
	defined map[string]bool
	at      kernel.Pos
	depth   int
}

func holds(text string, defined map[string]bool, at kernel.Pos) bool {
	c := condition{text: text, defined: defined, at: at}
	value := c.or()
	if strings.TrimSpace(c.text) != "" {
		c.fail()
	}
	return value
}

func (c *condition) fail() { fail(c.at, "the condition of this directive is malformed") }

func (c *condition) accept(symbol string) (found bool) {
	c.text, found = strings.CutPrefix(strings.TrimSpace(c.text), symbol)
	return found
}

func (c *condition) or() bool {
	value := c.and()
	for c.accept("||") {
		value = c.and() || value
	}
	return value
}

func (c *condition) and() bool {
	value := c.equality()
	for c.accept("&&") {
		value = c.equality() && value
	}
	return value
}

func (c *condition) equality() bool {
	for value := c.operand(); ; {
		switch {
		case c.accept("=="):
			value = value == c.operand()
		case c.accept("!="):
			value = value != c.operand()
		default:
			return value
		}
	}
}

func (c *condition) operand() bool {
	if c.depth++; c.depth > MaxNesting {
		c.fail()
	}
	defer func() { c.depth-- }()
	if c.accept("!") {
		return !c.operand()
	}
	if c.accept("(") {
		value := c.or()
		if !c.accept(")") {
			c.fail()
		}
		return value
	}
	name := c.text[:wordLength(c.text)]
	if name == "" {
		c.fail()
	}
	c.text = c.text[len(name):]
	return name == "true" || c.defined[name]
}
