/* One function for each kind of instruction and operand that C gives rise to. */
#include <stdarg.h>

typedef float floats __attribute__((vector_size(16)));
struct pair { long whole; double part; };

int table[8];
int (*hook)(int);
_Thread_local int private_flag;
void give_up(void) __attribute__((noreturn));

static int twice(int x) { return 2 * x; }
struct pair paired(long whole) { return (struct pair){whole, 1.5}; }
__attribute__((noinline)) struct pair constant_pair(void) { return (struct pair){1, 2.5}; }
long first_of(struct pair (*make)(long)) { return make(3).whole; }

int sum(int count, ...) {
  va_list list;
  va_start(list, count);
  int total = 0;
  while (count--) total += va_arg(list, int);
  va_end(list);
  return total;
}

int dispatch(int x) {
  switch (x) {
  case 1: case 2: return hook(x);
  case 5: return table[3];
  case 9: give_up();
  default: hook = twice; return x && private_flag;
  }
}

floats lanes(floats a, floats b, int at) {
  a[at] = b[1];
  return __builtin_shufflevector(a, b, 0, 5, 2, 7) * -b + (floats){1, 2, 3, 4};
}

int atomics(int *cell) {
  int expected = 1;
  __atomic_compare_exchange_n(cell, &expected, 2, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  return expected + __atomic_fetch_add(cell, 1, __ATOMIC_SEQ_CST);
}

int bits(unsigned x, int y) {
  int counted = __builtin_clz(x) + __builtin_ctz(x) + __builtin_popcount(x) + __builtin_abs(y), wrapped;
  return __builtin_add_overflow(counted, y, &wrapped) ? (x << y | x >> y) ^ (y >> 3 & x / y) : wrapped - x % y + y / 7 % 5;
}

double reals(double a, float b, unsigned c) {
  if (a != a || a > b || a <= c || a == 2) return (float)a - __builtin_fabs(b) + (unsigned)a;
  return a < 0 || b >= 1 ? a * b + (int)b : a / (long)c;
}

int orders(int a, int b, unsigned c, unsigned d) { return (a <= b) + (a >= 2 * b) + (c > d) + (c <= 3 * d) + (c >= d / 5); }

void copies(char *to, const char *from, int size) {
  char buffer[size];
  __builtin_memcpy(buffer, from, size);
  __builtin_memset(to, 0, size);
  __builtin_memmove(to, buffer, size / 2);
  __builtin_prefetch(to);
  __builtin_assume(size > 1);
}

char *addresses(long x, int *pointer) {
  __asm__("" : "+r"(x));
  return (char *)(x + (long)&table + (long)pointer);
}

int jumps(int which) {
  static void *const targets[] = {&&first, &&second};
  goto *targets[which];
first:
  return hook(1);
second:
  return 2;
}

static void add_to(float *restrict out, const float *restrict in, int count) {
  for (int at = 0; at < count; ++at) out[at] += in[at];
}
void add_twice(float *out, const float *in, int count) { add_to(out, in, count), add_to(out, in + 1, count); }
