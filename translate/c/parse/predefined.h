#define __STDC__ 1
#define __STDC_HOSTED__ 1
#define __STDC_VERSION__ 201112L
#define __VCGEN__ 1
#define __linux__ 1
#define __unix__ 1
#define __x86_64__ 1
#define __LP64__ 1
#define _LP64 1
#define __CHAR_BIT__ 8
#define __INT_MAX__ 2147483647
#define __LONG_MAX__ 9223372036854775807L
#define __SIZEOF_INT__ 4
#define __SIZEOF_LONG__ 8
#define __SIZEOF_POINTER__ 8
#define __SIZE_TYPE__ unsigned long
#define __PTRDIFF_TYPE__ long
#define __WCHAR_TYPE__ int
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __BYTE_ORDER__ 1234
#define __extension__
/* glibc declares these names itself for a compiler that is not gcc. */
#define _Float32 __vcgen_Float32
#define _Float64 __vcgen_Float64
#define _Float32x __vcgen_Float32x
#define _Float64x __vcgen_Float64x
#define _Noreturn __attribute__((noreturn))
#define __vcgen_text(...) #__VA_ARGS__
#define __FUNCTION__ __func__
#define __PRETTY_FUNCTION__ __func__
#define __builtin_expect(value, expected) ((long)(value))
#define __builtin_offsetof(type, member) ((unsigned long)&((type *)0)->member)
typedef void *__builtin_va_list;
int __predefined_declarator;
void __builtin_unreachable(void);
