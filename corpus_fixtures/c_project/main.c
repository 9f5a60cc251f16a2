/* mlir-translate 16 crashes on the debug info of a function that is only declared. */
#define DECLARED __attribute__((nodebug))

#include "stock.h"

DECLARED int printf(const char *format, ...);

static item items[3];

static item *stocked(int slot, const char *name, enum unit unit, int amount, long cents) {
  item *each = &items[slot];
  each->name = name;
  each->unit = unit;
  each->cents = cents;
  if (unit == PIECE)
    each->quantity.pieces = amount;
  else
    each->quantity.amount = amount * 0.25;
  return each;
}

int main(void) {
  item *list = insert_sorted(0, stocked(0, "flour", KILOGRAM, 10, 120));
  list = insert_sorted(list, stocked(1, "eggs", PIECE, 12, 35));
  list = insert_sorted(list, stocked(2, "milk", LITRE, 6, 99));
  for (const item *each = list; each; each = each->next)
    printf("%s %ld %u\n", each->name, each->cents, checksum(each->name));
  printf("worth %.4f\n", worth(list));

  double raw[9], smoothed[9] = {0};
  for (int at = 0; at < 9; ++at)
    raw[at] = at * at % 7;
  smooth(smoothed, raw, 9);
  for (int at = 0; at < 9; ++at)
    printf("%.2f ", smoothed[at]);
  printf("\n");
  return 0;
}
