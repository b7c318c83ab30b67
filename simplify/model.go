package simplify

import (
	"hash/fnv"

	"vcgen/kernel/term"
)

// value is what a model makes of a term. A bool is 0 or 1.
type value struct {
	term.Num
	known bool
}

func truth(b bool) value { return value{term.BoolLit(b).Num, true} }

func (v value) is(b bool) bool { return v.known && v.Is(1) == b }

// key identifies a value. A collision would only cost an instance.
func (v value) key() uint64 {
	if n, ok := v.Int64(); ok {
		return uint64(n)
	}
	digest := fnv.New64()
	_, _ = digest.Write([]byte(v.String())) // a hash takes all
	return digest.Sum64()
}

func mixKey(h, x uint64) uint64 {
	h = (h ^ x) * 0x9E3779B97F4A7C15
	return h ^ h>>31
}

// isOpaque reports whether only the solver can give the value of t from those of its operands.
func isOpaque(t *term.Term) bool {
	switch t.Op {
	case term.OpLiteral, term.OpNot, term.OpAnd, term.OpOr, term.OpImplies, term.OpIte, term.OpEq, term.OpLe, term.OpLt,
		term.OpAdd, term.OpToReal, term.OpFloor, term.OpWrap:
		return false
	case term.OpMul, term.OpDiv, term.OpMod:
		return isNonlinearNode(t) || t.Args[1] == term.Zero
	}
	return true
}

// evaluator gives terms their values in a model, or says that it does not settle them.
type evaluator struct {
	model *model
	// trusting takes the solver's value of every term. Otherwise only those that matter in the model count.
	trusting bool
	memo     map[*term.Term]value

	q      *template // whose body is being evaluated, or nil
	values []*term.Term
	stack  []value // for the variables of lambdas
	steps  int
	// missing counts the applications, and the cells at new keys, that the model does not have.
	missing int
}

const evaluationSteps = 4000

// of evaluates a ground term, or a part of q at values.
func (e *evaluator) of(t *term.Term, q *template, values []*term.Term) value {
	e.q, e.values, e.steps, e.missing = q, values, evaluationSteps, 0
	return e.eval(t)
}

func (e *evaluator) isOpen(t *term.Term) bool { return e.q != nil && e.q.open[t] != 0 }

func (e *evaluator) eval(t *term.Term) value {
	switch {
	case t.Op == term.OpLiteral:
		return value{t.Num, true}
	case t.Op == term.OpBound:
		return e.stack[len(e.stack)-1-t.Index()]
	case e.isOpen(t) && t.Op == term.OpSym:
		if bound := e.values[e.q.position(t)]; bound != nil {
			return e.eval(bound)
		}
		return value{}
	case e.isOpen(t) || !t.IsClosed():
		if e.steps--; e.steps < 0 {
			return value{}
		}
		return e.compute(t)
	}
	v, ok := e.memo[t]
	if !ok {
		if v = e.model.answers[t]; !v.known || !e.trusting && t.Op != term.OpSym && !e.model.relevant[t] {
			v = e.compute(t)
		}
		e.memo[t] = v
	}
	return v
}

func (e *evaluator) compute(t *term.Term) value {
	switch t.Op {
	case term.OpSym:
		return value{}
	case term.OpForall, term.OpExists:
		e.missing++
		return value{}
	case term.OpAnd, term.OpOr, term.OpImplies:
		return e.junction(t)
	case term.OpIte:
		if cond := e.eval(t.Args[0]); cond.known {
			return e.eval(t.Args[2-cond.Sign()])
		}
		if a, b := e.eval(t.Args[1]), e.eval(t.Args[2]); a.known && b.known && a.Cmp(b.Num) == 0 {
			return a
		}
		return value{}
	case term.OpSelect:
		keys := make([]value, len(t.Args)-1)
		for i, key := range t.Args[1:] {
			keys[i] = e.eval(key)
		}
		return e.read(t.Args[0], keys)
	}
	if isOpaque(t) {
		key, ok := e.keyOf(t)
		v, present := e.model.table[key]
		if !ok || !present {
			e.missing++
			return value{}
		}
		return v
	}
	result := e.eval(t.Args[0])
	for _, arg := range t.Args[1:] {
		next := e.eval(arg)
		if result.known = result.known && next.known; result.known {
			result = binaryValue(t.Op, result, next)
		}
	}
	if result.known {
		return unaryValue(t, result)
	}
	return value{}
}

