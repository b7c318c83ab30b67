/* The routine of mat_blas.acsl. Its scalars go by value, since a kernel may pass the address of a member. */
#pragma once

#undef BLASgemv_
void BLASgemv(char, PetscBLASInt, PetscBLASInt, PetscScalar, const PetscScalar *, PetscBLASInt, const PetscScalar *, PetscBLASInt, PetscScalar, PetscScalar *, PetscBLASInt);
#define BLASgemv_(op, m, n, alpha, a, lda, x, incx, beta, y, incy) BLASgemv(*(op), *(m), *(n), *(alpha), a, *(lda), x, *(incx), *(beta), y, *(incy))
