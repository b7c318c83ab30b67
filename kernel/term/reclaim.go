package term

import (
	"runtime"
	"weak"
)

// survivors is how many terms the last sweep kept. The locks of the table guard it.
var survivors int

// Reclaim frees the terms that nothing refers to any more, if more than slack
// may be. The table would otherwise grow for as long as the process lives.
// It is safe at any time, and returns how many terms the table holds.
func Reclaim(slack int) int {
	count := 0
	for i := range table {
		table[i].Lock()
		defer table[i].Unlock()
		count += table[i].count
	}
	if count <= 2*survivors+slack {
		return count
	}
	// Weak pointers cost too much to keep for every term, so they exist only across one collection.
	all := make([]weak.Pointer[Term], 0, count)
	for i := range table {
		for _, t := range table[i].buckets {
			for t != nil {
				all = append(all, weak.Make(t))
				t, t.next = t.next, nil
			}
		}
		table[i].buckets, table[i].count = nil, 0
	}
	runtime.GC()
	survivors = 0
	for _, pointer := range all {
		if t := pointer.Value(); t != nil {
			shardOf(t.hash).insert(t)
			survivors++
		}
	}
	return survivors
}
