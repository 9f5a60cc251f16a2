/* LLVM 16 makes constant expressions of these, some of kinds that later releases have only as instructions. */
extern int optional __attribute__((weak));
extern int cells[4];

int is_linked(int x) { return (&optional != 0) + x + cells[2]; }
long scaled(long x) { return (long)cells * 3 + x + cells[1]; }
