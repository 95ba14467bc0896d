/* lodbench's algorithms for C99, and for any language that can call C: crowds, navigation meshes, update rates,
 * interest and the LOD Trader. Link the shared library liblod, which CMake knows as lodbench::c.
 *
 * Units     Metres and seconds. The ground is the plane of x and y, and z is up.
 * Handles   An object is named by a number that is never used again. 0 names nothing. `lod_destroy` ends any object,
 *           and objects may be destroyed in any order: a crowd keeps its mesh alive.
 * Errors    Nearly every function returns LOD_OK or the kind of its failure, and `lod_last_error` then names the
 *           argument and the cause. No handle, id, count, number or null pointer makes a call abort. What C cannot
 *           check is that any other pointer leads to as many items as its count says.
 * Arrays    They stay the caller's, and are not used after the call. One with a count of 0 may be null. A call checks
 *           all of its items first, so one that fails has changed nothing, unless its comment says otherwise.
 * Lists     A function that ends in `items, capacity, count` sets `*count` to the length of the whole list. If that is
 *           more than `capacity` it writes no item and returns LOD_TOO_SMALL, and can be called again with more room.
 * Threads   Any thread may call. A mesh and obstacles can be shared. Any other object takes one call at a time, and
 *           refuses a second with LOD_BUSY. The library starts no threads.
 * Versions  Within a major version, functions and constants are only added, and no struct changes.
 */
#ifndef LODBENCH_LOD_H
#define LODBENCH_LOD_H

#include <stdint.h>

#if defined(_WIN32) && defined(LOD_BUILDING)
#define LOD_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define LOD_API __attribute__((visibility("default")))
#else
#define LOD_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Basics ---- */

#define LOD_VERSION_MAJOR 1
#define LOD_VERSION_MINOR 0

/* The most items in an array. Entities and objects, which the caller numbers, are below this too. Memory grows with the
 * highest number, so keep them small. */
#define LOD_MOST_ITEMS 16777216
/* No coordinate or length is larger than this, and no speed or time larger than the second. */
#define LOD_MOST_METRES 1e7F
#define LOD_MOST_RATE 1e4F

typedef int32_t lod_status;
enum {
  LOD_OK = 0,
  /* The handle was never given out, has been destroyed, or names another kind of object. */
  LOD_BAD_HANDLE = 1,
  /* A pointer is null, or a value is out of its range. A NaN is out of every range. */
  LOD_BAD_ARGUMENT = 2,
  /* An agent, entity or querier is not present. */
  LOD_UNKNOWN_ID = 3,
  LOD_TOO_SMALL = 4,
  /* A level, a polygon, a plan or a saved state cannot be used. */
  LOD_BAD_DATA = 5,
  LOD_OFF_MESH = 6,
  LOD_NO_WAY = 7,
  /* The call is for crowds on a mesh only, or for the others only. */
  LOD_UNSUPPORTED = 8,
  LOD_BUSY = 9,
  /* The object that the call was changing gives this from then on, and can only be destroyed. */
  LOD_OUT_OF_MEMORY = 10
};

typedef uint64_t lod_handle;
/* 0 is false, and anything else true. */
typedef uint32_t lod_bool;

typedef struct lod_vec2 {
  float x, y;
} lod_vec2;

typedef struct lod_vec3 {
  float x, y, z;
} lod_vec3;

/* The library's major version times 65536, plus its minor version. */
LOD_API uint32_t lod_version(void);
/* Why this thread's last failed call failed, in UTF-8. It is never null, and lasts until its next call that fails. */
LOD_API const char* lod_last_error(void);
/* Does nothing for 0. A call that is under way on another thread finishes first. */
LOD_API lod_status lod_destroy(lod_handle object);

/* ---- Obstacles: flat polygons and walls ---- */

