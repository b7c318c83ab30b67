package parse

import (
	"runtime/metrics"
	"time"
)

// The memory that parsing may take is MaxMemory, and MemoryPerByte more for each byte of source in each unit.
// Even a bare table of one-digit numbers needs less than half of that.
const (
	MaxMemory     = 640 << 20
	MemoryPerByte = 1000
)

func heapBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// awaitWithinMemory returns 0 once done is closed, or the limit as soon as the heap has grown by more.
// cc limits the number of tokens but not their length, which ## or # can double again and again.
// It cannot be stopped, so after a refusal the caller should end the process.
func (r *Reader) awaitWithinMemory(done <-chan struct{}, before int64, units int) int64 {
	ticker := time.NewTicker(20 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-done:
			return 0
		case <-ticker.C:
		}
		limit := int64(MaxMemory)
		r.lock.Lock()
		for _, file := range r.files {
			limit += MemoryPerByte * int64(units) * int64(len(file.Text))
		}
		r.lock.Unlock()
		if heapBytes()-before > limit {
			return limit
		}
	}
}
