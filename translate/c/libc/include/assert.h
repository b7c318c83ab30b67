#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
void __vcgen_assert(_Bool holds, const char *text);
#define assert(condition) __vcgen_assert(condition, #condition)
#endif
#define static_assert _Static_assert
