package csharp

import "testing"

// These serve the tests that also import package verify, which imports this one.
var (
	RandomProgram  = randomProgram
	OutcomesOnMono = outcomesOnMono
	DotnetRoot     = dotnetRoot
	WriteSource    = writeSource
)

const ContractMark = contractMark

func InterpretedOutcome(t testing.TB, source, method string) (string, error) {
	return newMachine(t, source).outcome(t, method)
}
