/* The BLAS routines of blas.acsl, under their unmangled names. */
#pragma once

#undef PetscCallBLAS
#define PetscCallBLAS(name, call) \
  do { \
    call; \
  } while (0)

#undef BLASscal_
#undef BLAScopy_
#undef BLASswap_
#undef BLASaxpy_
#undef BLASdot_
#undef BLASdotu_
#undef BLASnrm2_
#undef BLASasum_
void BLASscal_(const PetscBLASInt *, const PetscScalar *, PetscScalar *, const PetscBLASInt *);
void BLAScopy_(const PetscBLASInt *, const PetscScalar *, const PetscBLASInt *, PetscScalar *, const PetscBLASInt *);
void BLASswap_(const PetscBLASInt *, PetscScalar *, const PetscBLASInt *, PetscScalar *, const PetscBLASInt *);
void BLASaxpy_(const PetscBLASInt *, const PetscScalar *, const PetscScalar *, const PetscBLASInt *, PetscScalar *, const PetscBLASInt *);
PetscScalar BLASdot_(const PetscBLASInt *, const PetscScalar *, const PetscBLASInt *, const PetscScalar *, const PetscBLASInt *);
PetscScalar BLASdotu_(const PetscBLASInt *, const PetscScalar *, const PetscBLASInt *, const PetscScalar *, const PetscBLASInt *);
PetscReal BLASnrm2_(const PetscBLASInt *, const PetscScalar *, const PetscBLASInt *);
PetscReal BLASasum_(const PetscBLASInt *, const PetscScalar *, const PetscBLASInt *);
