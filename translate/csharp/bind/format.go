package bind

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
)

// formatted spells out string.Format, or the Console's like methods, as a concatenation. It returns
// nil unless the format is a constant whose items are plain numbers of arguments, and so cannot throw.
func (b *binder) formatted(at types.Placed, group *methodGroup, args []actual) Expr {
	if len(group.methods) == 0 || len(args) == 0 {
		return nil
	}
	owner := group.methods[0].Owner
	if len(args) == 1 {
		if owner.Is("System.Console") && args[0].value.Type() != nil && args[0].value.Type() != b.Null {
			b.declineFormattable(args[0].value)
		}
		return nil
	}
	format, isConstant := args[0].value.(*Text)
	if !isConstant || !owner.Is("System.Console") && (owner != b.String || group.name != "Format") {
		return nil
	}
	var values []Expr
	var from func(i int) Expr
	from = func(i int) Expr {
		if i == len(args) {
			return b.fillIn(at, string(utf16.Decode(format.Value.Units())), values)
		}
		if t := args[i].value.Type(); t == nil || t.Kind == types.Array || t == b.Null || args[i].name != "" {
			return nil
		}
		return b.let(b.settled(args[i].value), func(value Expr) Expr {
			values = append(values, value)
			return from(i + 1)
		})
	}
	text := from(1)
	if text == nil || owner == b.String {
		return text
	}
	return b.callStatic(at, owner, group.name, text)
}

func (b *binder) fillIn(at types.Placed, format string, values []Expr) Expr {
	var text Expr = &Text{as(at, b.String), ""}
	for _, piece := range regexp.MustCompile(`\{\{|\}\}|\{[0-9]+\}|[^{}]+|.`).FindAllString(format, -1) {
		var next Expr = &Text{as(at, b.String), syntax.TextOf(piece)}
		switch {
		case piece == "{{" || piece == "}}":
			next = &Text{as(at, b.String), syntax.TextOf(piece[1:])}
		case piece == "{" || piece == "}":
			return nil
		case piece[0] == '{':
			index, err := strconv.Atoi(piece[1 : len(piece)-1])
			if err != nil || index >= len(values) {
				return nil
			}
			next = b.formattedText(values[index])
		}
		text = b.concat(at, text, next)
	}
	return text
}

// formattedText returns a value as a format item spells it.
func (b *binder) formattedText(e Expr) Expr {
	b.declineFormattable(e)
	return b.text(e)
}

// declineFormattable refuses a value that may implement IFormattable, whose method a format prefers to ToString().
func (b *binder) declineFormattable(e Expr) {
	if b.formattable == nil {
		b.formattable = slices.DeleteFunc(slices.Clone(b.Defs), func(d *types.Def) bool {
			return !slices.ContainsFunc(d.Self.Supertypes(), func(super *types.Type) bool {
				return super.Kind == types.Unknown && strings.HasSuffix(super.Name, "Formattable")
			})
		})
	}
	t := unwrapped(e.Type())
	for _, d := range b.formattable {
		if t.Kind == types.Parameter || t.IsTuple() || slices.ContainsFunc(d.Self.Supertypes(), func(super *types.Type) bool { return super.Def == t.Def }) {
			types.Decline(e, "the text of a value that may be a %s, which implements IFormattable", d.Name)
		}
	}
}
