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

typedef int (*order)(const item *, const item *);

item *insert_sorted(item *list, item *added, order comes_before);
double worth(const item *list);

void smooth(double *restrict out, const double *restrict in, int count);
unsigned checksum(const char *text);

#endif
