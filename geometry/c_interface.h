/* Hulls and Delaunay triangulations for C, and for the languages that call it. The results are
 * those of convex_hull.hpp and delaunay.hpp.
 *
 * Points are `count` rows of `dimension` doubles, 2 or 3, in host memory. No call throws or exits.
 * One that fails zeroes its result, and taut_last_error says why. */
#ifndef TAUT_GEOMETRY_C_INTERFACE_H
#define TAUT_GEOMETRY_C_INTERFACE_H

/* NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming): this is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum taut_status {
  TAUT_OK = 0,
  TAUT_INVALID_INPUT = 1, /* NaN, infinity, a null pointer, a bad index, segments that cross */
  TAUT_OUT_OF_MEMORY = 2,
  TAUT_DEVICE_ERROR = 3, /* There is no usable GPU, or CUDA reported a failure. */
  TAUT_OTHER_ERROR = 4
} taut_status;

/* The message of this thread's latest failure. It lasts until the next. */
const char* taut_last_error(void);

/* Where calls run. It serves one thread at a time, and keeps its scratch memory between calls. */
typedef struct taut_executor taut_executor;

/* With at most `threads` threads; 0 means every core. */
taut_status taut_open_cpu(unsigned threads, taut_executor** executor);
taut_status taut_open_gpu(int device, taut_executor** executor);

/* Takes a null pointer too. Results outlive their executor. */
void taut_close(taut_executor* executor);

typedef struct taut_hull {
  int dimension; /* Of what the points span: -1 for none, 0 for a point, and so on. */

  /* Indices of points: counter-clockwise in 2D, and ascending in 3D. */
  size_t vertex_count;
  const uint64_t* vertices;

  /* In 3D, three indices of points each, counter-clockwise from outside. */
  size_t triangle_count;
  const uint64_t* triangles;

  double perimeter; /* In 2D */
  double area;
  double volume; /* In 3D */

  void* owner; /* Of the arrays */
} taut_hull;

taut_status taut_convex_hull(taut_executor* executor, const double* points, size_t count,
                             int dimension, taut_hull* hull);

/* Frees the arrays and zeroes the struct, so a second call does no harm. */
void taut_free_hull(taut_hull* hull);

typedef struct taut_mesh {
  int dimension; /* Of what the points span. A simplex has one corner more. */

  /* Rows of dimension + 1 indices: of points, and of the simplices opposite them or else -1. */
  size_t simplex_count;
  const int32_t* simplices;
  const int32_t* neighbours;

  /* For each point, the lowest index of a point equal to it. */
  const int32_t* vertex_of;

  void* owner; /* Of the arrays */
} taut_mesh;

taut_status taut_delaunay(taut_executor* executor, const double* points, size_t count,
                          int dimension, taut_mesh* mesh);

/* Of 2D points. Each segment, which is two of their indices, becomes a run of edges. */
taut_status taut_constrained_delaunay(taut_executor* executor, const double* points, size_t count,
                                      const int32_t* segments, size_t segment_count,
                                      taut_mesh* mesh);

void taut_free_mesh(taut_mesh* mesh);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming) */

#endif
