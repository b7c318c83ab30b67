#pragma once
typedef int sig_atomic_t;
#define SIGINT 2
#define SIGABRT 6
#define SIGFPE 8
#define SIGSEGV 11
#define SIGTERM 15
#define SIGTRAP 5
int raise(int);
void (*signal(int, void (*)(int)))(int);
