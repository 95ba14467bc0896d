/* What a frame costs from C, beside C++. See native_frames.cpp. */
#include <lodbench/lod.h>
#include <stddef.h>

#define AGENTS 10000

void race_scene(lod_vec3* starts, lod_vec3* goals);
int race_frames(const char* language, const lod_vec3* (*their_frame)(void));

static lod_handle crowd;
static lod_agent agents[AGENTS];
static lod_vec3 positions[AGENTS], goals[AGENTS];

static const lod_vec3* frame(void) {
  if (lod_crowd_step(crowd, 1.0F / 30, NULL) != LOD_OK) return NULL;
  return lod_crowd_read(crowd, agents, AGENTS, positions, NULL) == LOD_OK ? positions : NULL;
}

int main(void) {
  lod_agent_settings settings;
  lod_agent_settings_default(&settings);
  settings.radius = 0.3F;
  settings.horizon_s = settings.obstacle_horizon_s = 2;
  race_scene(positions, goals);
  lod_crowd_create(NULL, 0, &crowd);
  lod_crowd_add(crowd, positions, NULL, AGENTS, &settings, agents);
  lod_crowd_set_goals(crowd, agents, goals, AGENTS, 0.5F);
  return race_frames("C", frame);
}
