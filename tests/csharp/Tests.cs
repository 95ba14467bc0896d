// The C# package on the real library. tests/ports/csharp runs these on Mono and on .NET.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using Lodbench;

static class Tests {
  static readonly Viewer[] Viewers = { new Viewer { Facing = new Float3(1, 0), AngleDegrees = 90, Range = 50 } };

  static int Main() {
    var tests = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static);
    int failures = 0;
    foreach (MethodInfo test in tests) {
      try {
        test.Invoke(null, null);
      } catch (TargetInvocationException failure) {
        ++failures;
        Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
      }
    }
    Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed");
    return failures == 0 ? 0 : 1;
  }

  static void Expect(bool holds, string what) {
    if (!holds) throw new Exception(what);
  }

  static void Same<T>(T[] found, params T[] expected) =>
      Expect(found.SequenceEqual(expected), $"found {string.Join(" ", found)}, not {string.Join(" ", expected)}");

  static void Near(double found, double expected, double within) => Expect(Math.Abs(found - expected) <= within, $"found {found}, not {expected}");

  static T Thrown<T>(Action action) where T : Exception {
    try {
      action();
    } catch (T error) {
      return error;
    }
    throw new Exception($"no {typeof(T).Name} was thrown");
  }

  static AgentSettings Person() {
    var person = AgentSettings.Default;
    person.Radius = 0.3f;
    person.HorizonS = person.ObstacleHorizonS = 1;
    return person;
  }

  static uint[] Numbers(int count) => Enumerable.Range(0, count).Select(i => (uint)i).ToArray();
  static Obstacles Wall() => new Obstacles(new[] { new Obstacle { PointCount = 2 } }, new[] { new Float2(5, -5), new Float2(5, 5) });

  /// A floor of 40 by 20 m, which a door at x = 30 cuts in two.
  static Navigation Hall() => new Navigation(
      new[] { new Float3(0, 0), new Float3(40, 0), new Float3(40, 20), new Float3(0, 20) }, new uint[] { 0, 1, 2, 0, 2, 3 },
      MeshSettings.Default, new[] { new Doorway { From = new Float3(30, 0), To = new Float3(30, 20) } });

  static Plan TwoLevels() {
    var plan = new Plan();
    plan.AddLevel(0, new Audacity(), 4);
    plan.AddLevel(0, new Audacity { State = 1 }, 1);
    return plan;
  }

  public static void TheSampleSwapsItsChildrenAndKeepsTheirHeight() {
    var square = new Square();
    square.transform.children = new[] { 3f, -3f }.Select(z => new UnityEngine.Transform { localPosition = new UnityEngine.Vector3(0, 7, z) }).ToArray();
    Action<string> send = name => typeof(Square).GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(square, null);
    send("OnEnable");
    for (int frame = 0; frame < 1000; ++frame) send("FixedUpdate");
    send("OnDisable");
    Near(square.transform.GetChild(0).localPosition.z, -3, 0.1);
    Near(square.transform.GetChild(0).localPosition.y, 7, 0);
  }

  public static void AWallHoldsAWokenAgentAndASavedStateComesBack() {
    var options = CrowdOptions.Default;
    options.KeepsZ = true;
    var crowd = new Crowd(options, Wall());
    GC.Collect();
    GC.WaitForPendingFinalizers();
    Agent[] agents = { crowd.Add(new Float3(3, 0), Person()), crowd.Add(new Float3(3, 3), Person()) };
    crowd.SetPreferredVelocities(agents, new[] { new Float3(1, 0), new Float3(1, 0) });
    crowd.SetHeights(agents, new[] { 1f, 2f });
    byte[] saved = crowd.Save().ToArray();
    for (int frame = 0; frame < 60; ++frame) {
      crowd.Wake(new[] { agents[0] }, new[] { 0.1f });
      Near(crowd.StepWoken(0.1f).Decisions, 1, 0);
    }
    var positions = new Float3[2];
    crowd.Read(agents, positions);
    Near(positions[0].X, 4.7, 0.05);
    Same(new[] { positions[1] }, new Float3(3, 3, 2));
    Expect(crowd.DebugLines(agents[0], 0.1f).ToArray().Any(line => line.Kind == LineKind.Obstacle), "the wall is drawn");
    crowd.Remove(agents[1]);
    crowd.Restore(saved);
    Same(crowd.AgentsNear(new Float3(3, 3, 2), 1).ToArray(), agents[1]);

    crowd.SetObstacles(null);
    crowd.Place(agents, new[] { new Float3(4, 0), new Float3(4, 40) });
    crowd.SetSettings(agents, Person());
    crowd.HeadFor(agents, new[] { new Float3(50, 0), new Float3(4, 90) });
    crowd.Step(2);
    var velocities = new Float3[2];
    crowd.Read(agents, new Float3[0], velocities);
    Same(velocities, new Float3(1, 0), new Float3(0, 1));
    Expect(Wall().FindRoute(new Float2(0, 1), new Float2(10, 1), 0.5f).ToArray()[1].Y > 5, "the route goes round");
  }

  public static void AnAgentOnAMeshWaitsForADoor() {
    Navigation hall = Hall();
    Float3 start = new Float3(25, 5), goal = new Float3(35, 5), place;
    Near(hall.FindPath(start, goal).Length, 2, 0);
    Near(hall.FindPath(start, goal, new uint[] { 0 }).Length, 0, 0);
    Expect(hall.TryNearest(new Float3(-1, 5), 3, 1, out place) && place.X > 0.5 && !hall.TryNearest(new Float3(-9, 5), 3, 1, out place), "nearest");
    var crowd = new Crowd(CrowdOptions.Default, hall);
    hall.Dispose();
    Agent[] agents = { crowd.Add(start, Person()), crowd.Add(new Float3(5, 5), Person()) };
    crowd.SetDoorOpen(0, false);
    Expect(!crowd.SetGoals(agents, new[] { goal, new Float3(99, 5) }, 1), "a goal is off the mesh");
    var statuses = new AgentStatus[2];
    crowd.ReadStatuses(agents, statuses);
    Same(statuses, AgentStatus.BehindClosedDoor, AgentStatus.GoalOffMesh);
    crowd.SetDoorOpen(0, true);
    for (int frame = 0; frame < 200 && crowd.Arrivals().IsEmpty; ++frame) crowd.Step(0.1f);
    Same(crowd.Arrivals().ToArray(), agents[0]);
  }

  public static void RingsGiveRatesAndInterestReportsChanges() {
    var schedule = new Schedule(RatePolicy.Default, null, new[] { new Ring { Radius = 10, Rate = 1 }, new Ring { Radius = 99, Rate = 0.25f } });
    schedule.Add(Numbers(3));
    schedule.Remove(new uint[] { 2 });
    Float3[] positions = { new Float3(5, 0), new Float3(50, 0) };
    Update[] updates = Numbers(41).SelectMany(frame => schedule.Frame(0.5, Viewers, positions, 0).ToArray()).ToArray();
    Same(new[] { updates.Count(one => one.Entity == 0), updates.Count(one => one.Entity == 1) }, 41, 11);
    Near(updates.Last(one => one.Entity == 1).ElapsedS, 2, 0);

    var index = new InterestIndex();
    var interest = new StandingInterest();
    foreach (Balls holder in new Balls[] { index, interest })
      holder.Set(Numbers(500), Numbers(500).Select(i => new Ball { Center = new Float3(i + 0.5f, 0), Radius = 1 }).ToArray());
    double angle = Balls.SolidAngleOfPixels(10, 1000);
    interest.SetQuery(3, new Float3(), angle);
    interest.Update();
    Same(index.Find(new Float3(), angle).ToArray().OrderBy(i => i).ToArray(), Numbers(200));
    Same(interest.Additions(3).ToArray(), Numbers(200));
    interest.Remove(new uint[] { 7 });
    interest.Update();
    Same(interest.Removals(3).ToArray(), 7u);
    Near(interest.Results(3).Length, 199, 0);
    interest.RemoveQuery(3);
    Expect(Thrown<LodException>(() => interest.Results(3)).Status == Status.UnknownId, "the query is gone");
  }

  public static void TheTraderSpendsOnTheNearestWithinThePlansRules() {
    Plan plan = TwoLevels();
    plan.AddLevel(1, new Audacity(), 4);
    plan.AddLevel(1, new Audacity());
    plan.AddRequirement(0, 0, 1, 0);
    plan.AddTransition(0, 1, 0, false, new Audacity(), 10);
    plan.AddSurcharge(0, 0, 1, 0, new Audacity(), 100);
    plan.AddCap(0, 0, 1);
    var trader = new Trader(plan, TraderOptions.Default, Wall());
    trader.Set(Numbers(5), new uint[] { 1, 1 });
    trader.Remove(new uint[] { 4 });
    trader.Pin(Numbers(1));
    Float3[] positions = { new Float3(1, 0), new Float3(4.9f, 0), new Float3(3, 0), new Float3(9, 0) };
    var usage = new long[1];
    Trade trade = trader.Trade(trader.Look(Viewers, positions), 0.1f, new long[] { 999 }, usage);
    Expect(trade.Feasibility == Feasibility.Feasible && trade.Risk > 0 && !trade.BrokeDwell, "the trade");
    Same(usage, 121);
    Same(trader.Changed().ToArray(), 2u);
    var levels = new uint[4];
    trader.ReadLevels(1, Numbers(4), levels);
    Same<uint>(levels, 1, 1, 0, 1);

    var budget = new TimeBudget(1);
    budget.Set(2);
    for (int frame = 0; frame < 100; ++frame) budget.Report(budget.Units, budget.Units / 1000.0);
    Near(budget.Units, 1950, 60);
  }

  public static void MisuseThrowsAndNamesItsCause() {
    var crowd = new Crowd(CrowdOptions.Default);
    LodException error = Thrown<LodException>(() => crowd.Add(new Float3(float.PositiveInfinity, 0), Person()));
    Expect(error.Status == Status.BadArgument && error.Message.Contains("positions[0] is (inf, 0, 0)"), error.Message);
    Expect(Thrown<LodException>(() => crowd.Add(new Float3(), new AgentSettings())).Message.Contains("radius is 0"), "the radius");
    Expect(Thrown<ArgumentException>(() => crowd.Add(new Float3[3], Person(), new Agent[2])).ParamName == "added", "the span");
    Expect(Thrown<LodException>(() => crowd.SetDoorOpen(0, true)).Status == Status.Unsupported, "no doors");
    error = Thrown<LodException>(() => new Navigation(Encoding.UTF8.GetBytes("\nv 1"), MeshSettings.Default));
    Expect(error.Status == Status.BadData && error.Message.Contains("line 2"), error.Message);
    crowd.Dispose();
    crowd.Dispose();
    Expect(Thrown<LodException>(() => crowd.Step(1)).Status == Status.BadHandle, "it is gone");
  }

  delegate void Job(IntPtr jobs, uint index);
  delegate void ParallelFor(IntPtr user, uint count, Job job, IntPtr jobs);

  public static void JobsCanRunOnManagedThreads() {
    int calls = 0;
    ParallelFor parallelFor = (user, count, job, jobs) => {
      ++calls;
      System.Threading.Tasks.Parallel.For(0, count, i => job(jobs, (uint)i));
    };
    var crowd = new Crowd(CrowdOptions.Default);
    crowd.Add(Numbers(900).Select(i => new Float3(i % 30, i / 30)).ToArray(), Person(), new Agent[900]);
    crowd.SetParallelFor(Marshal.GetFunctionPointerForDelegate(parallelFor), IntPtr.Zero);
    Expect(crowd.Step(0.1f).Decisions == 900 && calls > 0, "all decided");
    GC.KeepAlive(parallelFor);
  }

  public static void AFrameOfEverythingMakesNoGarbage() {
    const int count = 200;
    uint[] entities = Numbers(count), levels = new uint[count];
    Float3[] positions = entities.Select(i => new Float3(2 + i % 20, 2 + i / 20)).ToArray(), velocities = new Float3[count];
    var agents = new Agent[count];
    var balls = new Ball[count];
    long[] budgets = new long[1], usage = new long[1];
    Navigation hall = Hall();
    var crowd = new Crowd(CrowdOptions.Default, hall);
    crowd.Add(positions, Person(), agents);
    var schedule = new Schedule(RatePolicy.Default);
    schedule.Add(entities);
    var trader = new Trader(TwoLevels(), TraderOptions.Default);
    trader.Set(entities, new uint[] { 1 });
    var interest = new StandingInterest();
    var budget = new TimeBudget(1, 0.002);
    long seen = 0;
    Action frame = () => {
      crowd.Remove(crowd.Add(new Float3(35, 15), Person()));
      crowd.SetGoal(agents[seen % count], new Float3(35, 5), 1);
      crowd.SetGoal(agents[0], new Float3(99, 5), 1);
      crowd.Step(0.03f);
      crowd.Read(agents, positions, velocities);
      seen += crowd.Arrivals().Length + crowd.AgentsNear(positions[1], 99).Length + crowd.Size;
      seen += hall.FindPath(positions[1], positions[2]).Length + schedule.Frame(0.03, Viewers, positions, 0.3f, velocities).Length;
      budgets[0] = budget.Units;
      trader.Trade(trader.Look(Viewers, positions), 0.03f, budgets, usage);
      budget.Report(usage[0], 0.002 * usage[0]);
      trader.ReadLevels(0, entities, levels);
      for (int i = 0; i < count; ++i) balls[i] = new Ball { Center = positions[i], Radius = 0.3f };
      interest.Set(entities, balls);
      interest.SetQuery(0, positions[1], 0.001);
      interest.Update();
      seen += trader.Changed().Length + interest.Additions(0).Length + interest.Removals(0).Length;
    };
    Func<Action, long> garbageOf = action => {
      long before = GC.GetAllocatedBytesForCurrentThread();
      for (int i = 0; i < 200; ++i) action();
      return GC.GetAllocatedBytesForCurrentThread() - before;
    };
    Expect(garbageOf(() => GC.KeepAlive(new byte[8])) > 0, "the meter sees garbage");
    garbageOf(frame);
    Near(garbageOf(frame), 0, 0);
  }
}
