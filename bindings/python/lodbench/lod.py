"""The algorithms on NumPy arrays: crowds, navigation meshes, update rates, interest and the LOD Trader.

Lengths are in metres, times in seconds, and z is up. Points are arrays of the shape (n, 3), or (n, 2) for a z of 0, and
one point stands for as many as are needed. Keyword settings are the fields of the structs in native/lod.h, which states
every contract. A call that the library refuses raises LodError. Calls release the interpreter's lock.
"""

from __future__ import annotations

import ctypes
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .library import (CONSTANTS, DTYPES, LIBRARY, Array, LodError, Owner, address_of, call, check, choice, floats,
                      handle_of, listed, output, packed, points, settings, wholes)

__all__ = ["SIGHTING", "Crowd", "Index", "Interest", "LodError", "Mesh", "Obstacle", "Obstacles", "Plan", "Schedule",
           "TimeBudget", "Trade", "Trader", "Viewer", "solid_angle_of_pixels"]

#: The dtype of what `Trader.look` returns and `Trader.trade` takes.
SIGHTING = DTYPES["lod_sighting"]
#: A lod_step_work, whose first field counts the decisions.
_STEP_WORK = ctypes.c_uint64 * (DTYPES["lod_step_work"].itemsize // 8)
_AGENT_STATUSES = np.array(["idle", "walking", "behind_closed_door", "arrived", "goal_off_mesh", "goal_unreachable"])


class Viewer(NamedTuple):
    """A camera whose frustum is a cone, of this angle from side to side."""

    position: ArrayLike
    facing: ArrayLike = (1, 0, 0)
    angle_degrees: float = 90
    range: float = 50
    velocity: ArrayLike = (0, 0, 0)


def _viewers(viewers: Sequence[Viewer]) -> Array:
    return np.array([(*(points(name, getattr(one, name), 1)[0] for name in ("position", "velocity", "facing")),
                      one.angle_degrees, one.range) for one in viewers], DTYPES["lod_viewer"])


def _velocities(velocities: ArrayLike | None, count: int) -> Array | None:
    return None if velocities is None else points("velocities", velocities, count)


class Obstacle(NamedTuple):
    """A polygon, or with two points a wall. With `heights`, it holds only the agents whose z is between the two."""

    points: ArrayLike
    is_enclosure: bool = False
    is_one_sided: bool = False
    heights: tuple[float, float] | None = None


class Obstacles(Owner):
    """Each is an Obstacle, or just its points."""

    def __init__(self, obstacles: Sequence[Obstacle | ArrayLike]) -> None:
        given = [one if isinstance(one, Obstacle) else Obstacle(one) for one in obstacles]
        corners = [points(f"obstacles[{i}]", one.points, size=2) for i, one in enumerate(given)]
        heads = np.array([(len(own), CONSTANTS["LOD_OBSTACLE_ENCLOSURE"] * one.is_enclosure
                           + CONSTANTS["LOD_OBSTACLE_ONE_SIDED"] * one.is_one_sided
                           + CONSTANTS["LOD_OBSTACLE_HEIGHTS"] * (one.heights is not None), *(one.heights or (0, 0)))
                          for one, own in zip(given, corners)], DTYPES["lod_obstacle"])
        joined = np.concatenate([np.zeros((0, 2), np.float32), *corners])
        super().__init__("lod_obstacles_create", heads, len(heads), joined, len(joined))

    def find_route(self, start: ArrayLike, goal: ArrayLike, radius: float) -> Array:
        """The start, each turn and the goal of a way for a disc."""
        return listed("lod_obstacles_find_route", self.handle, points("start", start, 1, 2), points("goal", goal, 1, 2),
                      radius)


class Mesh(Owner):
    """A navigation mesh, from the path of an OBJ file with y up, or from a pair of vertices and triangles with z up.

    Each of `doors` is the two ends of a threshold. `sizes` are the fields of lod_mesh_settings.
    """

    def __init__(self, level: str | os.PathLike[str] | tuple[ArrayLike, ArrayLike], doors: Sequence[ArrayLike] = (),
                 **sizes: float) -> None:
        ends = np.array([points(f"doors[{i}]", door, 2) for i, door in enumerate(doors)], np.float32)
        rest = settings("lod_mesh_settings", sizes), ends, len(ends)
        if isinstance(level, tuple):
            vertices, corners = points("vertices", level[0]), wholes("triangles", level[1])
            if np.shape(level[1])[1:] != (3,):
                raise ValueError(f"triangles has the shape {np.shape(level[1])}, and must have (n, 3)")
            super().__init__("lod_mesh_create", vertices, len(vertices), corners, len(corners) // 3, *rest)
            return
        with Path(level).open("rb") as file:
            # A byte past the limit is enough for the library to refuse it.
            text = np.frombuffer(file.read((512 << 20) + 1), np.uint8)
        try:
            super().__init__("lod_mesh_create_from_obj", text, len(text), *rest)
        except LodError as error:
            error.args = (f"{level}: {error}",)
            raise

    def nearest(self, point: ArrayLike, sideways_m: float = 1, vertical_m: float = 1) -> Array:
        return output("lod_mesh_nearest", self.handle, points("point", point, 1), sideways_m, vertical_m).ravel()

    def find_path(self, start: ArrayLike, goal: ArrayLike, closed_doors: ArrayLike = ()) -> Array:
        """The start, each turn and the goal."""
        closed = wholes("closed_doors", closed_doors)
        return listed("lod_mesh_find_path", self.handle, points("start", start, 1), points("goal", goal, 1), closed,
                      len(closed))


class Crowd(Owner):
    """Agents that avoid each other. On a Mesh they find their way; elsewhere they head straight for their goals.

    `options` are the fields of lod_crowd_options. `agents` is always an array of the ids that `add` returned, or one.
    """

    def __init__(self, ground: Mesh | Obstacles | None = None, avoidance: str = "orca", **options: Any) -> None:
        options["avoidance"] = choice("avoidance", avoidance, "LOD_", ("orca", "orca_3d", "hrvo", "rvo", "vo"))
        super().__init__("lod_crowd_create", settings("lod_crowd_options", options), handle_of(ground))

    def __len__(self) -> int:
        return int(output("lod_crowd_size", self.handle)[0])

    def _aim(self, function: str, agents: ArrayLike, name: str, aims: ArrayLike, *rest: float) -> None:
        ids = wholes("agents", agents, "lod_agent")
        call(function, self.handle, ids, points(name, aims, len(ids)), len(ids), *rest)

    # These two run in every frame, so they go straight to the library, without the conversions of `call`.
    def _step(self, function: Any, step_s: float) -> int:
        work = _STEP_WORK()
        check(function(self.handle, float(step_s), work))
        return int(work[0])

    def _read(self, agents: ArrayLike, wants_positions: bool) -> Array:
        ids = wholes("agents", agents, "lod_agent")
        rows = np.empty((len(ids), 3), np.float32)
        outputs = (address_of(rows), None) if wants_positions else (None, address_of(rows))
        check(LIBRARY.lod_crowd_read(self.handle, address_of(ids), len(ids), *outputs))
        return rows

    def add(self, positions: ArrayLike, velocities: ArrayLike | None = None, **shared: Any) -> Array:
        """Returns their ids. `shared` are the fields of lod_agent_settings, such as radius and max_speed."""
        places = points("positions", positions)
        return output("lod_crowd_add", self.handle, places, _velocities(velocities, len(places)), len(places),
                      settings("lod_agent_settings", shared), count=len(places))

    def remove(self, agents: ArrayLike) -> None:
        ids = wholes("agents", agents, "lod_agent")
        call("lod_crowd_remove", self.handle, ids, len(ids))

    def place(self, agents: ArrayLike, positions: ArrayLike, velocities: ArrayLike | None = None) -> None:
        ids = wholes("agents", agents, "lod_agent")
        call("lod_crowd_place", self.handle, ids, points("positions", positions, len(ids)),
             _velocities(velocities, len(ids)), len(ids))

    def set_heights(self, agents: ArrayLike, heights: ArrayLike) -> None:
        ids = wholes("agents", agents, "lod_agent")
        call("lod_crowd_set_heights", self.handle, ids, floats("heights", heights, len(ids)), len(ids))

    def set_settings(self, agents: ArrayLike, **shared: Any) -> None:
        """Replaces all of their settings: those that are not named go back to the defaults."""
        ids = wholes("agents", agents, "lod_agent")
        call("lod_crowd_set_settings", self.handle, ids, len(ids), settings("lod_agent_settings", shared))

    def set_goals(self, agents: ArrayLike, goals: ArrayLike, arrival_distance: float = 0.5) -> None:
        """On a mesh, if a goal cannot be reached, this raises LodError after the other agents have set out."""
        self._aim("lod_crowd_set_goals", agents, "goals", goals, arrival_distance)

    def head_for(self, agents: ArrayLike, waypoints: ArrayLike) -> None:
        self._aim("lod_crowd_head_for", agents, "waypoints", waypoints)

    def set_preferred_velocities(self, agents: ArrayLike, velocities: ArrayLike) -> None:
        self._aim("lod_crowd_set_preferred_velocities", agents, "velocities", velocities)

    def set_obstacles(self, obstacles: Obstacles | None) -> None:
        call("lod_crowd_set_obstacles", self.handle, handle_of(obstacles))

    def set_door_open(self, door: int, is_open: bool) -> None:
        call("lod_crowd_set_door_open", self.handle, door, is_open)

    def step(self, step_s: float) -> int:
        """Returns how many agents chose a velocity, as `step_woken` does."""
        return self._step(LIBRARY.lod_crowd_step, step_s)

    def wake(self, agents: ArrayLike, holds_s: ArrayLike) -> None:
        ids = wholes("agents", agents, "lod_agent")
        call("lod_crowd_wake", self.handle, ids, floats("holds_s", holds_s, len(ids)), len(ids))

    def step_woken(self, step_s: float) -> int:
        return self._step(LIBRARY.lod_crowd_step_woken, step_s)

    def positions(self, agents: ArrayLike) -> Array:
        return self._read(agents, True)

    def velocities(self, agents: ArrayLike) -> Array:
        return self._read(agents, False)

    def statuses(self, agents: ArrayLike) -> Array:
        """On a mesh: for each, a word such as "walking" or "goal_unreachable"."""
        ids = wholes("agents", agents, "lod_agent")
        return np.take(_AGENT_STATUSES, output("lod_crowd_statuses", self.handle, ids, len(ids), count=len(ids)))

    def arrivals(self) -> Array:
        """The agents that arrived in the last step."""
        return listed("lod_crowd_arrivals", self.handle)

    def agents_near(self, center: ArrayLike, distance: float) -> Array:
        return listed("lod_crowd_agents_near", self.handle, points("center", center, 1), distance)

    def debug_lines(self, agent: int, step_s: float) -> Array:
        return listed("lod_crowd_debug_lines", self.handle, agent, step_s)

    def save(self) -> bytes:
        return listed("lod_crowd_save", self.handle).tobytes()

    def restore(self, saved: bytes) -> None:
        data = np.frombuffer(saved, np.uint8)
        call("lod_crowd_restore", self.handle, data, len(data))


class Schedule(Owner):
    """Update rates. Each of `rings` is a radius and a rate. `policy` are the fields of lod_rate_policy."""

    def __init__(self, rings: ArrayLike = (), occluders: Obstacles | None = None, **policy: float) -> None:
        pairs = points("rings", rings, size=2)
        super().__init__("lod_schedule_create", settings("lod_rate_policy", policy), pairs, len(pairs),
                         handle_of(occluders))

    def add(self, entities: ArrayLike) -> None:
        numbers = wholes("entities", entities)
        call("lod_schedule_add", self.handle, numbers, len(numbers))

    def remove(self, entities: ArrayLike) -> None:
        numbers = wholes("entities", entities)
        call("lod_schedule_remove", self.handle, numbers, len(numbers))

    def frame(self, frame_s: float, viewers: Sequence[Viewer], positions: ArrayLike,
              velocities: ArrayLike | None = None, radius: float = 0) -> Array:
        """Entity i is at `positions[i]`. Returns the updates, with the fields entity, frames_to_next and elapsed_s."""
        places = points("positions", positions)
        call("lod_schedule_frame", self.handle, frame_s, _viewers(viewers), len(viewers), places,
             _velocities(velocities, len(places)), len(places), radius)
        return listed("lod_schedule_updates", self.handle, room=len(places))


def solid_angle_of_pixels(pixels: float, focal_length_px: float) -> float:
    """That of a disc so many pixels across, in the middle of the screen."""
    return float(output("lod_solid_angle_of_pixels", pixels, focal_length_px)[0])


class _Balls(Owner):
    def set(self, objects: ArrayLike, centers: ArrayLike, radii: ArrayLike) -> None:
        """Adds objects, or moves or resizes them."""
        numbers = wholes("objects", objects)
        balls = np.empty(len(numbers), DTYPES["lod_ball"])
        balls["center"] = points("centers", centers, len(numbers))
        balls["radius"] = floats("radii", radii, len(numbers))
        call("lod_objects_set", self.handle, numbers, balls, len(numbers))

    def remove(self, objects: ArrayLike) -> None:
        numbers = wholes("objects", objects)
        call("lod_objects_remove", self.handle, numbers, len(numbers))


class Index(_Balls):
    """One-off queries for the objects that look at least so large."""

    def __init__(self) -> None:
        super().__init__("lod_index_create")

    def find(self, eye: ArrayLike, min_solid_angle_sr: float) -> Array:
        return listed("lod_index_find", self.handle, points("eye", eye, 1), min_solid_angle_sr, room=16384)


class Interest(_Balls):
    """Queries that stand. Their lists are as of the last `update`."""

    def __init__(self, hysteresis: float = 0) -> None:
        super().__init__("lod_interest_create", hysteresis)

    def set_query(self, querier: int, eye: ArrayLike, min_solid_angle_sr: float) -> None:
        call("lod_interest_set_query", self.handle, querier, points("eye", eye, 1), min_solid_angle_sr)

    def remove_query(self, querier: int) -> None:
        call("lod_interest_remove_query", self.handle, querier)

    def update(self) -> None:
        call("lod_interest_update", self.handle)

    def results(self, querier: int) -> Array:
        return listed("lod_interest_list", self.handle, querier, CONSTANTS["LOD_RESULTS"])

    def additions(self, querier: int) -> Array:
        return listed("lod_interest_list", self.handle, querier, CONSTANTS["LOD_ADDITIONS"])

    def removals(self, querier: int) -> Array:
        return listed("lod_interest_list", self.handle, querier, CONSTANTS["LOD_REMOVALS"])


def _terms(costs: ArrayLike, audacity: ArrayLike) -> tuple[Array, Array | None, int]:
    amounts = wholes("costs", costs, "int64_t")
    return floats("audacity", audacity, 3), amounts if len(amounts) else None, len(amounts)


class Plan(Owner):
    """The features that an entity has, and their levels.

    `costs` has a whole number for each resource. An `audacity` says how boldly a level cheats: in its state, in
    discontinuity, and in the long term.
    """

    def __init__(self, resources: int = 1) -> None:
        super().__init__("lod_plan_create", resources)

    def add_level(self, feature: int, costs: ArrayLike = (), audacity: ArrayLike = 0) -> None:
        call("lod_plan_add_level", self.handle, feature, *_terms(costs, audacity))

    def add_requirement(self, feature: int, level: int, needs_feature: int, needs_levels: ArrayLike) -> None:
        levels = wholes("needs_levels", needs_levels)
        call("lod_plan_add_requirement", self.handle, feature, level, needs_feature, levels, len(levels))

    def add_transition(self, feature: int, from_level: int, to_level: int, costs: ArrayLike = (),
                       audacity: ArrayLike = 0, is_forbidden: bool = False) -> None:
        call("lod_plan_add_transition", self.handle, feature, from_level, to_level, is_forbidden,
             *_terms(costs, audacity))

    def add_surcharge(self, feature: int, level: int, other_feature: int, other_level: int, costs: ArrayLike = (),
                      audacity: ArrayLike = 0) -> None:
        call("lod_plan_add_surcharge", self.handle, feature, level, other_feature, other_level,
             *_terms(costs, audacity))

    def add_cap(self, feature: int, level: int, most: int) -> None:
        call("lod_plan_add_cap", self.handle, feature, level, most)


class Trade(NamedTuple):
    is_feasible: bool
    risk: float
    #: For each resource.
    usage: Array
    #: The entities whose levels changed.
    changed: Array


class Trader(Owner):
    """Chooses the levels that viewers would notice least. `options` are the fields of lod_trader_options."""

    def __init__(self, plan: Plan, occluders: Obstacles | None = None, allocator: str = "prices",
                 **options: float) -> None:
        options["allocator"] = choice("allocator", allocator, "LOD_ALLOCATOR_", ("prices", "improved", "basic"))
        super().__init__("lod_trader_create", plan.handle, settings("lod_trader_options", options),
                         handle_of(occluders))

    def set(self, entities: ArrayLike, levels: ArrayLike) -> None:
        """Adds entities, or overrules their levels. All get the same, one for each feature."""
        numbers, shared = wholes("entities", entities), wholes("levels", levels)
        call("lod_trader_set", self.handle, numbers, len(numbers), shared, len(shared))

    def remove(self, entities: ArrayLike) -> None:
        numbers = wholes("entities", entities)
        call("lod_trader_remove", self.handle, numbers, len(numbers))

    def pin(self, entities: ArrayLike, is_pinned: bool = True) -> None:
        numbers = wholes("entities", entities)
        call("lod_trader_pin", self.handle, numbers, len(numbers), is_pinned)

    def look(self, viewers: Sequence[Viewer], positions: ArrayLike) -> Array:
        """Sightings of entities, of which the i-th is at `positions[i]`."""
        places = points("positions", positions)
        return listed("lod_trader_look", self.handle, _viewers(viewers), len(viewers), places, len(places),
                      room=len(places))

    def trade(self, sightings: Array, elapsed_s: float, budgets: ArrayLike) -> Trade:
        if np.asarray(sightings).dtype != SIGHTING:
            raise TypeError("sightings must be an array of the dtype SIGHTING")
        seen, amounts = packed(np.asarray(sightings)), wholes("budgets", budgets, "int64_t")
        usage = np.zeros_like(amounts)
        made = output("lod_trader_trade", self.handle, seen, seen.size, elapsed_s, amounts, usage, len(amounts))[0]
        return Trade(bool(made["feasibility"] == CONSTANTS["LOD_FEASIBLE"]), float(made["risk"]), usage,
                     listed("lod_trader_changed", self.handle))

    def levels(self, entities: ArrayLike, feature: int = 0) -> Array:
        numbers = wholes("entities", entities)
        return output("lod_trader_levels", self.handle, feature, numbers, len(numbers), count=len(numbers))


class TimeBudget(Owner):
    """Turns a budget in milliseconds into units for the trader, from what each frame took."""

    def __init__(self, budget_ms: float, ms_per_unit: float = 1e-6, tolerance: float = 0.1) -> None:
        super().__init__("lod_time_budget_create", budget_ms, ms_per_unit, tolerance)

    def set(self, budget_ms: float) -> None:
        call("lod_time_budget_set", self.handle, budget_ms)

    def units(self) -> int:
        return int(output("lod_time_budget_units", self.handle)[0])

    def report(self, units: int, work_ms: float, overhead_ms: float = 0) -> None:
        call("lod_time_budget_report", self.handle, units, work_ms, overhead_ms)
