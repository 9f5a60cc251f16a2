#include "stock.h"

static int is_cheaper(const item *left, const item *right) { return left->cents < right->cents; }

item *insert_sorted(item *list, item *added) {
  item **link = &list;
  while (*link && is_cheaper(*link, added))
    link = &(*link)->next;
  added->next = *link;
  *link = added;
  return list;
}

static double amount_of(const item *each) {
  switch (each->unit) {
  case PIECE:
    return each->quantity.pieces;
  case KILOGRAM:
    return each->quantity.amount;
  default:
    return each->quantity.amount / 2;
  }
}

double worth(const item *list) {
  double total = 0;
  for (; list; list = list->next)
    total += amount_of(list) * list->cents;
  return total / 100;
}
