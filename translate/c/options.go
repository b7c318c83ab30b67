package c

// Options says how to read a run's C files.
type Options struct {
	IncludeDirs []string // as -I
	Defines     []string // as -D: NAME or NAME=VALUE
	// CompileCommands is a compile_commands.json, or its folder. The -I, -D, -U
	// and -include flags that it gives a file apply to that file.
	CompileCommands string
	// RealFloats reads float and double as exact reals, and not as IEEE-754.
	RealFloats bool
	// ComplexScalars asks a profile for its complex scalar type.
	ComplexScalars bool
	// UnsignedOverflow makes wrapping in unsigned arithmetic an obligation.
	UnsignedOverflow bool
	// UnsignedDowncast makes a conversion to an unsigned type that changes the value an obligation.
	UnsignedDowncast bool
	// PointerRange makes it an obligation that arithmetic leaves a pointer within its object, or just past it.
	PointerRange bool
	// Functions are the names or IDs of those that get a verdict. Empty means all.
	Functions []string
	// AllContracts gives a procedure to every prototype with a contract of the user's, even if nothing calls it.
	AllContracts bool
	// Borrow maps a function to the one whose contract it takes, by position, if it has none of its own.
	Borrow map[string]string
	// Jobs is how many translation units may be parsed at once; by default, one.
	Jobs int
	// Profiles are the libraries that the files may use, besides the C library.
	Profiles []*Profile
}