enum {
  /* Keeps agents in, not out. */
  LOD_OBSTACLE_ENCLOSURE = 1,
  /* A wall that holds only the agents on its right, as seen from its first point. */
  LOD_OBSTACLE_ONE_SIDED = 2,
  /* Holds only the agents from `low_z` to `high_z`. Routes and sight ignore heights. */
  LOD_OBSTACLE_HEIGHTS = 4
};

typedef struct lod_obstacle {
  /* Its points follow those of the obstacle before, in either winding. Two make a wall. */
  uint32_t point_count;
  uint32_t flags;
  float low_z, high_z;
} lod_obstacle;

LOD_API lod_status lod_obstacles_create(const lod_obstacle* obstacles, uint32_t obstacle_count, const lod_vec2* points,
                                        uint32_t point_count, lod_handle* created);
/* A way round the obstacles for a disc: the start, each turn, and the goal. LOD_NO_WAY if there is none. */
LOD_API lod_status lod_obstacles_find_route(lod_handle obstacles, const lod_vec2* start, const lod_vec2* goal,
                                            float radius, lod_vec2* items, uint32_t capacity, uint32_t* count);

/* ---- Navigation meshes ---- */

/* lodbench/navmesh.hpp gives the ranges. */
typedef struct lod_mesh_settings {
  /* The mesh keeps this far from walls and ledges. */
  float agent_radius_m;
  float agent_height_m;
  float max_climb_m;
  float max_slope_degrees;
  /* The level is sampled in cells of this size. Half the radius is a good width. */
  float cell_size_m;
  float cell_height_m;
} lod_mesh_settings;

/* The two ends of a door's threshold, on the floor. A door's number is its place in the array. */
typedef struct lod_doorway {
  lod_vec3 from, to;
} lod_doorway;

LOD_API lod_status lod_mesh_settings_default(lod_mesh_settings* settings);
/* `corners` has three indices into `vertices` for each triangle. Those of a floor run anticlockwise, seen from above.
 * Wherever a function takes settings or options, null means the defaults. */
LOD_API lod_status lod_mesh_create(const lod_vec3* vertices, uint32_t vertex_count, const uint32_t* corners,
                                   uint32_t triangle_count, const lod_mesh_settings* settings, const lod_doorway* doors,
                                   uint32_t door_count, lod_handle* created);
/* From the text of an OBJ file of up to 512 MiB, with y up. Its point (x, y, z) becomes (x, -z, y). */
LOD_API lod_status lod_mesh_create_from_obj(const char* text, uint32_t text_bytes, const lod_mesh_settings* settings,
                                            const lod_doorway* doors, uint32_t door_count, lod_handle* created);
/* The nearest place on the mesh, if it is within both distances, and else LOD_OFF_MESH. */
LOD_API lod_status lod_mesh_nearest(lod_handle mesh, const lod_vec3* point, float sideways_m, float vertical_m,
                                    lod_vec3* place);
/* The start, each turn, and the goal. LOD_OFF_MESH if either end is not on a floor, and LOD_NO_WAY if no way avoids the
 * closed doors. */
LOD_API lod_status lod_mesh_find_path(lod_handle mesh, const lod_vec3* start, const lod_vec3* goal,
                                      const uint32_t* closed_doors, uint32_t closed_count, lod_vec3* items,
                                      uint32_t capacity, uint32_t* count);

/* ---- Crowds ---- */

/* Never 0, and never given to another agent. Its low 32 bits are small, and unique among the agents that are present,
 * so they can index the caller's arrays. */
typedef uint64_t lod_agent;

enum { LOD_ORCA = 0, LOD_ORCA_3D = 1, LOD_HRVO = 2, LOD_RVO = 3, LOD_VO = 4 };

typedef struct lod_crowd_options {
  /* All but LOD_ORCA_3D steer in x and y alone. */
  uint32_t avoidance;
  /* Without it, plain code gives the same bits more slowly. */
  lod_bool uses_simd;
  /* Off a mesh: leaves each z as it was given, instead of setting it to 0. */
  lod_bool keeps_z;
  /* With `keeps_z`: agents ignore those who are more than this above or below them. It may be infinite. */
  float floor_gap;
  /* Off a mesh: how much the obstacles have been grown already. */
  float obstacle_margin;
  /* On a mesh: after a door has moved, at most so many agents search for a new way in a step. At least 1. */
  uint32_t searches_per_step;
} lod_crowd_options;

