/* Shewchuk's four predicates, with his names and signs, for C and C++. Include this in place of his
 * declarations and link taut in place of predicates.c.
 *
 * The sign of each result is exact for all finite doubles. Its magnitude approximates the
 * determinant's, to about 2^-48 of the sum of its terms' magnitudes and far better when they
 * cancel. It is kept within the range of normal doubles. */
#ifndef TAUT_GEOMETRY_SHEWCHUK_H
#define TAUT_GEOMETRY_SHEWCHUK_H

#ifdef __cplusplus
extern "C" {
#endif

double taut_orient2d(const double* a, const double* b, const double* c);
double taut_orient3d(const double* a, const double* b, const double* c, const double* d);
double taut_incircle(const double* a, const double* b, const double* c, const double* d);
double taut_insphere(const double* a, const double* b, const double* c, const double* d,
                     const double* e);

#ifdef __cplusplus
}
#endif

#ifndef TAUT_NO_SHEWCHUK_NAMES

/* There is nothing to set up. */
static inline void exactinit(void) {}

/* Positive when a, b, c turn counter-clockwise. */
static inline double orient2d(const double* a, const double* b, const double* c) {
  return taut_orient2d(a, b, c);
}

/* Positive when a, b, c look clockwise from d: the opposite of taut::orient3d. */
static inline double orient3d(const double* a, const double* b, const double* c, const double* d) {
  return taut_orient3d(a, b, c, d);
}

/* Positive when d is inside the circle through a, b, c, if their orient2d is positive. */
static inline double incircle(const double* a, const double* b, const double* c, const double* d) {
  return taut_incircle(a, b, c, d);
}

/* Positive when e is inside the sphere through the others, if their orient3d above is positive. */
static inline double insphere(const double* a, const double* b, const double* c, const double* d,
                              const double* e) {
  return taut_insphere(a, b, c, d, e);
}

#endif
#endif
