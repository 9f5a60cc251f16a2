#ifndef STOCK_H
#define STOCK_H

enum unit { PIECE, KILOGRAM, LITRE };

typedef struct item {
  struct item *next;
  const char *name;
  enum unit unit;
  union {
    int pieces;
    double amount;
  } quantity;
  long cents;
} item;

#ifndef DECLARED
#define DECLARED
#endif

DECLARED item *insert_sorted(item *list, item *added);
DECLARED double worth(const item *list);

DECLARED void smooth(double *restrict out, const double *restrict in, int count);
DECLARED unsigned checksum(const char *text);

#endif
