/* Shewchuk's predicates, with his names and signs, for C and C++. Include this in place of his
 * declarations and link taut in place of predicates.c. A program that declares them itself links
 * taut-shewchuk instead, and needs no edit.
 *
 * The sign of each result is exact for all finite doubles, in every rounding mode. A result differs
 * from the determinant by less than half of that, and by less than 2^-47 of the sum of its terms'
 * magnitudes. The `exact` forms are slower, and differ by less than 2^-50 of the determinant. A
 * determinant beyond the range of normal doubles gives the nearest of them. A coordinate that is
 * NaN or infinite gives NaN. */
#ifndef TAUT_GEOMETRY_SHEWCHUK_H
#define TAUT_GEOMETRY_SHEWCHUK_H

#ifdef __cplusplus
extern "C" {
#endif

/* Positive when a, b, c turn counter-clockwise. */
double taut_orient2d(const double* a, const double* b, const double* c);
double taut_orient2dexact(const double* a, const double* b, const double* c);

/* Positive when a, b, c look clockwise from d: the opposite of taut::orient3d. */
double taut_orient3d(const double* a, const double* b, const double* c, const double* d);
double taut_orient3dexact(const double* a, const double* b, const double* c, const double* d);

/* Positive when d is inside the circle through a, b, c, if their orient2d is positive. */
double taut_incircle(const double* a, const double* b, const double* c, const double* d);
double taut_incircleexact(const double* a, const double* b, const double* c, const double* d);

/* Positive when e is inside the sphere through the others, if their orient3d above is positive. */
double taut_insphere(const double* a, const double* b, const double* c, const double* d,
                     const double* e);
double taut_insphereexact(const double* a, const double* b, const double* c, const double* d,
                          const double* e);

/* insphere, with each point lifted to its height in place of its squared length. */
double taut_orient4d(const double* a, const double* b, const double* c, const double* d,
                     const double* e, double ah, double bh, double ch, double dh, double eh);
double taut_orient4dexact(const double* a, const double* b, const double* c, const double* d,
                          const double* e, double ah, double bh, double ch, double dh, double eh);

#ifdef __cplusplus
}
#endif

/* Defines each of the above without its prefix. `how` starts a definition, and `point` is the type
 * of a point. */
#define TAUT_SHEWCHUK_FORMS(how, point, form)                                                  \
  how double orient2d##form(point a, point b, point c) {                                       \
    return taut_orient2d##form(a, b, c);                                                       \
  }                                                                                            \
  how double orient3d##form(point a, point b, point c, point d) {                              \
    return taut_orient3d##form(a, b, c, d);                                                    \
  }                                                                                            \
  how double incircle##form(point a, point b, point c, point d) {                              \
    return taut_incircle##form(a, b, c, d);                                                    \
  }                                                                                            \
  how double insphere##form(point a, point b, point c, point d, point e) {                     \
    return taut_insphere##form(a, b, c, d, e);                                                 \
  }                                                                                            \
  how double orient4d##form(point a, point b, point c, point d, point e, double ah, double bh, \
                            double ch, double dh, double eh) {                                 \
    return taut_orient4d##form(a, b, c, d, e, ah, bh, ch, dh, eh);                             \
  }
#define TAUT_SHEWCHUK_NAMES(how, point) \
  TAUT_SHEWCHUK_FORMS(how, point, )     \
  TAUT_SHEWCHUK_FORMS(how, point, exact)

#ifndef TAUT_NO_SHEWCHUK_NAMES

TAUT_SHEWCHUK_NAMES(static inline, const double*)

/* There is nothing to set up. The second form is TetGen's. */
static inline void exactinit(void) {}
#ifdef __cplusplus
static inline void exactinit(int, int, int, double, double, double) {}
#endif

#endif
#endif
