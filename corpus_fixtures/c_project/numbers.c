#include "stock.h"

static const unsigned primes[4] = {31, 37, 41, 43};

/* Each value needs the last, so this is not vectorised: mlir-translate 16 drops the alignment of vector loads. */
void smooth(double *restrict out, const double *restrict in, int count) {
  for (int at = 1; at + 1 < count; ++at)
    out[at] = (out[at - 1] + 2 * in[at] + in[at + 1]) / 4;
}

unsigned checksum(const char *text) {
  unsigned sum = 7;
  for (int at = 0; text[at]; ++at)
    sum = sum * primes[at % 4] + (unsigned char)text[at];
  return sum;
}
