package c

import "vcgen/kernel"

// The kinds of obligation for the undefined behaviour of C, and for the optional checks.
const (
	KindOverflow          kernel.Kind = "signed-overflow"
	KindDivision          kernel.Kind = "division-by-zero"
	KindShift             kernel.Kind = "shift"
	KindFloatToInteger    kernel.Kind = "float-to-integer"
	KindNull              kernel.Kind = "null-dereference"
	KindDangling          kernel.Kind = "dangling-pointer"
	KindBounds            kernel.Kind = "out-of-bounds"
	KindAlignment         kernel.Kind = "misaligned-access"
	KindReadOnly          kernel.Kind = "read-only-write"
	KindUninitialized     kernel.Kind = "uninitialized-read"
	KindFree              kernel.Kind = "invalid-free"
	KindMissingReturn     kernel.Kind = "missing-return"
	KindPointerDifference kernel.Kind = "pointer-difference"
	KindArraySize         kernel.Kind = "array-size"
	KindUnreachable       kernel.Kind = "unreachable"
	KindUnsequenced       kernel.Kind = "unsequenced"
	KindCallTarget        kernel.Kind = "call-target"
	KindIndexOverflow     kernel.Kind = "index-overflow"
	KindPointerRange      kernel.Kind = "pointer-range"
	KindUnsignedOverflow  kernel.Kind = "unsigned-overflow"
	KindUnsignedDowncast  kernel.Kind = "unsigned-downcast"
)
