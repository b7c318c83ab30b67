package term

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
)

// Term is an immutable node of the shared DAG. Build one with the constructors only.
type Term struct {
	Sort *Sort
	Args []*Term
	Name string
	Num  Num

	hash  uint64
	ops   uint64 // a bit for each operator in the term
	next  *Term  // the hash chain
	loose int32  // one more than the greatest unbound de Bruijn index
	Op    Op
}

// shard is one lock's share of the table of all terms.
type shard struct {
	sync.Mutex
	buckets []*Term
	count   int
}

var table [64]shard

func mix(h, x uint64) uint64 {
	h = (h ^ x) * 0x9E3779B97F4A7C15
	return h ^ h>>29
}

func hashString(s string) uint64 {
	h := uint64(len(s))
	for i := range len(s) {
		h = mix(h, uint64(s[i]))
	}
	return h
}

// intern returns the one term with these parts. It copies args.
func intern(op Op, sort *Sort, name string, num Num, args []*Term) *Term {
	h := mix(mix(mix(uint64(op)+1, sort.hash), num.hash()), hashString(name))
	for _, arg := range args {
		h = mix(h, arg.hash)
	}
	s := shardOf(h)
	s.Lock()
	defer s.Unlock()
	for t := *s.bucket(h); t != nil; t = t.next {
		if t.hash == h && t.Op == op && t.Sort == sort && t.Name == name && t.Num.Cmp(num) == 0 && slices.Equal(t.Args, args) {
			return t
		}
	}
	t := &Term{Op: op, Sort: sort, Name: name, Num: num, Args: slices.Clip(slices.Clone(args)), hash: h, ops: 1 << op}
	for _, arg := range args {
		t.ops |= arg.ops
		t.loose = max(t.loose, arg.loose)
	}
	switch op {
	case OpBound:
		t.loose = int32(num.small) + 1
	case OpLambda:
		t.loose = max(0, t.loose-int32(len(sort.Keys)))
	}
	s.insert(t)
	return t
}

func shardOf(hash uint64) *shard { return &table[hash>>58] }

// bucket returns the head of a hash chain, in a table with room for one more term.
func (s *shard) bucket(hash uint64) **Term {
	if s.count >= len(s.buckets) {
		s.grow()
	}
	return &s.buckets[hash&uint64(len(s.buckets)-1)]
}

func (s *shard) insert(t *Term) {
	bucket := s.bucket(t.hash)
	t.next, *bucket = *bucket, t
	s.count++
}

func (s *shard) grow() {
	buckets := make([]*Term, max(16, 4*len(s.buckets)))
	for _, t := range s.buckets {
		for t != nil {
			rest := t.next
			bucket := &buckets[t.hash&uint64(len(buckets)-1)]
			t.next, *bucket = *bucket, t
			t = rest
		}
	}
	s.buckets = buckets
}

// Hash returns a hash of the structure of t, which is the same in every run.
func (t *Term) Hash() uint64 { return t.hash }

// Compare orders terms by structure, the same way in every run.
func Compare(a, b *Term) int {
	if a.hash != b.hash || a == b {
		return cmp.Compare(a.hash, b.hash)
	}
	return cmp.Or(cmp.Compare(a.Op, b.Op), strings.Compare(a.Name, b.Name), a.Num.Cmp(b.Num),
		strings.Compare(a.Sort.name, b.Sort.name), slices.CompareFunc(a.Args, b.Args, Compare))
}

// Has reports, in constant time, whether one of ops occurs in t.
func (t *Term) Has(ops ...Op) bool {
	var mask uint64
	for _, op := range ops {
		mask |= 1 << op
	}
	return t.ops&mask != 0
}

// IsClosed reports whether every bound variable in t has its binder in t.
func (t *Term) IsClosed() bool { return t.loose == 0 }

// Loose returns one more than the greatest de Bruijn index that t leaves unbound.
func (t *Term) Loose() int { return int(t.loose) }

// Index returns the de Bruijn index of a bound variable.
func (t *Term) Index() int { return int(t.Num.small) }

// IsLiteral reports whether t is a value.
func (t *Term) IsLiteral() bool { return t.Op == OpLiteral }

// IsNumber reports whether t is an integer or real literal.
func (t *Term) IsNumber() bool { return t.Op == OpLiteral && t.Sort.IsNumeric() }

// Int64 returns the value of an integer or real literal that fits.
func (t *Term) Int64() (int64, bool) {
	n, ok := t.Num.Int64()
	return n, ok && t.IsNumber()
}

// Float returns the value of a float literal.
func (t *Term) Float() float64 { return math.Float64frombits(uint64(t.Num.small)) }
