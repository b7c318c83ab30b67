unsigned wraps(unsigned u) { return u + 1; } // refuted unsigned-overflow
unsigned narrows(int i) { return i; } // refuted unsigned-downcast
//@ requires i > 0;
unsigned in_range(int i) { return (unsigned)i - 1; } // verified
