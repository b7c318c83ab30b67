package parse

import (
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"

	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/translate/acsl"
)

// locate returns where a token, or the outermost macro that produced it, was written.
func (u *Unit) locate(t cc.Token) (file *File, offset int) {
	at := t.Position()
	if file = u.byPath[at.Filename]; file == nil {
		return u.files[0], 0
	}
	return file, file.savedOffset(at.Offset)
}

// FileOf returns the file in which a token was written.
func (u *Unit) FileOf(t cc.Token) *File {
	file, _ := u.locate(t)
	return file
}

// PosOf returns the place of a token.
func (u *Unit) PosOf(t cc.Token) kernel.Pos {
	file, offset := u.locate(t)
	return file.PosAt(offset)
}

// Excerpt returns the text from one token to another, both included, or "" if a macro produced them.
func (u *Unit) Excerpt(first, last cc.Token) string {
	file, start := u.locate(first)
	other, end := u.locate(last)
	if other != file || start >= end || !strings.HasPrefix(file.Text[end:], last.SrcStr()) {
		return ""
	}
	return strings.Join(strings.Fields(file.Text[start:end+len(last.Src())]), " ")
}

// GhostText returns the ghost comment that holds a token, up to that token, or "".
func (u *Unit) GhostText(t cc.Token) string {
	if !u.hasGhosts {
		return ""
	}
	f, at := u.locate(t)
	i := sort.Search(len(f.ghosts), func(i int) bool { return f.ghosts[i].end > at })
	if i == len(f.ghosts) || f.ghosts[i].start > at {
		return ""
	}
	return f.Text[f.ghosts[i].start:max(at, f.ghosts[i].start+1)]
}

// Marker stands for an annotation in the syntax tree.
type Marker struct {
	File    *File
	comment annotationText
	unit    *Unit
	id      int
	seq     int
}

// DeclarationMarker returns the annotation that a declaration stands for, or nil.
func (u *Unit) DeclarationMarker(d *cc.Declaration) *Marker {
	if d == nil || d.StaticAssertDeclaration == nil {
		return nil
	}
	return u.marker(d.StaticAssertDeclaration.Token4)
}

// StatementMarker returns the annotation that an if stands for, or nil. The annotated statement is its else branch.
func (u *Unit) StatementMarker(s *cc.SelectionStatement) *Marker {
	if condition, ok := s.ExpressionList.(*cc.PrimaryExpression); ok && s.Case == cc.SelectionStatementIfElse {
		return u.marker(condition.Token)
	}
	return nil
}

// GhostPrefix returns the ghost code that an if stands for, or nil. The statement after that code is its else branch.
func (u *Unit) GhostPrefix(s *cc.SelectionStatement) *cc.CompoundStatement {
	list, ok := s.ExpressionList.(*cc.ExpressionList)
	if !ok || !u.hasGhosts || list.ExpressionList == nil || cc.NodeSource(list.ExpressionList.AssignmentExpression) != `"@ghost"` {
		return nil
	}
	if code, ok := list.AssignmentExpression.(*cc.PrimaryExpression); ok {
		return code.CompoundStatement
	}
	return nil
}

func (u *Unit) marker(t cc.Token) *Marker {
	if t.Ch != rune(cc.STRINGLITERAL) {
		return nil
	}
	digits, found := strings.CutPrefix(t.SrcStr(), markerPrefix)
	digits, text, fromMacro := strings.Cut(strings.TrimSuffix(digits, `"`), " ")
	id, err := strconv.Atoi(digits)
	if !found || err != nil || len(u.passes[id]) == 0 {
		return nil
	}
	comment := u.reader.comments[id]
	if fromMacro {
		comment.text = strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(text)
		comment.file, comment.offset = u.locate(t)
	}
	return &Marker{File: comment.file, comment: comment, unit: u, id: id, seq: t.Seq()}
}

// Annotation lexes the comment, and expands the macros that were in force there.
func (m *Marker) Annotation() (acsl.Annotation, error) {
	annotation, err := m.lex()
	if err != nil {
		return annotation, err
	}
	passes, pass := m.unit.passes[m.id], 0
	if differ(passes) {
		pass = min(slices.Index(m.unit.markers[m.id], m.seq), len(passes)-1)
	}
	return annotation.Expand(m.unit.macros.after(passes[pass], false))
}

func (m *Marker) lex() (acsl.Annotation, error) {
	kept := &m.unit.reader.comments[m.id]
	if ahead := kept.ahead; ahead != nil && kept.text == m.comment.text {
		kept.ahead = nil
		return *ahead, nil
	}
	return acsl.Lex(m.comment.text, m.File.PosAt(m.comment.offset))
}

// orderMarkers tells the copies of an annotation apart, if a header is included twice.
func (u *Unit) orderMarkers() {
	if !slices.ContainsFunc(slices.Collect(maps.Values(u.passes)), differ) {
		return
	}
	u.markers = map[int][]int{}
	for list := u.AST.TranslationUnit; list != nil; list = list.TranslationUnit {
		for _, t := range cc.NodeTokens(list.ExternalDeclaration) {
			if m := u.marker(t); m != nil {
				u.markers[m.id] = append(u.markers[m.id], m.seq)
			}
		}
	}
}

func differ(passes []int) bool { return slices.Min(passes) != slices.Max(passes) }

// LibraryMacros returns the look-up for the macros in force at the end of the unit, but for
// those of the user's own files, which must not capture the names in a library's contracts.
func (u *Unit) LibraryMacros() func(string) (acsl.Macro, bool) {
	return u.macros.after(len(u.macros.runs), true)
}
