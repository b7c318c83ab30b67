/* The routines of mat_blas.acsl. Their scalars go by value, since a kernel may pass the address of a member. */
#pragma once

#undef BLASgemv_
#undef BLASgemm_
void BLASgemv(char, PetscBLASInt, PetscBLASInt, PetscScalar, const PetscScalar *, PetscBLASInt, const PetscScalar *, PetscBLASInt, PetscScalar, PetscScalar *, PetscBLASInt);
void BLASgemm(char, char, PetscBLASInt, PetscBLASInt, PetscBLASInt, PetscScalar, const PetscScalar *, PetscBLASInt, const PetscScalar *, PetscBLASInt, PetscScalar, PetscScalar *, PetscBLASInt);
#define BLASgemv_(op, m, n, alpha, a, lda, x, incx, beta, y, incy) BLASgemv(*(op), *(m), *(n), *(alpha), a, *(lda), x, *(incx), *(beta), y, *(incy))
#define BLASgemm_(opa, opb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc) BLASgemm(*(opa), *(opb), *(m), *(n), *(k), *(alpha), a, *(lda), b, *(ldb), *(beta), c, *(ldc))
