#pragma once
/* The contracts are in source.acsl. The constant asks for the model of state counters. */
enum { PetscStatesCounted_ };
PetscErrorCode PetscTypeImplements(PetscBool);
PetscErrorCode PetscTypeAmong(PetscObject, PetscBool *, const char *, const char *);

#undef PetscObjectStateIncrease
#undef PetscObjectBaseTypeCompareAny
#undef PetscObjectTypeCompareAny
#undef PetscUseTypeMethod
PetscErrorCode PetscObjectStateIncrease(PetscObject);
#define PetscObjectBaseTypeCompareAny(object, among, ...) PETSC_AMONG_(object, among, __VA_ARGS__, "", "")
#define PetscObjectTypeCompareAny PetscObjectBaseTypeCompareAny
#define PETSC_AMONG_(object, among, first, second, ...) PetscTypeAmong(object, among, first, second)
#define PetscUseTypeMethod(object, ...) \
  do { \
    PetscCall(PetscTypeImplements(!!(object)->ops->PETSC_FIRST_ARG((__VA_ARGS__, unused)))); \
    PetscCall((*(object)->ops->PETSC_FIRST_ARG((__VA_ARGS__, unused)))(object PETSC_REST_ARG(__VA_ARGS__))); \
  } while (0)
