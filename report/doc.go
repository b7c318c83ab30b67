// Package report holds the result of a run, and writes it in each format.
//
// A [Run] is plain data in the words of the source language: it holds no terms,
// and its JSON form loses nothing. So every format can be written from a report
// that was read back, and the reports of shards can be joined by [Merge].
//
// The verdicts that depend on other functions are worked out here too, by
// [Run.Settle], so that a whole run and a merged one cannot disagree.
package report
