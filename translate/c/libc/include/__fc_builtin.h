#pragma once
#include <stddef.h>

/*@ requires low <= high;
    assigns \nothing;
    ensures low <= \result <= high; */
int Frama_C_interval(int low, int high);

/*@ assigns \nothing;
    ensures \result == a || \result == b; */
int Frama_C_nondet(int a, int b);

/*@ requires \valid(bytes + (0 .. count - 1));
    assigns bytes[0 .. count - 1]; */
void Frama_C_make_unknown(char *bytes, size_t count);
