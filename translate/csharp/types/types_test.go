package types

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/translate/csharp/syntax"
)

const hierarchy = `
interface ISource<out T> { T Get(); }
interface IRun { void Run(); }
class Animal : IRun { public virtual void Run() { } }
class Dog : Animal { public override void Run() { } }
class Puppy : Dog { public new virtual void Run() { } }
class Racer : Puppy, IRun { public override void Run() { } }
class Kennel<T> : ISource<T> { public T Get() => default; public class Door { } }
struct Tag : IRun { void IRun.Run() { } }
`

// resolver returns a function that gives the type with some spelling, in the scope of the hierarchy.
func resolver(t *testing.T) func(string) *Type {
	parse := func(text string) *syntax.File {
		file, err := syntax.Parse(text, kernel.Pos{File: "a.cs", Line: 1, Col: 1}, nil)
		require.NoError(t, err)
		return file
	}
	scope := NewUniverse([]*syntax.File{parse(hierarchy)}).Defs[0].Scope()
	return func(written string) *Type {
		return scope.Resolve(parse("delegate " + written + " D();").Members[0].Decl.(*syntax.DelegateDecl).Result)
	}
}

func TestSubtypes(t *testing.T) {
	named := resolver(t)
	for pair, want := range map[[2]string]bool{
		{"Racer", "Animal"}: true, {"Animal", "Dog"}: false, {"Tag", "IRun"}: true, {"IRun", "object"}: true,
		{"Dog[]", "Animal[]"}: true, {"Tag[]", "IRun[]"}: false, {"Dog[,]", "Animal[]"}: false, {"int[][]", "object[]"}: true,
		{"Kennel<Dog>", "ISource<Animal>"}: true, {"Kennel<Dog>", "Kennel<Animal>"}: false, {"Kennel<Tag>", "ISource<IRun>"}: false,
		{"OverflowException", "ArithmeticException"}: true, {"Dog[]", "IEnumerable<Animal>"}: true,
	} {
		assert.Equal(t, want, named(pair[0]).IsSubtypeOf(named(pair[1])), pair)
	}
}

func TestTypesAreInterned(t *testing.T) {
	named := resolver(t)
	assert.Same(t, named("Kennel<int?>.Door[]"), named("Kennel<System.Nullable<System.Int32>>.Door[]"))
	assert.NotSame(t, named("Kennel<int>.Door"), named("Kennel<long>.Door"))
	assert.Equal(t, "Kennel<int[][,]>.Door", named("Kennel<int[][,]>.Door").String())
}

func TestDispatch(t *testing.T) {
	named := resolver(t)
	for call, want := range map[[2]string]string{
		{"Dog", "Animal"}: "Dog.Run", {"Racer", "Animal"}: "Dog.Run", {"Racer", "Puppy"}: "Racer.Run",
		{"Puppy", "IRun"}: "Dog.Run", {"Racer", "IRun"}: "Racer.Run", {"Tag", "IRun"}: "Tag.Run",
	} {
		assert.Equal(t, want, named(call[0]).Implementation(named(call[1]).Declares("Run")[0]).String(), call)
	}
	assert.Equal(t, "Kennel<Dog>.Get", named("Kennel<Dog>").Implementation(named("ISource<Animal>").Declares("Get")[0]).String())
}