func (e *evaluator) junction(t *term.Term) value {
	deciding := t.Op != term.OpAnd
	result := truth(!deciding)
	for i, arg := range t.Args {
		if v := e.eval(arg); v.is(deciding != (t.Op == term.OpImplies && i == 0)) {
			return truth(deciding)
		} else if !v.known {
			result = value{}
		}
	}
	return result
}

func binaryValue(op term.Op, a, b value) value {
	switch op {
	case term.OpEq:
		return truth(a.Cmp(b.Num) == 0)
	case term.OpLe:
		return truth(a.Cmp(b.Num) <= 0)
	case term.OpLt:
		return truth(a.Cmp(b.Num) < 0)
	case term.OpAdd:
		a.Num = a.Add(b.Num)
	case term.OpMul:
		a.Num = a.Mul(b.Num)
	case term.OpDiv:
		a.Num, _ = a.DivMod(b.Num)
	case term.OpMod:
		_, a.Num = a.DivMod(b.Num)
	}
	return a
}

func unaryValue(t *term.Term, v value) value {
	switch t.Op {
	case term.OpNot:
		return truth(v.is(false))
	case term.OpFloor:
		v.Num = v.Floor()
	case term.OpWrap:
		_, offset := v.Sub(*t.Sort.Lo).DivMod(t.Sort.Size())
		v.Num = offset.Add(*t.Sort.Lo)
	}
	return v
}

// mapOf returns the map that m stands for: it follows variables, and conditionals that the model decides.
func (e *evaluator) mapOf(m *term.Term) *term.Term {
	switch {
	case m.Op == term.OpSym && e.isOpen(m) && e.values[e.q.position(m)] != nil:
		return e.mapOf(e.values[e.q.position(m)])
	case m.Op == term.OpIte:
		if cond := e.eval(m.Args[0]); cond.known {
			return e.mapOf(m.Args[2-cond.Sign()])
		}
	}
	return m
}

// operandKey identifies the value of an operand. A map is known only as a term.
func (e *evaluator) operandKey(t *term.Term) (uint64, bool) {
	if t.Sort.Kind == term.KindMap {
		m := e.mapOf(t)
		return m.Hash(), m.IsClosed() && !e.isOpen(m)
	}
	v := e.eval(t)
	return v.key(), v.known
}

// keyOf identifies an opaque operation at the values of its operands.
func (e *evaluator) keyOf(t *term.Term) (uint64, bool) {
	key, complete := uint64(t.Op), true
	for i := range len(t.Name) {
		key = key*31 + uint64(t.Name[i])
	}
	for _, arg := range t.Args {
		part, ok := e.operandKey(arg)
		key, complete = mixKey(key, part), complete && ok
	}
	return key, complete
}

func (e *evaluator) read(m *term.Term, keys []value) value {
	place, cell := uint64(0), mixKey(uint64(term.OpSelect), e.mapOf(m).Hash())
	for _, key := range keys {
		if !key.known {
			e.missing++
			return value{}
		}
		place, cell = mixKey(place, key.key()), mixKey(cell, key.key())
	}
	switch m = e.mapOf(m); m.Op {
	case term.OpLambda:
		e.stack = append(e.stack, keys...)
		defer func() { e.stack = e.stack[:len(e.stack)-len(keys)] }()
		return e.eval(m.Args[0])
	case term.OpPatch:
		if inside := e.read(m.Args[1], keys); inside.known {
			return e.read(m.Args[2*inside.Sign()], keys)
		}
		return value{}
	case term.OpStore:
		for i, key := range keysOf(m) {
			if written := e.eval(key); !written.known {
				return value{}
			} else if written.Cmp(keys[i].Num) != 0 {
				return e.read(m.Args[0], keys)
			}
		}
		return e.eval(valueOf(m))
	}
	v, present := e.model.table[cell]
	if !present && !e.model.places[place] {
		e.missing++
	}
	return v
}
