/* A C program written for Shewchuk's predicates.c, with only its #include changed. */
#include <stdio.h>

#include <taut/geometry/shewchuk.h>

int main(void) {
  const double a[] = {0, 0, 0};
  const double b[] = {1, 0, 0};
  const double c[] = {0, 1, 0};
  const double below[] = {0, 0, -1};
  const double near[] = {0.25, 0.25, -0.25};
  const double tiny[] = {1e-300, 0};
  const double tinier[] = {1e-300, 5e-324};
  exactinit();
  printf("%g %g %g %g\n", orient2d(a, b, c), orient3d(a, b, c, below), incircle(a, b, c, near),
         insphere(a, b, c, below, near));
  printf("%s\n", orient2d(a, tiny, tinier) > 0 ? "left" : "not left");
  return 0;
}
