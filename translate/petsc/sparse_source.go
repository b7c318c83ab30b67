package petsc

// sparseFolders hold the routines on sparse matrices that have contracts.
var sparseFolders = []string{"src/mat/impls/aij/seq", "src/mat/impls/aij/mpi"}

// sparseMembers is what members leaves to the model of sparse matrices. It may add to a struct that members has.
var sparseMembers = map[string]map[string]string{
	"Mat_SeqAIJ": {},
	"Mat_MPIAIJ": {},
}
