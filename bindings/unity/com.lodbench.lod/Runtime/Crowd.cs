using System;
using static Lodbench.Library;

namespace Lodbench {
  /// <summary>
  /// Agents that avoid each other. On a <see cref="Navigation"/> mesh they find their way; elsewhere they head straight for
  /// their goals. A span that a method returns lasts until that method is called again.
  /// </summary>
  public sealed class Crowd : Owner {
    readonly Room<Agent> arrivals = new Room<Agent>();
    readonly Room<Agent> near = new Room<Agent>();
    readonly Room<DebugLine> lines = new Room<DebugLine>();
    readonly Room<byte> saved = new Room<byte>();

    /// <param name="ground">Obstacles, a mesh, or null.</param>
    public Crowd(CrowdOptions options, Owner ground = null) {
      Check(Native.lod_crowd_create(ref options, HandleOf(ground), ref Handle), ground);
    }

    public int Size {
      get {
        uint size = 0;
        Check(Native.lod_crowd_size(Handle, ref size));
        return (int)size;
      }
    }

    /// <summary>Hands the jobs of a step to a function pointer of the type lod_parallel_for. Zero for one thread.</summary>
    public void SetParallelFor(IntPtr parallelFor, IntPtr user) => Check(Native.lod_crowd_set_parallel_for(Handle, parallelFor, user));
    public void SetObstacles(Obstacles obstacles) => Check(Native.lod_crowd_set_obstacles(Handle, HandleOf(obstacles)), obstacles);
    public void SetDoorOpen(uint door, bool isOpen) => Check(Native.lod_crowd_set_door_open(Handle, door, isOpen));

    /// <summary>Writes the new agents to <paramref name="added"/>.</summary>
    public void Add(ReadOnlySpan<Float3> positions, AgentSettings settings, Span<Agent> added,
                    ReadOnlySpan<Float3> velocities = default(ReadOnlySpan<Float3>)) =>
        Check(Native.lod_crowd_add(Handle, ref First(positions), ref Matching(velocities, positions.Length, nameof(velocities), true),
                                   Count(positions), ref settings, ref Matching<Agent>(added, positions.Length, nameof(added))));

    public Agent Add(Float3 position, AgentSettings settings) {
      var agent = new Agent();
      var atRest = new Float3();
      Check(Native.lod_crowd_add(Handle, ref position, ref atRest, 1, ref settings, ref agent));
      return agent;
    }

    public void Remove(ReadOnlySpan<Agent> agents) => Check(Native.lod_crowd_remove(Handle, ref First(agents), Count(agents)));
    public void Remove(Agent agent) => Check(Native.lod_crowd_remove(Handle, ref agent, 1));

    public void Place(ReadOnlySpan<Agent> agents, ReadOnlySpan<Float3> positions, ReadOnlySpan<Float3> velocities = default(ReadOnlySpan<Float3>)) =>
        Check(Native.lod_crowd_place(Handle, ref First(agents), ref Matching(positions, agents.Length, nameof(positions)),
                                     ref Matching(velocities, agents.Length, nameof(velocities), true), Count(agents)));

    public void SetHeights(ReadOnlySpan<Agent> agents, ReadOnlySpan<float> heights) =>
        Check(Native.lod_crowd_set_heights(Handle, ref First(agents), ref Matching(heights, agents.Length, nameof(heights)), Count(agents)));

    public void SetSettings(ReadOnlySpan<Agent> agents, AgentSettings settings) =>
        Check(Native.lod_crowd_set_settings(Handle, ref First(agents), Count(agents), ref settings));

    /// <summary>False if a goal is off the mesh or out of reach. The others set out, and <see cref="ReadStatuses"/> tells which.</summary>
    public bool SetGoals(ReadOnlySpan<Agent> agents, ReadOnlySpan<Float3> goals, float arrivalDistance) =>
        Found(Native.lod_crowd_set_goals(Handle, ref First(agents), ref Matching(goals, agents.Length, nameof(goals)), Count(agents), arrivalDistance));

    public bool SetGoal(Agent agent, Float3 goal, float arrivalDistance) =>
        Found(Native.lod_crowd_set_goals(Handle, ref agent, ref goal, 1, arrivalDistance));

    public void HeadFor(ReadOnlySpan<Agent> agents, ReadOnlySpan<Float3> waypoints) =>
        Check(Native.lod_crowd_head_for(Handle, ref First(agents), ref Matching(waypoints, agents.Length, nameof(waypoints)), Count(agents)));

    public void SetPreferredVelocities(ReadOnlySpan<Agent> agents, ReadOnlySpan<Float3> velocities) =>
        Check(Native.lod_crowd_set_preferred_velocities(Handle, ref First(agents), ref Matching(velocities, agents.Length, nameof(velocities)), Count(agents)));

    public StepWork Step(float stepS) {
      var work = new StepWork();
      Check(Native.lod_crowd_step(Handle, stepS, ref work));
      return work;
    }

    /// <summary>Has agents choose in the next <see cref="StepWoken"/>, for a velocity that each will keep so long.</summary>
    public void Wake(ReadOnlySpan<Agent> agents, ReadOnlySpan<float> holdsS) =>
        Check(Native.lod_crowd_wake(Handle, ref First(agents), ref Matching(holdsS, agents.Length, nameof(holdsS)), Count(agents)));

    public StepWork StepWoken(float stepS) {
      var work = new StepWork();
      Check(Native.lod_crowd_step_woken(Handle, stepS, ref work));
      return work;
    }

    /// <summary>Either output may be empty.</summary>
    public void Read(ReadOnlySpan<Agent> agents, Span<Float3> positions, Span<Float3> velocities = default(Span<Float3>)) =>
        Check(Native.lod_crowd_read(Handle, ref First(agents), Count(agents), ref Matching<Float3>(positions, agents.Length, nameof(positions), true),
                                    ref Matching<Float3>(velocities, agents.Length, nameof(velocities), true)));

    public void ReadStatuses(ReadOnlySpan<Agent> agents, Span<AgentStatus> statuses) =>
        Check(Native.lod_crowd_statuses(Handle, ref First(agents), Count(agents), ref Matching<AgentStatus>(statuses, agents.Length, nameof(statuses))));

    /// <summary>Those of the last step.</summary>
    public ReadOnlySpan<Agent> Arrivals() {
      Status status;
      do status = Native.lod_crowd_arrivals(Handle, ref arrivals.First, arrivals.Capacity, ref arrivals.Count);
      while (arrivals.Grew(status));
      return arrivals.Checked(this, status);
    }

    public ReadOnlySpan<Agent> AgentsNear(Float3 center, float distance) {
      Status status;
      do status = Native.lod_crowd_agents_near(Handle, ref center, distance, ref near.First, near.Capacity, ref near.Count);
      while (near.Grew(status));
      return near.Checked(this, status);
    }

    public ReadOnlySpan<DebugLine> DebugLines(Agent agent, float stepS) {
      Status status;
      do status = Native.lod_crowd_debug_lines(Handle, agent, stepS, ref lines.First, lines.Capacity, ref lines.Count);
      while (lines.Grew(status));
      return lines.Checked(this, status);
    }

    public ReadOnlySpan<byte> Save() {
      Status status;
      do status = Native.lod_crowd_save(Handle, ref saved.First, saved.Capacity, ref saved.Count);
      while (saved.Grew(status));
      return saved.Checked(this, status);
    }

    public void Restore(ReadOnlySpan<byte> bytes) => Check(Native.lod_crowd_restore(Handle, ref First(bytes), Count(bytes)));
  }
}
