"""The algorithms on NumPy arrays. installed_wheel runs these."""

import copy

import numpy as np
import pytest
from lodbench import lod

WALL = [(5, -5), (5, 5)]
PERSON = {"radius": 0.3, "horizon_s": 1, "obstacle_horizon_s": 1}


def floors(*boxes):
    vertices = [corner for x0, y0, x1, y1 in boxes for corner in ((x0, y0), (x1, y0), (x1, y1), (x0, y1))]
    return vertices, np.vstack([4 * i + np.array([[0, 1, 2], [0, 2, 3]]) for i in range(len(boxes))])


def test_a_ring_swaps_places_and_a_saved_state_gives_the_same_bits():
    angles = np.linspace(0, 2 * np.pi, 20, endpoint=False)
    starts = 6 * np.stack([np.cos(angles), np.sin(angles)]).T
    crowd = lod.Crowd()
    agents = crowd.add(starts, **PERSON)
    crowd.set_goals(agents, -starts, 0.2)
    saved = crowd.save()
    ends = []
    for _ in range(2):
        crowd.restore(saved)
        arrived = []
        # So even a ring first jams in the middle, and takes about a minute to turn.
        for _ in range(1200):
            assert crowd.step(0.1) == 20
            arrived += crowd.arrivals().tolist()
        assert sorted(arrived) == sorted(agents)
        ends.append(crowd.positions(agents))
    assert np.array_equal(*ends) and np.allclose(ends[0][:, :2], -starts, atol=0.2)
    assert np.array_equal(crowd.positions(agents[::-2]), ends[0][::-2])
    assert crowd.agents_near(ends[0][3], 0.5).tolist() == [agents[3]]


def test_agents_can_be_steered_woken_and_lifted():
    crowd = lod.Crowd(lod.Obstacles([lod.Obstacle(WALL, heights=(0, 2))]), keeps_z=True)
    agents = crowd.add([(3, 0, 1), (3, 2, 1), (3, -2, 1)], **PERSON)
    crowd.set_heights(agents[1], 5)
    crowd.set_preferred_velocities(agents, (1, 0))
    for _ in range(40):
        crowd.wake(agents[:2], 0.1)
        assert crowd.step_woken(0.1) == 2
    assert crowd.positions(agents)[:, 0] == pytest.approx([4.7, 7, 3], abs=0.1)
    crowd.set_obstacles(None)
    crowd.place(agents[0], (0, 20, 0))
    crowd.set_settings(agents[0], preferred_speed=0.5)
    crowd.head_for(agents[0], (0, 50))
    crowd.step(1)
    assert crowd.velocities(agents[0])[0] == pytest.approx([0, 0.5, 0])
    assert crowd.debug_lines(agents[0], 1)["from"][:, 1] == pytest.approx(20.5, abs=1.6)
    assert lod.Obstacles([WALL]).find_route((0, 1), (10, 1), 0.5)[1, 1] > 5


def test_a_crowd_on_a_mesh_waits_for_a_door():
    level = floors((0, 0, 10, 10), (10, 6, 12, 10), (12, 0, 22, 10), (30, 0, 40, 10))
    with lod.Mesh(level, doors=[[(11, 6), (11, 10)]], agent_radius_m=0.3, cell_size_m=0.15) as mesh:
        assert mesh.find_path((2, 2), (20, 2))[1:-1, 1].max() > 6
        assert mesh.nearest((-1, 5), 2)[0] == pytest.approx(0.4, abs=0.2)
        with pytest.raises(lod.LodError, match="closed door"):
            mesh.find_path((2, 2), (20, 2), closed_doors=0)
        crowd = lod.Crowd(mesh)
    agents = crowd.add([(2, 2), (4, 2)], **PERSON)
    crowd.set_door_open(0, False)
    with pytest.raises(lod.LodError, match=r"goals\[1\] is \(35, 5, 0\)") as error:
        crowd.set_goals(agents, [(20, 2), (35, 5)])
    assert error.value.status == "no_way"
    assert list(crowd.statuses(agents)) == ["behind_closed_door", "goal_unreachable"]
    crowd.set_door_open(0, True)
    for _ in range(300):
        crowd.step(0.1)
    assert crowd.statuses(agents)[0] == "arrived"


def test_an_obj_file_has_y_up_and_a_bad_one_is_refused_by_its_line(tmp_path):
    file = tmp_path / "floor.obj"
    file.write_bytes(b"\xef\xbb\xbfv 0 3 0\r\nv 9 3 0\r\nv 9 3 -9\r\nv 0 3 -9\r\nf 1 2 3 4\r\n")
    assert lod.Mesh(file).nearest((4, 5, 3)) == pytest.approx([4, 5, 3], abs=0.21)
    file.write_text("v 0 0 0\nf 1 2 3\n")
    with pytest.raises(lod.LodError, match="floor.obj: line 2"):
        lod.Mesh(file)


