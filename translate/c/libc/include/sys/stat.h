#pragma once
#include <time.h>
struct stat {
  unsigned long st_dev, st_ino, st_nlink;
  unsigned st_mode, st_uid, st_gid;
  unsigned long st_rdev;
  long st_size, st_blksize, st_blocks;
  struct timespec st_atim, st_mtim, st_ctim;
  long __reserved[3];
};
int stat(const char *, struct stat *), fstat(int, struct stat *), mkdir(const char *, mode_t);
