#pragma once
#include <stddef.h>
typedef long ssize_t, off_t, time_t, clock_t;
typedef int pid_t;
typedef unsigned mode_t, uid_t, gid_t;
