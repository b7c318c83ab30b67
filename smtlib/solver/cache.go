package solver

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"vcgen/internal/safefile"
)

// The cache has 256 shards, so it settles at 128 MiB.
const (
	cacheFormat = "answers-1"
	shardBytes  = 512 << 10
	blockBytes  = 4096 // what the smallest file takes
)

// cache is a directory with a file per answer; "" is no cache. A file appears
// whole or not at all, and starts with a checksum that covers its name too.
// It is only an optimisation, so a failure to read or write it is a miss.
type cache string

// answer is what a solver said about one query.
type answer struct {
	Status Status
	Reason string `json:",omitempty"`
	// Replies holds the values and the core that were asked for.
	Replies map[string]string

	key     string
	changed bool
}

func (c cache) exists() bool {
	_, err := os.Stat(filepath.Join(string(c), cacheFormat))
	return c != "" && err == nil
}

// keyOf covers all that an answer depends on. The wall clock does not count, since no answer that it cut short is kept.
func keyOf(prog *program, tuning Tuning, base, extra []byte) string {
	tuning.Timeout = 0
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%q %v %d\n%s%s", prog.identity, tuning, len(base), base, extra) // a hash takes all
	return hex.EncodeToString(hash.Sum(nil))
}

func (c cache) path(key string) string { return filepath.Join(string(c), cacheFormat, key[:2], key) }

func checksum(key string, payload []byte) []byte {
	return fmt.Appendf(nil, "%x", sha256.Sum256(append([]byte(key), payload...)))
}

func (c cache) load(key string) *answer {
	if c == "" {
		return nil
	}
	data, err := os.ReadFile(c.path(key))
	sum, payload, _ := bytes.Cut(data, []byte("\n"))
	found := &answer{key: key}
	if err != nil || !bytes.Equal(sum, checksum(key, payload)) || json.Unmarshal(payload, found) != nil {
		return nil
	}
	return found
}

func (c cache) store(a *answer) {
	if c == "" {
		return
	}
	path := c.path(a.key)
	payload, err := json.Marshal(a)
	if err != nil || len(payload) > shardBytes/2 || os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return
	}
	_ = safefile.Write(path, slices.Concat(checksum(a.key, payload), []byte("\n"), payload))
	// Listing a shard costs more than a write, so only one small write in eight does it.
	if len(payload) > blockBytes || strings.ContainsRune("08", rune(a.key[2])) {
		safefile.Trim(filepath.Dir(path), shardBytes, blockBytes)
	}
}