def test_a_schedule_gives_each_ring_its_rate():
    schedule = lod.Schedule(rings=[(10, 1), (100, 0.25)])
    schedule.add(range(3))
    schedule.remove(2)
    updates = np.concatenate([schedule.frame(0.5, [lod.Viewer((0, 0))], [(5, 0), (50, 0)]) for _ in range(41)])
    assert np.bincount(updates["entity"]).tolist() == [41, 11]
    assert updates["elapsed_s"][updates["entity"] == 1][-1] == 2


def test_interest_is_that_of_the_formula():
    chance = np.random.default_rng(1)
    centers, radii = chance.uniform(-100, 100, (2000, 3)), chance.uniform(0.1, 3, 2000)
    least_sr = lod.solid_angle_of_pixels(30, 1000)
    ratios = np.minimum(radii / np.linalg.norm(centers, axis=1), 1)
    expected = np.flatnonzero(2 * np.pi * (1 - np.sqrt(1 - ratios ** 2)) >= least_sr).tolist()
    assert len(expected) > 256
    index, interest = lod.Index(), lod.Interest()
    for holder in (index, interest):
        holder.set(np.arange(2000), centers, radii)
    interest.set_query(0, (0, 0, 0), least_sr)
    interest.update()
    assert sorted(index.find((0, 0, 0), least_sr)) == sorted(interest.additions(0)) == expected
    interest.remove(expected[0])
    interest.update()
    assert interest.removals(0).tolist() == expected[:1] and sorted(interest.results(0)) == expected[1:]
    interest.remove_query(0)
    with pytest.raises(lod.LodError, match="no query"):
        interest.results(0)


def test_the_trader_spends_on_the_nearest_within_the_plans_rules():
    plan = lod.Plan()
    for feature in range(2):
        plan.add_level(feature, costs=4)
        plan.add_level(feature, costs=1, audacity=(1 - feature, 0, 0))
    plan.add_requirement(0, 0, needs_feature=1, needs_levels=0)
    plan.add_transition(0, 1, 0, costs=10)
    plan.add_surcharge(0, 0, 1, 0, costs=100)
    plan.add_cap(0, 0, most=2)
    trader = lod.Trader(plan, lod.Obstacles([WALL]), foresight_in_view=1)
    trader.set(range(5), levels=(1, 1))
    trader.pin(0)
    trader.remove(4)
    sightings = trader.look([lod.Viewer((0, 0))], [(1, 0), (2, 0), (3, 0), (9, 0)])
    trade = trader.trade(sightings, 0.1, budgets=240)
    assert trade.is_feasible and trade.usage.tolist() == [2 * 2 + 2 * 118] and sorted(trade.changed) == [1, 2]
    assert trader.levels(range(4), feature=1).tolist() == [1, 0, 0, 1]

    budget = lod.TimeBudget(1)
    budget.set(2)
    for _ in range(100):
        budget.report(budget.units(), budget.units() / 1000)
    assert budget.units() == pytest.approx(1950, abs=60)


@pytest.mark.parametrize("misuse, error, message", [
    (lambda crowd: crowd.add([(0, 0), (np.inf, 0)]), lod.LodError, r"positions\[1\] is \(inf, 0, 0\)"),
    (lambda crowd: crowd.add(np.zeros((2, 4))), ValueError, r"positions has the shape \(2, 4\)"),
    (lambda crowd: crowd.add(np.zeros((2, 3)), np.zeros((3, 3))), ValueError, r"must have \(2, 3\)"),
    (lambda crowd: crowd.add((0, 0), raduis=1), TypeError, "raduis is not one of radius"),
    (lambda crowd: crowd.add((0, 0), max_neighbors=2 ** 32 + 1), ValueError, "max_neighbors is 4294967297"),
    (lambda crowd: crowd.positions([0.5]), TypeError, "agents must be whole numbers"),
    (lambda crowd: crowd.remove(-1), ValueError, "one of agents is -1"),
    (lambda crowd: crowd.remove(7), lod.LodError, "is not in this crowd"),
    (lambda crowd: (crowd.close(), crowd.step(1)), lod.LodError, "it was destroyed"),
    (lambda crowd: lod.Crowd(crowd), lod.LodError, "is not that of obstacles"),
    (lambda crowd: lod.Crowd(avoidance="ORCA"), ValueError, "must be one of orca"),
    (copy.copy, TypeError, "cannot be copied")])
def test_misuse_raises(misuse, error, message):
    with pytest.raises(error, match=message):
        misuse(lod.Crowd())


def test_memory_that_runs_out_is_an_error_and_only_that_object_is_lost():
    import resource

    schedule, other = lod.Schedule(), lod.Schedule()
    limits = resource.getrlimit(resource.RLIMIT_AS)
    with open("/proc/self/statm") as sizes:
        used = int(sizes.read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + (100 << 20), limits[1]))
    try:
        with pytest.raises(MemoryError):
            schedule.add(2 ** 24 - 1)
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)
    with pytest.raises(MemoryError, match="earlier call"):
        schedule.add(0)
    other.add(0)
