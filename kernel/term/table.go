package term

// Table is an immutable map from terms to values. A copy costs nothing, so each
// path through a program can have its own. The zero value is empty.
type Table[V comparable] struct{ root *tableNode[V] }

// tableNode is a node of a digital search tree on the bits of the key's hash.
type tableNode[V comparable] struct {
	key      *Term
	value    V
	children [4]*tableNode[V]
}

// Get returns the value of key, or the zero value.
func (t Table[V]) Get(key *Term) (value V) {
	for node, path := t.root, key.hash; node != nil; node, path = node.children[path&3], path>>2 {
		if node.key == key {
			return node.value
		}
	}
	return value
}

// With returns t with key set to value.
func (t Table[V]) With(key *Term, value V) Table[V] {
	result := Table[V]{}
	link := &result.root
	for node, path := t.root, key.hash; node != nil; node, path = node.children[path&3], path>>2 {
		clone := *node
		*link = &clone
		if node.key == key {
			clone.value = value
			return result
		}
		link = &clone.children[path&3]
	}
	*link = &tableNode[V]{key: key, value: value}
	return result
}

// Diff returns the keys whose values differ in t and other, in an order that
// repeats. It skips what the two share, so its cost follows the changes.
func (t Table[V]) Diff(other Table[V]) []*Term {
	var keys []*Term
	var none tableNode[V]
	var seen map[*Term]bool
	note := func(key *Term) {
		if key != nil && !seen[key] && t.Get(key) != other.Get(key) {
			if seen == nil {
				seen = map[*Term]bool{}
			}
			seen[key] = true
			keys = append(keys, key)
		}
	}
	var visit func(a, b *tableNode[V])
	visit = func(a, b *tableNode[V]) {
		if a == b {
			return
		}
		if a == nil {
			a = &none
		} else if b == nil {
			b = &none
		}
		if a.key != b.key || a.value != b.value {
			note(a.key)
			note(b.key)
		}
		for i := range a.children {
			visit(a.children[i], b.children[i])
		}
	}
	visit(t.root, other.root)
	return keys
}
