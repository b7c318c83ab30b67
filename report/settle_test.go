package report

import (
	"bytes"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func function(id string, verdict Verdict, uses ...string) Function {
	return Function{ID: id, Name: id, Verdict: verdict, Uses: uses}
}

func TestSettleFollowsUses(t *testing.T) {
	run := Run{Functions: []Function{
		function("top", Verified, "middle"), function("middle", Verified, "wrong", "right"),
		function("wrong", Refuted, "weak"), function("right", Verified), function("weak", Unknown),
		function("even", Verified, "odd"), function("odd", Verified, "even"),
		function("ping", Verified, "pong"), function("pong", Unknown, "ping"),
		function("small", Bounded), function("onSmall", Verified, "small"),
		function("empty", Vacuous), function("onEmpty", Verified, "empty"),
	}}
	run.Settle()
	for id, restsOn := range map[string][]string{
		"top": {"wrong"}, "middle": {"wrong"}, "ping": {"pong"}, "onSmall": {"small"}, "onEmpty": {"empty"},
	} {
		assert.Equal(t, Conditional, run.Function(id).Verdict, id)
		assert.Equal(t, restsOn, run.Function(id).RestsOn, id)
	}
	for id, verdict := range map[string]Verdict{"right": Verified, "even": Verified, "odd": Verified, "wrong": Refuted, "pong": Unknown} {
		assert.Equal(t, verdict, run.Function(id).Verdict, id)
	}
}

func TestSettlePassesAssumptionsOn(t *testing.T) {
	axiom := Assumption{Kind: AssumedAxiom, Name: "a"}
	run := Run{Functions: []Function{function("leaf", Verified), function("mid", Verified, "leaf"), function("top", Verified, "mid"), function("other", Verified)}}
	run.Functions[0].Assumptions = []Assumption{axiom}
	run.Settle()
	run.Settle()
	assert.Equal(t, []Assumption{axiom}, run.Function("top").Assumptions)
	assert.Empty(t, run.Function("other").Assumptions)
}

func TestExitCode(t *testing.T) {
	for want, functions := range map[int][]Function{
		ExitVerified:  {{Verdict: Verified}, {Verdict: Bounded}},
		ExitRefuted:   {{Verdict: Unknown}, {Verdict: Refuted}, {Verdict: Vacuous}},
		ExitUndecided: {{Verdict: Verified}, {Verdict: Conditional}},
		ExitFault:     {{Verdict: Refuted}, {Verdict: Unknown, Fault: "in lazy"}},
	} {
		assert.Equal(t, want, (&Run{Functions: functions}).ExitCode())
	}
}

func asJSON(t require.TestingT, run *Run) []byte {
	var text bytes.Buffer
	require.NoError(t, run.WriteJSON(&text))
	return text.Bytes()
}

// shardsOf deals out functions as a sharded run does, and sends each report through JSON.
func shardsOf(t require.TestingT, functions []Function, count int) []*Run {
	shards := make([]*Run, count)
	for index := range shards {
		shard := &Run{Shard: &Shard{Index: index + 1, Count: count, Input: "digest"}}
		for i := index; i < len(functions); i += count {
			f := functions[i]
			f.Assumptions = append(slices.Clone(f.Assumptions), Assumption{Kind: AssumedShard, Name: "elsewhere"})
			shard.Functions = append(shard.Functions, f)
		}
		shard.Settle()
		var err error
		shards[index], err = ReadJSON(asJSON(t, shard))
		require.NoError(t, err)
	}
	return shards
}

func TestMergeEqualsTheWholeRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		functions := make([]Function, rapid.IntRange(1, 8).Draw(t, "functions"))
		anyID := rapid.Map(rapid.IntRange(0, len(functions)-1), strconv.Itoa)
		for i := range functions {
			verdict := rapid.SampledFrom([]Verdict{Verified, Verified, Verified, Refuted, Unknown}).Draw(t, "verdict")
			functions[i] = function(strconv.Itoa(i), verdict, rapid.SliceOfN(anyID, 0, 2).Draw(t, "uses")...)
			functions[i].Assumptions = []Assumption{{Kind: AssumedAxiom, Name: anyID.Draw(t, "axiom")}}
		}
		shards := shardsOf(t, functions, rapid.IntRange(1, 4).Draw(t, "shards"))
		merged, err := Merge(rapid.Permutation(shards).Draw(t, "order"))
		require.NoError(t, err)
		whole := &Run{Functions: functions}
		whole.Settle()
		require.Equal(t, string(asJSON(t, whole)), string(asJSON(t, merged)))
	})
}

func TestMergeRefuses(t *testing.T) {
	for message, spoil := range map[string]func([]*Run) []*Run{
		"shard 2/2 is missing":     func(s []*Run) []*Run { return s[:1] },
		"shard 1/2 is given twice": func(s []*Run) []*Run { return append(s, s[0]) },
		"different inputs":         func(s []*Run) []*Run { s[1].Shard.Input = "other"; return s },
		"made with --shard":        func(s []*Run) []*Run { s[1].Shard = nil; return s },
		"there is no shard 3/2":    func(s []*Run) []*Run { s[1].Shard.Index = 3; return s },
		"which no shard checks":    func(s []*Run) []*Run { s[1].Functions = nil; return s },
	} {
		_, err := Merge(spoil(shardsOf(t, []Function{function("f", Verified, "g"), function("g", Refuted)}, 2)))
		assert.ErrorContains(t, err, message)
	}
}

func TestReadJSONRefusesOtherDocuments(t *testing.T) {
	for _, text := range []string{"", "[]", `{"functions": []}`, `{"format": 1, "functions": [{"verdict": "fine"}]}`} {
		_, err := ReadJSON([]byte(text))
		assert.Error(t, err, text)
	}
}
