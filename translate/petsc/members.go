package petsc

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"vcgen/translate/c"
)

// members gives what code may read of PETSc's structs, in ACSL over the pointer `holder`.
// The local block of a dense matrix is a pointer at offset 1 into the matrix's handle, and its
// layouts are at offsets 1 (the rank's rows) and 2 (all columns) into the matrix's.
var members = map[string]map[string]string{
	"_p_PetscObject": {"type_name": "(char *)holder", "comm": "holder->comm"},
	"_n_PetscLayout": {
		"N":      `\offset(holder) == 1 ? holder->n : holder->N`,
		"n":      `\offset(holder) == 2 ? holder->N : holder->n`,
		"bs":     "holder->bs",
		"rstart": `\offset(holder) == 0 ? holder->rstart : 0`,
		"rend":   `\offset(holder) == 0 ? holder->rend : \offset(holder) == 1 ? holder->n : holder->N`,
	},
	"_p_Vec": {"map": `\base_addr(holder->map)`, "ops": "holder", "offloadmask": "PETSC_OFFLOAD_CPU", "stash.ignorenegidx": "holder->skips_negatives ? 1 : 0"},
	"_p_Mat": {
		"rmap": `\base_addr(holder->rmap) + \offset(holder)`, "cmap": `\base_addr(holder->cmap) + 2 * \offset(holder)`,
		"ops": "holder", "data": "holder", "hdr.comm": "comm_of(holder)",
		"assembled": "assembled(holder) ? 1 : 0", "insertmode": "assembled(holder) ? NOT_SET_VALUES : INSERT_VALUES",
		"preallocated": "1", "factortype": "0", "erroriffailure": "0",
	},
	"Mat_SeqDense": {"lda": "((Mat)holder)->lda", "v": `\storage(holder)`, "tau": `(char *)\null`},
	"Mat_Place":    {"is_block": `\offset(holder) == 1 ? 1 : 0`},
	"Mat_MPIDense": {"A": "(char *)holder + 1"},
	"Vec_Seq":      {}, "Vec_MPI": {}, "_p_IS": {},
}

// neverEmpty are the slots that the interface calls with no test. Like any operation with no fallback, they are assumed to be there.
var neverEmpty = []string{
	"VecOps_mdot", "VecOps_mtdot", "VecOps_stridescatter", "VecOps_stridesubsetscatter",
	"VecOps_pointwisemult", "VecOps_pointwisedivide", "VecOps_pointwisemax", "VecOps_pointwisemin", "VecOps_pointwisemaxabs",
}

// notForDense are the slots that a dense matrix leaves empty.
var notForDense = []string{"MatOps_eliminatezeros"}

// slotNumber is the index of a slot in the model field operations.
func slotNumber(slot string) int64 {
	number := fnv.New32a()
	number.Write([]byte(slot))
	return int64(number.Sum32())
}

// member says how code reads a member of a struct that the profile models.
func member(holder, name string) (c.Member, bool) {
	if table, isOps := strings.CutSuffix(holder, "Ops"); isOps && (table == "_Vec" || table == "_Mat") {
		slot := holder[1:] + "_" + name
		value := fmt.Sprintf("((PetscObject)holder)->operations[%d]", slotNumber(slot))
		if slices.Contains(neverEmpty, slot) {
			value = fmt.Sprintf("%s == 0 ? 1 : %[1]s", value)
		}
		if slices.Contains(notForDense, slot) {
			value = "dense_mat((Mat)holder) ? 0 : " + value
		}
		return c.Member{Value: value, Slot: slot}, true
	}
	if note, isNote := matrixNotes[name]; isNote && holder == "_p_Mat" {
		return note, true
	}
	known, isModelled := members[holder]
	sparse, isSparse := sparseMembers[holder]
	return c.Member{Value: cmp.Or(sparse[name], known[name])}, isModelled || isSparse
}
