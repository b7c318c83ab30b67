package term_test

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"

	"vcgen/kernel/term"
)

func TestShortIsExact(t *testing.T) {
	for _, text := range []string{"0", "-1000", "1/3", "1e30", "-1.25e308", "1000000000000000000000000000001"} {
		value, _ := new(big.Rat).SetString(text)
		assert.Equal(t, text, term.NumOfRat(value).Short())
	}
}
