package petsc

import (
	"regexp"
	"strings"
)

// The kernels of a parallel dense matrix call the interface on its local block, which is a
// sequential matrix of the rank's rows. The overlay of mpidense.h sends such a call of NAME to
// NAME_Block, whose contract is that of NAME, said of those rows and not collective.

const blockSuffix = "_Block"

// blockWords turns what a contract says of a matrix into the same of a local block.
var blockWords = [][2]string{
	{`(?m)^  [a-z ]+ (.*==> )?\\uniform\(.*\n`, ""},
	{`->entry\[0 \.\. (\w+)->rmap->N - 1\]`, "->entry[$1->rmap->rstart .. $1->rmap->rend - 1]"},
	{`->rmap->N\b`, "->rmap->n"},
	{`mat_at\((\w+), `, "mat_at($1, $1->rmap->rstart + "},
	{`(\w+put_mat)\((\w+)\)`, `mat_or_block($2) && \offset($2) == 1 && $1((Mat)\base_addr($2))`},
}

// deriveForBlock returns the text of the contract NAME_Block, or "" for any other name.
func deriveForBlock(name string) string {
	base, isBlock := strings.CutSuffix(name, blockSuffix)
	if !isBlock {
		return ""
	}
	whole, _ := Find(base)
	text := strings.Replace(whole.Text, " "+base+"(", " "+name+"(", 1)
	for _, word := range blockWords {
		text = regexp.MustCompile(word[0]).ReplaceAllString(text, word[1])
	}
	return text
}

// changesOwnRows reports whether a routine changes the entries of a local block.
func (l *linker) changesOwnRows(r *routine) bool {
	return r.library && strings.HasSuffix(r.proc.Name, blockSuffix) && l.changesMatrices(r.proc.Contract)
}
