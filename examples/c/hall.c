/* A game loop in C. Forty people cross a hall that has a wall with two doors, and the nearer door shuts in their faces.
 */
#include <lodbench/lod.h>
#include <stdio.h>
#include <stdlib.h>

#define PEOPLE 40

static void check(lod_status status) {
  if (status == LOD_OK) return;
  fprintf(stderr, "%s\n", lod_last_error());
  exit(1);
}

int main(void) {
  /* Two floors, and the two thresholds between them. */
  static const char level[] =
      "v 0 0 0\nv 14 0 0\nv 14 0 -20\nv 0 0 -20\nf -4 -3 -2 -1\n"
      "v 16 0 0\nv 30 0 0\nv 30 0 -20\nv 16 0 -20\nf -4 -3 -2 -1\n"
      "v 14 0 -2\nv 16 0 -2\nv 16 0 -5\nv 14 0 -5\nf -4 -3 -2 -1\n"
      "v 14 0 -15\nv 16 0 -15\nv 16 0 -18\nv 14 0 -18\nf -4 -3 -2 -1\n";
  const lod_doorway doors[] = {{{15, 2, 0}, {15, 5, 0}}, {{15, 15, 0}, {15, 18, 0}}};
  lod_mesh_settings sizes;
  lod_agent_settings person;
  lod_handle mesh, crowd;
  lod_vec3 positions[PEOPLE], goals[PEOPLE];
  lod_agent people[PEOPLE], arrivals[PEOPLE];
  uint32_t i, frame, count, left = PEOPLE;

  check(lod_mesh_settings_default(&sizes));
  sizes.agent_radius_m = 0.3F;
  sizes.cell_size_m = 0.15F;
  check(lod_mesh_create_from_obj(level, sizeof level - 1, &sizes, doors, 2, &mesh));
  check(lod_crowd_create(NULL, mesh, &crowd));

  check(lod_agent_settings_default(&person));
  person.radius = 0.3F;
  person.preferred_speed = 1.4F;
  person.horizon_s = person.obstacle_horizon_s = 1;
  for (i = 0; i < PEOPLE; ++i) {
    const uint32_t column = i % 8, row = i / 8;
    positions[i] = (lod_vec3){2 + (float)column, 2 + (float)row, 0};
    goals[i] = (lod_vec3){positions[i].x + 18, positions[i].y, 0};
  }
  check(lod_crowd_add(crowd, positions, NULL, PEOPLE, &person, people));
  check(lod_crowd_set_goals(crowd, people, goals, PEOPLE, 0.5F));

  for (frame = 0; frame < 3600 && left > 0; ++frame) {
    check(lod_crowd_set_door_open(crowd, 0, frame < 60));
    check(lod_crowd_step(crowd, 1.0F / 30, NULL));
    check(lod_crowd_arrivals(crowd, arrivals, PEOPLE, &count));
    check(lod_crowd_remove(crowd, arrivals, count));
    left -= count;
  }
  printf("%u of %d arrived in %u s\n", (unsigned)(PEOPLE - left), PEOPLE, (unsigned)frame / 30);
  check(lod_destroy(crowd));
  check(lod_destroy(mesh));
  return left == 0 ? 0 : 1;
}
