package petsc

// sparseFolders hold the routines on sparse matrices that have contracts.
var sparseFolders = []string{"src/mat/impls/aij/seq", "src/mat/impls/aij/mpi"}

// sparseMembers is what members leaves to the model of sparse matrices. It may add to a struct that members has.
var sparseMembers = map[string]map[string]string{
	"Mat_SeqAIJ": {
		"i": "csr_starts((Mat)holder)", "j": "csr_columns((Mat)holder)", "a": "csr_values((Mat)holder)", "ilen": "csr_lengths((Mat)holder)",
		"nz": "((Mat)holder)->stored_count", "nonzerorowcnt": "((Mat)holder)->nonempty_count",
		"inode.use": "((Mat)holder)->by_inodes ? 1 : 0", "inode.checked": "((Mat)holder)->inodes_checked ? 1 : 0",
		"compressedrow.use": "((Mat)holder)->skips_rows ? 1 : 0", "compressedrow.nrows": "((Mat)holder)->filled_count",
		"compressedrow.i": "csr_filled_starts((Mat)holder)", "compressedrow.rindex": "csr_filled_rows((Mat)holder)",
	},
	"Mat_MPIAIJ": {"A": "((Mat)holder)->diagonal_block", "B": "((Mat)holder)->outer_block", "garray": "(PetscInt *)((Mat)holder)->outer_block"},
	"Mat_Part":   {"is_block": "((PetscObject)holder)->kind == 4 ? 1 : 0"},
}
