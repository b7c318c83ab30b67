package stamp_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"vcgen/translate/stamp"
)

const program = `#define LIMIT 10
// Assumption: p and q may be
//   the same pointer.
/*@ requires *p < LIMIT; // small
    ensures *p == \old(*q) + 1; */
void step(int *p, int *q) {
  //@ assert p != 0;
  *p = *q + 1; /* "not a string */
}
`

var today = time.Date(2030, 5, 6, 0, 0, 0, 0, time.UTC)

func certified(t *testing.T, name, text string, notes ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	status, _, err := stamp.Read(path)
	require.NoError(t, err)
	require.Equal(t, stamp.Draft, status)
	_, err = stamp.Certify(path, "tester", notes, today)
	require.NoError(t, err)
	return path
}

func edit(t *testing.T, path, from, to string) {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Contains(t, string(text), from)
	require.NoError(t, os.WriteFile(path, []byte(strings.ReplaceAll(string(text), from, to)), 0o600))
}

func TestOnlyAChangeOfMeaningBreaksAStamp(t *testing.T) {
	for _, c := range []struct {
		file, from, to string
		want           stamp.Status
	}{
		{"a.c", "\n", "\r\n", stamp.Certified},
		{"a.c", "*p == ", "*p\n   @ ==", stamp.Certified},
		{"a.c", "// small", "*/\n/*@", stamp.Certified},
		{"a.c", "// vcgen-stamp", "   //  vcgen-stamp", stamp.Certified},
		{"a.c", "*p = *q + 1;", "*p = 1 + *q;", stamp.Certified},
		{"a.c", "assert p != 0", "assert q != 0", stamp.Certified},
		{"a.c", "assert p != 0", "admit p != 0", stamp.Changed},
		{"a.c", `\old(*q)`, "(*q)", stamp.Changed},
		{"a.c", "*p < LIMIT", "*p <= LIMIT", stamp.Changed},
		{"a.c", "LIMIT 10", "LIMIT 11", stamp.Changed},
		{"a.c", "int *p, int *q", "int *q, int *p", stamp.Changed},
		{"a.c", "/*@ requires", "/* requires", stamp.Changed},
		{"a.c", "ensures", "// ensures", stamp.Changed},
		{"a.h", "*p = *q + 1;", "*p = 1 + *q;", stamp.Changed},
	} {
		path := certified(t, c.file, program)
		edit(t, path, c.from, c.to)
		status, _, err := stamp.Read(path)
		require.NoError(t, err)
		assert.Equal(t, c.want, status, "%q to %q", c.from, c.to)
	}
}

func TestAStampKeepsItsDecisions(t *testing.T) {
	note := "ends */ here\n//@ axiom bad: \\false; \\"
	path := certified(t, "a.c", program, note)
	_, err := stamp.Certify(path, "second tester", []string{"later", note}, today)
	require.NoError(t, err)
	status, found, err := stamp.Read(path)
	require.NoError(t, err)
	assert.Equal(t, stamp.Certified, status)
	assert.Equal(t, 2, found.Revision)
	assert.Equal(t, "2030-05-06", found.Date)
	assert.Equal(t, "second tester", found.By)
	assert.Equal(t, []string{"p and q may be the same pointer.", note, "later"}, found.Decisions)
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.True(t, strings.HasPrefix(string(text), program+"\n// vcgen-stamp revision: 2\n"), string(text))

	edit(t, path, "revision: 2", "revision: two")
	_, _, err = stamp.Read(path)
	assert.ErrorContains(t, err, "a.c:11:1: this line of the stamp cannot be read")
}

func TestStampingKeepsTheEncoding(t *testing.T) {
	windows := strings.ReplaceAll(program, "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	require.NoError(t, err)
	for _, text := range []string{wide, "\ufeff" + windows, "// caf\xe9\n" + program} {
		path := certified(t, "a.c", text)
		stamped, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.True(t, strings.HasPrefix(string(stamped), text))
		status, _, err := stamp.Read(path)
		require.NoError(t, err)
		assert.Equal(t, stamp.Certified, status)
	}
}