/* The radius, the horizons, the priority and the acceleration are at least 0.001. */
typedef struct lod_agent_settings {
  float radius;
  float max_speed;
  /* Towards a goal. */
  float preferred_speed;
  /* How far ahead it keeps clear of agents, and of obstacles. */
  float horizon_s;
  float obstacle_horizon_s;
  /* It avoids the `max_neighbors` nearest agents, up to 65535, whose centres are closer than this. */
  float neighbor_distance;
  uint32_t max_neighbors;
  /* Of two agents, the one with more gives way less. */
  float priority;
  /* It moves as it prefers, through anything, and the others avoid it. */
  lod_bool is_scripted;
  /* Sets of 16 bits. It avoids the agents whose `layers` meet its `avoids`. */
  uint32_t layers;
  uint32_t avoids;
  /* In m/s². It may be infinite. */
  float max_acceleration;
  /* Above 0, it walks as people do: it steps aside for those ahead, and stays about this long behind them. */
  float headway_s;
} lod_agent_settings;

enum {
  LOD_AGENT_IDLE = 0,
  LOD_AGENT_WALKING = 1,
  /* It walks up to the door, and goes on when a way opens. */
  LOD_AGENT_BEHIND_CLOSED_DOOR = 2,
  LOD_AGENT_ARRIVED = 3,
  LOD_AGENT_GOAL_OFF_MESH = 4,
  LOD_AGENT_GOAL_UNREACHABLE = 5
};

typedef struct lod_step_work {
  /* Agents that chose a velocity, the neighbours that they looked at, and those that found no clear velocity. */
  uint64_t decisions, neighbors, infeasible;
} lod_step_work;

enum {
  LOD_LINE_BODY = 0,
  LOD_LINE_VELOCITY = 1,
  LOD_LINE_PREFERRED_VELOCITY = 2,
  LOD_LINE_AIM = 3,
  LOD_LINE_NEIGHBOR = 4,
  LOD_LINE_OBSTACLE = 5,
  LOD_LINE_CONSTRAINT = 6
};

typedef struct lod_debug_line {
  uint32_t kind;
  lod_vec3 from, to;
} lod_debug_line;

/* Must call `job(jobs, i)` once for each i below `count`, in any order and on any threads, and return when all are
 * done. */
typedef void (*lod_parallel_for)(void* user, uint32_t count, void (*job)(void* jobs, uint32_t i), void* jobs);

LOD_API lod_status lod_crowd_options_default(lod_crowd_options* options);
LOD_API lod_status lod_agent_settings_default(lod_agent_settings* settings);
/* `ground` is 0, obstacles or a mesh. On a mesh, agents find their own way to a goal, and never leave the mesh.
 * Elsewhere they head straight for it, and only keep out of the obstacles. */
LOD_API lod_status lod_crowd_create(const lod_crowd_options* options, lod_handle ground, lod_handle* created);
/* Hands the jobs of later steps to the caller's threads, which changes no result. Null goes back to one thread. */
LOD_API lod_status lod_crowd_set_parallel_for(lod_handle crowd, lod_parallel_for parallel_for, void* user);
/* Off a mesh: replaces the obstacles, as when a door has moved. 0 for none. */
LOD_API lod_status lod_crowd_set_obstacles(lod_handle crowd, lod_handle obstacles);
/* On a mesh. All doors start open. */
LOD_API lod_status lod_crowd_set_door_open(lod_handle crowd, uint32_t door, lod_bool is_open);

/* The agents stand until they are told otherwise. Null `velocities` means at rest, here and in `lod_crowd_place`. */
LOD_API lod_status lod_crowd_add(lod_handle crowd, const lod_vec3* positions, const lod_vec3* velocities,
                                 uint32_t count, const lod_agent_settings* settings, lod_agent* added);
