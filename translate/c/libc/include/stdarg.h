#pragma once
typedef __builtin_va_list va_list, __gnuc_va_list;
void *__vcgen_variable_argument(va_list list);
#define va_start(list, last) ((void)((list) = 0))
#define va_arg(list, type) (*(type *)__vcgen_variable_argument(list))
#define va_copy(to, from) ((void)((to) = (from)))
#define va_end(list) ((void)0)
