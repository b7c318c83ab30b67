package parse

import (
	"sort"
	"strings"

	"vcgen/translate/acsl"
)

// definition is a #define or #undef line.
type definition struct {
	name      string
	text      string // what follows the name
	undefines bool
	file      *File
}

// macroHistory holds the definitions of a translation unit in the order in which they took effect.
type macroHistory struct {
	runs   [][]definition
	byName map[string][]datedDefinition
}

type datedDefinition struct {
	*definition
	run int
}

// after returns the look-up for the macros in force after some runs of definitions.
func (h *macroHistory) after(runs int, libraryOnly bool) func(string) (acsl.Macro, bool) {
	if h.byName == nil {
		h.byName = map[string][]datedDefinition{}
		for i, run := range h.runs {
			for j := range run {
				h.byName[run[j].name] = append(h.byName[run[j].name], datedDefinition{&run[j], i})
			}
		}
	}
	return func(name string) (acsl.Macro, bool) {
		history := h.byName[name]
		count := sort.Search(len(history), func(i int) bool { return history[i].run >= runs })
		if count == 0 || history[count-1].undefines || libraryOnly && !history[count-1].file.Library {
			return acsl.Macro{}, false
		}
		return history[count-1].macro(), true
	}
}

func (d *definition) macro() acsl.Macro {
	text := withoutComments(d.text)
	if !strings.HasPrefix(text, "(") {
		return acsl.Macro{Body: strings.TrimSpace(text)}
	}
	list, body, _ := strings.Cut(text[1:], ")")
	macro := acsl.Macro{IsFunction: true, Body: strings.TrimSpace(body)}
	for param := range strings.SplitSeq(list, ",") {
		if param = strings.TrimSpace(param); param == "..." {
			macro.Params = append(macro.Params, "__VA_ARGS__")
		} else if param != "" {
			macro.Params = append(macro.Params, strings.TrimSpace(strings.TrimSuffix(param, "...")))
		}
	}
	return macro
}
