/* A hull and a triangulation from C. */
#include <inttypes.h>
#include <stdio.h>

#include <taut/geometry/c_interface.h>

int main(void) {
  const double points[] = {0, 0, 4, 0, 1, 1, 4, 3, 0, 3};
  taut_executor* cpu = NULL;
  taut_hull hull = {0};
  taut_mesh mesh = {0};
  const int fine = taut_open_cpu(0, &cpu) == TAUT_OK &&
                   taut_convex_hull(cpu, points, 5, 2, &hull) == TAUT_OK &&
                   taut_delaunay(cpu, points, 5, 2, &mesh) == TAUT_OK;
  if (fine) {
    printf("vertices");
    for (size_t k = 0; k < hull.vertex_count; ++k) {
      printf(" %" PRIu64, hull.vertices[k]);
    }
    printf(", area %g, %zu triangles\n", hull.area, mesh.simplex_count);
  } else {
    fprintf(stderr, "%s\n", taut_last_error());
  }
  taut_free_mesh(&mesh);
  taut_free_hull(&hull);
  taut_close(cpu);
  return fine ? 0 : 1;
}