LOD_API lod_status lod_crowd_remove(lod_handle crowd, const lod_agent* agents, uint32_t count);
/* Moves agents at once. They keep their goals. */
LOD_API lod_status lod_crowd_place(lod_handle crowd, const lod_agent* agents, const lod_vec3* positions,
                                   const lod_vec3* velocities, uint32_t count);
/* Off a mesh, with `keeps_z`: sets each z, and nothing else. */
LOD_API lod_status lod_crowd_set_heights(lod_handle crowd, const lod_agent* agents, const float* heights,
                                         uint32_t count);
LOD_API lod_status lod_crowd_set_settings(lod_handle crowd, const lod_agent* agents, uint32_t count,
                                          const lod_agent_settings* settings);

/* An agent is listed in the arrivals once it is within `arrival_distance`, and then stays at its goal. On a mesh, those
 * whose goal is off it or out of reach stand still, the others set out, and the call returns LOD_NO_WAY. */
LOD_API lod_status lod_crowd_set_goals(lod_handle crowd, const lod_agent* agents, const lod_vec3* goals, uint32_t count,
                                       float arrival_distance);
/* These two replace the goal. Agents head straight for a waypoint, and its arrival is not listed. */
LOD_API lod_status lod_crowd_head_for(lod_handle crowd, const lod_agent* agents, const lod_vec3* waypoints,
                                      uint32_t count);
LOD_API lod_status lod_crowd_set_preferred_velocities(lod_handle crowd, const lod_agent* agents,
                                                      const lod_vec3* velocities, uint32_t count);

/* Every agent chooses a velocity, and then all move. `step_s` is at least 0.00001. `work` may be null. */
LOD_API lod_status lod_crowd_step(lod_handle crowd, float step_s, lod_step_work* work);
/* Has agents choose in the next `lod_crowd_step_woken`, each a velocity that it will keep for at most its `holds_s`. */
LOD_API lod_status lod_crowd_wake(lod_handle crowd, const lod_agent* agents, const float* holds_s, uint32_t count);
/* Only the woken agents choose. All move. */
LOD_API lod_status lod_crowd_step_woken(lod_handle crowd, float step_s, lod_step_work* work);

LOD_API lod_status lod_crowd_size(lod_handle crowd, uint32_t* size);
/* Either output may be null. If an agent is unknown, those before it have been written. */
LOD_API lod_status lod_crowd_read(lod_handle crowd, const lod_agent* agents, uint32_t count, lod_vec3* positions,
                                  lod_vec3* velocities);
/* On a mesh: one of LOD_AGENT_... for each. */
LOD_API lod_status lod_crowd_statuses(lod_handle crowd, const lod_agent* agents, uint32_t count, uint32_t* statuses);
/* Those of the last step. */
LOD_API lod_status lod_crowd_arrivals(lod_handle crowd, lod_agent* items, uint32_t capacity, uint32_t* count);
/* The agents whose centres are closer than `distance`. */
LOD_API lod_status lod_crowd_agents_near(lod_handle crowd, const lod_vec3* center, float distance, lod_agent* items,
                                         uint32_t capacity, uint32_t* count);
/* What the agent would take into account in a step of `step_s`, for a debug view. */
LOD_API lod_status lod_crowd_debug_lines(lod_handle crowd, lod_agent agent, float step_s, lod_debug_line* items,
                                         uint32_t capacity, uint32_t* count);
/* Off a mesh. After a restore the saved ids are valid again, and the same calls give the same bits. The bytes are for
 * one version of the library and the same options; others, and damaged ones, are LOD_BAD_DATA. */
LOD_API lod_status lod_crowd_save(lod_handle crowd, uint8_t* items, uint32_t capacity, uint32_t* count);
LOD_API lod_status lod_crowd_restore(lod_handle crowd, const uint8_t* bytes, uint32_t count);

/* ---- Update rates: entities that matter less to the viewers are updated in fewer frames ---- */

