using System;
using static Lodbench.Library;

namespace Lodbench {
  /// <summary>Update rates: entities that matter less to the viewers are updated in fewer frames.</summary>
  public sealed class Schedule : Owner {
    readonly Room<Update> updates = new Room<Update>();

    public Schedule(RatePolicy policy, Obstacles occluders = null, ReadOnlySpan<Ring> rings = default(ReadOnlySpan<Ring>)) {
      Check(Native.lod_schedule_create(ref policy, ref First(rings), Count(rings), HandleOf(occluders), ref Handle), occluders);
    }

    public void Add(ReadOnlySpan<uint> entities) => Check(Native.lod_schedule_add(Handle, ref First(entities), Count(entities)));
    public void Remove(ReadOnlySpan<uint> entities) => Check(Native.lod_schedule_remove(Handle, ref First(entities), Count(entities)));

    /// <summary>Entity i is a ball at <c>positions[i]</c>. Returns this frame's updates, which last until the next.</summary>
    public ReadOnlySpan<Update> Frame(double frameS, ReadOnlySpan<Viewer> viewers, ReadOnlySpan<Float3> positions, float radius,
                                      ReadOnlySpan<Float3> velocities = default(ReadOnlySpan<Float3>)) {
      Check(Native.lod_schedule_frame(Handle, frameS, ref First(viewers), Count(viewers), ref First(positions),
                                      ref Matching(velocities, positions.Length, nameof(velocities), true), Count(positions), radius));
      Status status;
      do status = Native.lod_schedule_updates(Handle, ref updates.First, updates.Capacity, ref updates.Count);
      while (updates.Grew(status));
      return updates.Checked(this, status);
    }
  }
}
