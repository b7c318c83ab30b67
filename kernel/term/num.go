package term

import (
	"errors"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// Num is an immutable exact rational. Integers that fit a machine word cost no allocation.
type Num struct {
	small int64
	large *big.Rat // nil when small holds the value
}

// N returns the integer n.
func N(n int64) Num { return Num{small: n} }

// NumOfRat returns r, which the caller must not change afterwards.
func NumOfRat(r *big.Rat) Num {
	if r.IsInt() && r.Num().IsInt64() {
		return Num{small: r.Num().Int64()}
	}
	return Num{large: r}
}

// NumOfBig returns the integer n.
func NumOfBig(n *big.Int) Num {
	if n.IsInt64() {
		return Num{small: n.Int64()}
	}
	return Num{large: new(big.Rat).SetInt(n)}
}

// TwoTo returns 2 to the power n.
func TwoTo(n int) Num {
	if n < 63 {
		return N(1 << n)
	}
	return NumOfBig(new(big.Int).Lsh(big.NewInt(1), uint(n)))
}

// Rat returns the value, which the caller must not change.
func (a Num) Rat() *big.Rat {
	if a.large != nil {
		return a.large
	}
	return new(big.Rat).SetInt64(a.small)
}

// Big returns the numerator, which the caller must not change.
func (a Num) Big() *big.Int {
	if a.large != nil {
		return a.large.Num()
	}
	return big.NewInt(a.small)
}

// Int64 returns the value if it is an integer that fits.
func (a Num) Int64() (int64, bool) { return a.small, a.large == nil }

// Is reports whether a equals n.
func (a Num) Is(n int64) bool { return a.large == nil && a.small == n }

// IsInt reports whether a is an integer.
func (a Num) IsInt() bool { return a.large == nil || a.large.IsInt() }

// Sign returns -1, 0 or 1.
func (a Num) Sign() int { return a.Cmp(Num{}) }

// Cmp returns the sign of a - b.
func (a Num) Cmp(b Num) int {
	switch {
	case a.large == nil && b.large == nil:
		if a.small < b.small {
			return -1
		} else if a.small > b.small {
			return 1
		}
		return 0
	case b.large == nil && a.large.IsInt():
		return a.large.Sign()
	case a.large == nil && b.large.IsInt():
		return -b.large.Sign()
	case a.IsInt() && b.IsInt():
		return a.Big().Cmp(b.Big())
	}
	return a.Rat().Cmp(b.Rat())
}

// Add returns a + b.
func (a Num) Add(b Num) Num {
	if a.large == nil && b.large == nil {
		if sum := a.small + b.small; (sum > a.small) == (b.small > 0) {
			return N(sum)
		}
	}
	switch {
	case a.Is(0):
		return b
	case b.Is(0):
		return a
	case a.IsInt() && b.IsInt():
		return NumOfBig(new(big.Int).Add(a.Big(), b.Big()))
	}
	return NumOfRat(new(big.Rat).Add(a.Rat(), b.Rat()))
}

// Neg returns -a.
func (a Num) Neg() Num {
	if a.large == nil && a.small != math.MinInt64 {
		return N(-a.small)
	}
	return NumOfRat(new(big.Rat).Neg(a.Rat()))
}

// Sub returns a - b.
func (a Num) Sub(b Num) Num { return a.Add(b.Neg()) }

// Abs returns the magnitude of a.
func (a Num) Abs() Num {
	if a.Sign() < 0 {
		return a.Neg()
	}
	return a
}

// Mul returns a * b.
func (a Num) Mul(b Num) Num {
	switch {
	case a.Is(1):
		return b
	case b.Is(1):
		return a
	case a.large == nil && b.large == nil && magnitudeBits(a.small)+magnitudeBits(b.small) < 63:
		return N(a.small * b.small)
	case a.bitLen()+b.bitLen() > maxBits:
		panic(ErrTooLarge)
	case a.IsInt() && b.IsInt():
		return NumOfBig(new(big.Int).Mul(a.Big(), b.Big()))
	}
	return NumOfRat(new(big.Rat).Mul(a.Rat(), b.Rat()))
}

// maxBits bounds a product. Each squaring doubles a number's length, so a few dozen would never end.
const maxBits = 1 << 22

// ErrTooLarge is what [Num.Mul] panics with, rather than pass its limit. That is no bug, but input that asks too much.
var ErrTooLarge = errors.New("a number grows past the limit of 4,194,304 bits")

func (a Num) bitLen() int {
	if a.large == nil {
		return magnitudeBits(a.small)
	}
	return max(a.large.Num().BitLen(), a.large.Denom().BitLen())
}

func magnitudeBits(n int64) int {
	if n < 0 {
		n = -n
	}
	return bits.Len64(uint64(n))
}

// Over returns the exact quotient a / b. b must not be zero.
func (a Num) Over(b Num) Num {
	switch {
	case b.Is(-1):
		return a.Neg()
	case a.large != nil || b.large != nil:
		return NumOfRat(new(big.Rat).Quo(a.Rat(), b.Rat()))
	case a.small%b.small == 0:
		return N(a.small / b.small)
	}
	return NumOfRat(big.NewRat(a.small, b.small))
}

// DivMod returns the Euclidean quotient and remainder of two integers. b must not be zero.
func (a Num) DivMod(b Num) (quotient, remainder Num) {
	if a.large == nil && b.large == nil && b.small > 0 {
		q, r := a.small/b.small, a.small%b.small
		if r < 0 {
			q, r = q-1, r+b.small
		}
		return N(q), N(r)
	}
	q, r := new(big.Int).DivMod(a.Big(), b.Big(), new(big.Int))
	return NumOfBig(q), NumOfBig(r)
}

// Floor returns the greatest integer that is at most a.
func (a Num) Floor() Num {
	if a.IsInt() {
		return a
	}
	return NumOfBig(new(big.Int).Div(a.large.Num(), a.large.Denom()))
}

// Ceil returns the least integer that is at least a.
func (a Num) Ceil() Num { return a.Neg().Floor().Neg() }

// GCD returns the non-negative greatest common divisor of two integers.
func (a Num) GCD(b Num) Num {
	a, b = a.Abs(), b.Abs()
	for !b.Is(0) {
		_, r := a.DivMod(b)
		a, b = b, r
	}
	return a
}

// String prints an integer in decimal, and any other value as n/d.
func (a Num) String() string {
	if a.large == nil {
		return strconv.FormatInt(a.small, 10)
	}
	return a.large.RatString()
}

func (a Num) hash() uint64 {
	if a.large == nil {
		return uint64(a.small)
	}
	h := uint64(a.large.Sign())
	for _, word := range a.large.Num().Bits() {
		h = mix(h, uint64(word))
	}
	if !a.large.IsInt() {
		for _, word := range a.large.Denom().Bits() {
			h = mix(h, uint64(word))
		}
	}
	return h
}