/* A camera whose frustum is a cone. */
typedef struct lod_viewer {
  lod_vec3 position;
  lod_vec3 velocity;
  /* Of any length above 0.000001. */
  lod_vec3 facing;
  /* From side to side of the cone, up to 360. */
  float angle_degrees;
  float range;
} lod_viewer;

/* A level is a share of the frames, from 0 to 1. A visible entity has level 1. */
typedef struct lod_rate_policy {
  float occluded_level;
  float outside_frustum_level;
  /* Out of range, the level is that outside the frustum, halved for each such distance that has begun. Above 0. */
  float halving_distance;
  /* Out of sight, the level is multiplied by one of these, as the entity comes closer or not. */
  float approaching_factor;
  float receding_factor;
  /* The lowest level. At least 0.0001. */
  float min_rate;
  /* Entities count as this much larger, so that they are in good order by the time that they are seen. */
  float margin;
  /* A level falls only once the entity is this much past the place where it would rise again. */
  float hysteresis;
} lod_rate_policy;

typedef struct lod_ring {
  float radius;
  float rate;
} lod_ring;

typedef struct lod_update {
  uint32_t entity;
  /* Its next update is at most so many frames away. */
  uint32_t frames_to_next;
  /* Since its last update. Over all updates, no time is lost. */
  double elapsed_s;
} lod_update;

LOD_API lod_status lod_rate_policy_default(lod_rate_policy* policy);
/* With `rings`, by rising radius, the first that reaches an entity gives its level, and sight plays no part.
 * `occluders` is obstacles, or 0. */
LOD_API lod_status lod_schedule_create(const lod_rate_policy* policy, const lod_ring* rings, uint32_t ring_count,
                                       lod_handle occluders, lod_handle* created);
/* A new entity is updated in the next frame. To remove one that is absent does nothing. */
LOD_API lod_status lod_schedule_add(lod_handle schedule, const uint32_t* entities, uint32_t count);
LOD_API lod_status lod_schedule_remove(lod_handle schedule, const uint32_t* entities, uint32_t count);
/* Chooses this frame's updates. Entity i is a ball of `radius` at `positions[i]`, so `count` is above every entity's
 * number. `velocities` may be null. An entity that comes into view is updated at once. */
LOD_API lod_status lod_schedule_frame(lod_handle schedule, double frame_s, const lod_viewer* viewers,
                                      uint32_t viewer_count, const lod_vec3* positions, const lod_vec3* velocities,
                                      uint32_t count, float radius);
/* Those of the last frame. */
LOD_API lod_status lod_schedule_updates(lod_handle schedule, lod_update* items, uint32_t capacity, uint32_t* count);

/* ---- Interest: which objects look larger than some solid angle ---- */

typedef struct lod_ball {
  lod_vec3 center;
  float radius;
} lod_ball;

/* That of a disc so many pixels across, in the middle of a screen whose focal length is in pixels too. */
LOD_API lod_status lod_solid_angle_of_pixels(double pixels, double focal_length_px, double* solid_angle_sr);

/* For one-off queries. */
LOD_API lod_status lod_index_create(lod_handle* created);
/* For queries that stand, and report what enters and leaves their results. An object leaves only once it is farther
 * than where it would enter by the share `hysteresis`. */
LOD_API lod_status lod_interest_create(float hysteresis, lod_handle* created);
/* These two take either. The first adds objects, or moves or resizes them. To remove an absent one does nothing. */
LOD_API lod_status lod_objects_set(lod_handle holder, const uint32_t* objects, const lod_ball* balls, uint32_t count);
LOD_API lod_status lod_objects_remove(lod_handle holder, const uint32_t* objects, uint32_t count);

/* In no particular order. */
LOD_API lod_status lod_index_find(lod_handle index, const lod_vec3* eye, double min_solid_angle_sr, uint32_t* items,
                                  uint32_t capacity, uint32_t* count);

