#include <petscmat.h>

/*@
  predicate vec(Vec v) = valid_vec(v) && assembled(v);
  predicate vec_like(Vec v, Vec w) = vec(v) && same_comm(v, w) && same_layout(v, w);
  predicate dense(Mat A) = valid_mat(A) && assembled(A) && dense_mat(A);
*/

#define COMM(object) PetscObjectComm((PetscObject)(object))
