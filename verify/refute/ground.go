package refute

import (
	"slices"
	"strconv"

	"vcgen/kernel/term"
)

// grounder rids a formula of the quantifiers that have no bounds. It names a witness for each
// existential, and keeps only some instances of each universal, so the result is weaker.
type grounder struct {
	done       map[signed]*term.Term
	universals []*universal
	serial     int
	bound      int // how far to count for an integer that nothing else suggests values for

	scan  func(*term.Term)
	terms map[slot][]*term.Term // the closed terms seen in each slot
}

// universal is a quantifier that a symbol stands in for.
type universal struct {
	proxy, lambda *term.Term
	wanted        bool
	tried         map[*term.Term]bool // its instances so far
}

// slot is a key position of a map symbol, or an argument position of a function.
type slot struct {
	name     string
	position int
}

// The limits of instantiation.
const (
	firstRounds   = 2
	roundLimit    = 200 // new instances of one quantifier in one round
	maxUniversals = 2000
)

func newGrounder(bound int) *grounder {
	g := &grounder{bound: min(bound, usualBound), done: map[signed]*term.Term{}, terms: map[slot][]*term.Term{}}
	g.scan = term.Walker(func(t *term.Term) bool {
		slotsOf(t, func(at slot, arg *term.Term) {
			if arg.IsClosed() && !slices.Contains(g.terms[at], arg) {
				g.terms[at] = append(g.terms[at], arg)
			}
		})
		return t.Has(term.OpSelect, term.OpApply)
	})
	return g
}

func slotsOf(t *term.Term, visit func(slot, *term.Term)) {
	name, args := t.Name, t.Args
	switch t.Op {
	case term.OpSelect:
		name, args = args[0].Name, args[1:]
	case term.OpApply:
	default:
		return
	}
	for i, arg := range args {
		visit(slot{name, i}, arg)
	}
}

// ground returns f with its first instances.
func (g *grounder) ground(f *term.Term) *term.Term {
	parts := []*term.Term{g.strip(f, true)}
	for range firstRounds {
		parts = append(parts, g.round(parts[len(parts)-1]))
	}
	return term.And(parts...)
}

func (g *grounder) symbol(sort *term.Sort) *term.Term {
	g.serial++
	return term.Sym("witness!"+strconv.Itoa(g.serial), sort)
}

func (g *grounder) strip(f *term.Term, wanted bool) *term.Term {
	key := signed{f, wanted}
	if !f.Has(term.OpForall, term.OpExists) {
		return key.term()
	}
	if g.done[key] != nil {
		return g.done[key]
	}
	result := pushSign(key, g.strip)
	switch {
	case result != nil:
	case f.Op != term.OpForall && f.Op != term.OpExists:
		result = key.term() // a quantifier inside an atom is left to the solver
	case (f.Op == term.OpForall) == wanted:
		result = g.symbol(term.Bool)
		g.universals = append(g.universals, &universal{result, f.Args[0], wanted, map[*term.Term]bool{}})
	default:
		var witnesses []*term.Term
		for _, sort := range f.Args[0].Sort.Keys {
			witnesses = append(witnesses, g.symbol(sort))
		}
		result = g.strip(term.Open(f.Args[0], witnesses, term.Rebuild), wanted)
	}
	g.done[key] = result
	return result
}

// round returns new instances, at the terms of news and of all earlier news.
func (g *grounder) round(news ...*term.Term) *term.Term {
	if len(g.universals) == 0 {
		return term.True
	}
	for _, t := range news {
		g.scan(t)
	}
	var instances []*term.Term
	for i := 0; i < min(len(g.universals), maxUniversals); i++ {
		u := g.universals[i]
		limit := len(instances) + roundLimit
		candidates := g.candidates(u.lambda)
		var try func(values []*term.Term)
		try = func(values []*term.Term) {
			if len(values) < len(candidates) {
				for _, next := range candidates[len(values)] {
					if len(instances) < limit {
						try(append(values, next))
					}
				}
			} else if instance := term.Open(u.lambda, values, term.Rebuild); !u.tried[instance] {
				u.tried[instance] = true
				instances = append(instances, term.Implies(u.proxy, g.strip(instance, u.wanted)))
			}
		}
		try(nil)
	}
	return term.And(instances...)
}

// candidates returns, for each key of a lambda, the terms seen in the slots where its body has that key.
func (g *grounder) candidates(lambda *term.Term) [][]*term.Term {
	var keys []*term.Term
	for i, sort := range lambda.Sort.Keys {
		keys = append(keys, term.Sym("key!"+strconv.Itoa(i), sort))
	}
	found := make([][]*term.Term, len(keys))
	term.Walker(func(t *term.Term) bool {
		slotsOf(t, func(at slot, arg *term.Term) {
			if i := slices.Index(keys, arg); i >= 0 {
				for _, seen := range g.terms[at] {
					if seen.Sort.Base() == arg.Sort.Base() && !slices.Contains(found[i], seen) {
						found[i] = append(found[i], seen)
					}
				}
			}
		})
		return true
	})(term.Open(lambda, keys, term.Rebuild))
	for i, key := range keys {
		switch {
		case len(found[i]) > 0:
		case key.Sort.IsNumeric():
			for n := -1; n <= g.bound; n++ {
				found[i] = append(found[i], term.Number(key.Sort, term.N(int64(n))))
			}
		case key.Sort == term.Bool:
			found[i] = []*term.Term{term.False, term.True}
		default:
			found[i] = []*term.Term{term.Default(key.Sort)}
		}
	}
	return found
}
