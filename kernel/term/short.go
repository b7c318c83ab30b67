package term

import (
	"strconv"
	"strings"
)

// Short is String, but gives a whole number that ends in very many zeros an exponent, as in 1.5e300. It is exact.
func (n Num) Short() string {
	const mostZeros = 20
	text := n.String()
	digits, negative := strings.CutPrefix(text, "-")
	significant := strings.TrimRight(digits, "0")
	if !n.IsInt() || len(digits)-len(significant) <= mostZeros {
		return text
	}
	text = strings.TrimSuffix(significant[:1]+"."+significant[1:], ".") + "e" + strconv.Itoa(len(digits)-1)
	if negative {
		return "-" + text
	}
	return text
}
