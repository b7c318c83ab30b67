package source

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Observation is something that a front end learnt from the file system.
// A translation is a function of its options and of its observations.
type Observation struct {
	Path string
	// IsRead says that Seen is a digest of the file, and not just the type of what is at Path.
	IsRead bool
	Seen   string
}

// watchers holds a *sync.Map of observations for each call of [Watch] that is under way.
var watchers sync.Map

// Watch records what [Read] and [Stat] see, until stop is called. It watches the whole
// process, so that no caller can forget to report a file. Other runs can only add to the list.
func Watch() (stop func() []Observation) {
	seen := new(sync.Map)
	watchers.Store(seen, true)
	return func() (observations []Observation) {
		watchers.Delete(seen)
		for key := range seen.Range {
			observation, _ := key.(Observation)
			observations = append(observations, observation)
		}
		return observations
	}
}

func observe(look func() Observation) {
	look = sync.OnceValue(look)
	for key := range watchers.Range {
		seen, _ := key.(*sync.Map)
		seen.Store(look(), true)
	}
}

// Stat is [os.Stat] for a front end, whose result may depend on the type of a file but on nothing else in it.
func Stat(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	observe(func() Observation { return typeOf(path, info) })
	return info, err
}

func typeOf(path string, info fs.FileInfo) Observation {
	if info == nil {
		return Observation{Path: path}
	}
	return Observation{Path: path, Seen: info.Mode().Type().String()}
}

// contentOf covers where a path leads too, since #pragma once depends on that.
func contentOf(path string, raw []byte) Observation {
	target, _ := filepath.EvalSymlinks(path) // a failure is an outcome like any other
	return Observation{Path: path, IsRead: true, Seen: fmt.Sprintf("%x %s", sha256.Sum256(raw), target)}
}

// Holds reports whether the same look at the file system would see the same now.
func (o Observation) Holds() bool {
	info, err := os.Stat(o.Path)
	if !o.IsRead {
		return o == typeOf(o.Path, info)
	}
	if err != nil || !info.Mode().IsRegular() || info.Size() > MaxBytes {
		return false
	}
	raw, err := os.ReadFile(o.Path)
	return err == nil && o == contentOf(o.Path, raw)
}
