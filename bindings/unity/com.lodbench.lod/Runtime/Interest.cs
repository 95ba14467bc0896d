using System;
using static Lodbench.Library;

namespace Lodbench {
  /// <summary>Objects, as balls, that can be asked for by the solid angle that they cover.</summary>
  public abstract class Balls : Owner {
    internal Balls() {}

    /// <summary>That of a disc so many pixels across, in the middle of the screen.</summary>
    public static double SolidAngleOfPixels(double pixels, double focalLengthPx) {
      double angle = 0;
      Library.Check(Native.lod_solid_angle_of_pixels(pixels, focalLengthPx, ref angle));
      return angle;
    }

    /// <summary>Adds objects, or moves or resizes them.</summary>
    public void Set(ReadOnlySpan<uint> objects, ReadOnlySpan<Ball> balls) =>
        Check(Native.lod_objects_set(Handle, ref First(objects), ref Matching(balls, objects.Length, nameof(balls)), Count(objects)));

    public void Remove(ReadOnlySpan<uint> objects) => Check(Native.lod_objects_remove(Handle, ref First(objects), Count(objects)));
  }

  /// <summary>For one-off queries.</summary>
  public sealed class InterestIndex : Balls {
    readonly Room<uint> found = new Room<uint>();

    public InterestIndex() {
      Check(Native.lod_index_create(ref Handle));
    }

    /// <summary>The result lasts until the next call.</summary>
    public ReadOnlySpan<uint> Find(Float3 eye, double minSolidAngleSr) {
      Status status;
      do status = Native.lod_index_find(Handle, ref eye, minSolidAngleSr, ref found.First, found.Capacity, ref found.Count);
      while (found.Grew(status));
      return found.Checked(this, status);
    }
  }

  /// <summary>Queries that stand. Each list is as of the last update, and lasts until its method is called again.</summary>
  public sealed class StandingInterest : Balls {
    /// <summary>By LOD_RESULTS, LOD_ADDITIONS and LOD_REMOVALS.</summary>
    readonly Room<uint>[] lists = { new Room<uint>(), new Room<uint>(), new Room<uint>() };

    public StandingInterest(float hysteresis = 0) {
      Check(Native.lod_interest_create(hysteresis, ref Handle));
    }

    public void SetQuery(uint querier, Float3 eye, double minSolidAngleSr) => Check(Native.lod_interest_set_query(Handle, querier, ref eye, minSolidAngleSr));
    public void RemoveQuery(uint querier) => Check(Native.lod_interest_remove_query(Handle, querier));
    public void Update() => Check(Native.lod_interest_update(Handle));
    public ReadOnlySpan<uint> Results(uint querier) => List(querier, 0);
    public ReadOnlySpan<uint> Additions(uint querier) => List(querier, 1);
    public ReadOnlySpan<uint> Removals(uint querier) => List(querier, 2);

    ReadOnlySpan<uint> List(uint querier, uint which) {
      Room<uint> list = lists[which];
      Status status;
      do status = Native.lod_interest_list(Handle, querier, which, ref list.First, list.Capacity, ref list.Count);
      while (list.Grew(status));
      return list.Checked(this, status);
    }
  }
}