enum { LOD_RESULTS = 0, LOD_ADDITIONS = 1, LOD_REMOVALS = 2 };

/* Queriers are numbered by the caller, below 65536. */
LOD_API lod_status lod_interest_set_query(lod_handle interest, uint32_t querier, const lod_vec3* eye,
                                          double min_solid_angle_sr);
LOD_API lod_status lod_interest_remove_query(lod_handle interest, uint32_t querier);
/* Brings every result up to date with the edits. */
LOD_API lod_status lod_interest_update(lod_handle interest);
/* As of the last update. `which` is one of the three above. Changes have the objects that look largest first. */
LOD_API lod_status lod_interest_list(lod_handle interest, uint32_t querier, uint32_t which, uint32_t* items,
                                     uint32_t capacity, uint32_t* count);

/* ---- The LOD Trader: the levels of detail that viewers would notice least, within budgets ---- */

/* The most resources and caps, together. */
#define LOD_MOST_RESOURCES 16

/* How boldly a level cheats, each from 0 to 1e9. */
typedef struct lod_audacity {
  /* It looks wrong now. */
  float state;
  /* It is not as the viewer left it. */
  float discontinuity;
  /* It looks wrong to someone who keeps watching. */
  float long_term;
} lod_audacity;

/* A plan lists what an entity can be: features such as animation or steering, each with its levels. Both are numbered
 * from 0, and must exist before a rule names them. `costs` has a whole number from 0 to 1e12 for each resource. Null
 * `costs` or `audacity` means none. There can be 256 features of 256 levels, and 65536 rules. */
LOD_API lod_status lod_plan_create(uint32_t resources, lod_handle* created);
/* Gives a feature its next level. The feature may be the next new one. */
LOD_API lod_status lod_plan_add_level(lod_handle plan, uint32_t feature, const lod_audacity* audacity,
                                      const int64_t* costs, uint32_t cost_count);
/* While `feature` is at `level`, `needs_feature` must be at one of `needs_levels`. */
LOD_API lod_status lod_plan_add_requirement(lod_handle plan, uint32_t feature, uint32_t level, uint32_t needs_feature,
                                            const uint32_t* needs_levels, uint32_t count);
/* Counts in the frame in which the feature changes in this way. Other changes are free. */
LOD_API lod_status lod_plan_add_transition(lod_handle plan, uint32_t feature, uint32_t from_level, uint32_t to_level,
                                           lod_bool is_forbidden, const lod_audacity* audacity, const int64_t* costs,
                                           uint32_t cost_count);
/* Counts while both levels hold. */
LOD_API lod_status lod_plan_add_surcharge(lod_handle plan, uint32_t feature, uint32_t level, uint32_t other_feature,
                                          uint32_t other_level, const lod_audacity* audacity, const int64_t* costs,
                                          uint32_t cost_count);
/* No more entities than `most` may be at the level. */
LOD_API lod_status lod_plan_add_cap(lod_handle plan, uint32_t feature, uint32_t level, uint32_t most);

enum { LOD_ALLOCATOR_PRICES = 0, LOD_ALLOCATOR_IMPROVED = 1, LOD_ALLOCATOR_BASIC = 2 };

typedef struct lod_trader_options {
  uint32_t allocator;
  /* From 1 to 64. */
  uint32_t viewers;
  /* An entity keeps new levels for this long, unless the budgets demand otherwise. */
  float min_dwell_s;
  /* The rest is for `lod_trader_look`. Beyond this distance, observability falls with the square of it. */
  float saturation_distance;
  float entity_radius;
  /* How much an entity counts that is in range, whether it is seen or not. */
  float anticipation;
  /* How much an entity counts before anyone attends to it: in view, behind an occluder, just outside the view, and
   * anywhere else. They are 0 by default; 1, 0.15, 0.2 and 0.03 are a good start. */
  float foresight_in_view;
  float foresight_hidden;
  float foresight_beside;
  float foresight_behind;
} lod_trader_options;

/* What one viewer has of one entity in a frame. */
typedef struct lod_sighting {
  uint32_t entity;
  uint32_t viewer;
  /* Its area on the screen over that at which every detail shows, from 0 to 1. */
  float observability;
  /* The cosine of its angle off the view axis, or 0 if that is negative. */
  float centrality;
  /* The game's own bid for attention, such as for a quest target. */
  float interest;
  /* These three are added to how much each kind of cheating matters: state, discontinuity and long term. With them an
   * entity is in good order by the time that it is seen. */
  float anticipation;
  float prospect;
  float liveliness;
} lod_sighting;

enum { LOD_FEASIBLE = 0, LOD_PROVEN_INFEASIBLE = 1, LOD_NONE_FOUND = 2 };

typedef struct lod_trade {
  /* Whether the budgets were met. If not, the levels are a cheap choice that is allowed. */
  uint32_t feasibility;
  lod_bool broke_dwell;
  /* -ln(1 - p), for a chance p that a viewer notices; and what no choice can go below, or 0 if that is not known. */
  double risk;
  double lower_bound;
} lod_trade;

LOD_API lod_status lod_trader_options_default(lod_trader_options* options);
/* Copies the plan. `occluders` is obstacles, or 0. */
LOD_API lod_status lod_trader_create(lod_handle plan, const lod_trader_options* options, lod_handle occluders,
                                     lod_handle* created);
/* Adds entities, or overrules their levels. All get the same `levels`, one for each feature. */
LOD_API lod_status lod_trader_set(lod_handle trader, const uint32_t* entities, uint32_t count, const uint32_t* levels,
                                  uint32_t level_count);
/* To remove an absent one does nothing. */
LOD_API lod_status lod_trader_remove(lod_handle trader, const uint32_t* entities, uint32_t count);
/* A pinned entity keeps its levels whatever the budgets are. */
LOD_API lod_status lod_trader_pin(lod_handle trader, const uint32_t* entities, uint32_t count, lod_bool is_pinned);
/* Sightings without a renderer. Entity i is at `positions[i]`. It looks at each of them for each viewer. */
LOD_API lod_status lod_trader_look(lod_handle trader, const lod_viewer* viewers, uint32_t viewer_count,
                                   const lod_vec3* positions, uint32_t position_count, lod_sighting* items,
                                   uint32_t capacity, uint32_t* count);
/* Chooses levels. Sightings of absent entities are ignored. `elapsed_s` is the time since the last trade. `budgets` has
 * an amount from 0 to 1e18 for each resource, and `usage` gets as many. `usage` and `trade` may be null. */
LOD_API lod_status lod_trader_trade(lod_handle trader, const lod_sighting* sightings, uint32_t sighting_count,
                                    float elapsed_s, const int64_t* budgets, int64_t* usage, uint32_t resources,
                                    lod_trade* trade);
/* The entities whose levels the last trade changed. */
LOD_API lod_status lod_trader_changed(lod_handle trader, uint32_t* items, uint32_t capacity, uint32_t* count);
/* One feature's level for each entity. */
LOD_API lod_status lod_trader_levels(lod_handle trader, uint32_t feature, const uint32_t* entities, uint32_t count,
                                     uint32_t* levels);

/* Turns a budget in milliseconds into units of a resource, from what each frame took. `ms_per_unit` is a first guess,
 * above 0. `tolerance` is the share by which a frame may run over, such as 0.1. */
LOD_API lod_status lod_time_budget_create(double budget_ms, double ms_per_unit, double tolerance, lod_handle* created);
LOD_API lod_status lod_time_budget_set(lod_handle budget, double budget_ms);
/* The budget for the next trade. */
LOD_API lod_status lod_time_budget_units(lod_handle budget, int64_t* units);
/* After each frame: the trade's usage, what the entities took, and what was spent whatever their levels were. */
LOD_API lod_status lod_time_budget_report(lod_handle budget, int64_t units, double work_ms, double overhead_ms);

#ifdef __cplusplus
}
#endif

#endif
